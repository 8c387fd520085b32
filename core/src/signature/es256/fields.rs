//! P-256's coordinates and scalars, from libraries.

use crate::signature::arithmetic::field::Field;
use p256::elliptic_curve::bigint::{const_monty_params, modular::ConstMontyForm};
use p256::elliptic_curve::hazmat::FieldArithmetic;
use p256::{NistP256, U256};

/// `p256`'s own integers modulo the field's prime.
pub type P256Element = <NistP256 as FieldArithmetic>::FieldElement;

/// The field's prime.
pub const PRIME: &str = "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff";
/// The number of points.
pub const ORDER: &str = "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551";

const_monty_params!(Order, U256, ORDER);

/// An integer modulo the order. `p256`'s own type for that takes 3 KB more flash.
pub type Scalar = ConstMontyForm<Order, { U256::LIMBS }>;

impl Field for Scalar {
    const ONE: Self = Self::ONE;

    fn squared(&self) -> Self {
        *self * *self
    }

    fn inverse(&self) -> Self {
        self.invert_vartime().into_option().unwrap_or_default()
    }
}
