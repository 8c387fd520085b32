//! The check as firmware makes it, without `p256`'s inversions, which take 5 KB of flash.

use crate::signature::es256::{Equation, Es256Key};
use crate::signature::ladder;
use p256::elliptic_curve::bigint::{ArrayEncoding, CheckedAdd};
use p256::elliptic_curve::{Curve, point::DecompressPoint};
use p256::{AffinePoint, NistP256, ProjectivePoint, Scalar, U256};

const ORDER: U256 = *NistP256::ORDER.as_ref();

pub fn holds(key: &Es256Key, equation: &Equation) -> bool {
    let sum = ladder::sum(key, &equation.scalars(&inverse(&equation.signature.s())));
    // x counts modulo the order.
    let r = U256::from(*equation.signature.r());
    has_x(&sum, &r) || r.checked_add(&ORDER).into_option().is_some_and(|wrapped| has_x(&sum, &wrapped))
}

/// By Fermat's little theorem, s to the power of the order less two.
fn inverse(s: &Scalar) -> Scalar {
    const EXPONENT: U256 = ORDER.wrapping_sub(&U256::from_u8(2));
    (0..U256::BITS).rev().fold(Scalar::ONE, |power, bit| {
        if EXPONENT.bit_vartime(bit) { power.square() * s } else { power.square() }
    })
}

/// Whether `sum` is one of the two points with this x. An x outside the field has none.
#[inline(never)]
fn has_x(sum: &ProjectivePoint, x: &U256) -> bool {
    let point = AffinePoint::decompress(&x.to_be_byte_array(), 0.into()).into_option();
    point.map(ProjectivePoint::from).is_some_and(|point| *sum == point || *sum == -point)
}
