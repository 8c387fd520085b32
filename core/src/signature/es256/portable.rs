//! P-256's field from `p256`, for 32-bit processors and small builds.

use super::fields::P256Element;
use crate::invariant::OrEmpty;
use crate::signature::arithmetic::field::Field;
use core::ops::{Add, Mul, Sub};
use p256::U256;

/// An integer modulo the field's prime.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Coordinate(P256Element);

impl Coordinate {
    pub const fn from_hex(hex: &str) -> Self {
        Self(P256Element::from_hex_vartime(hex))
    }

    /// `value` is below the prime.
    pub fn from_reduced(value: &U256) -> Self {
        Self(P256Element::from_uint(value).into_option().or_empty())
    }
}

impl Field for Coordinate {
    const ONE: Self = Self(P256Element::ONE);

    #[inline(always)]
    fn squared(&self) -> Self {
        Self(self.0.multiply(&self.0))
    }

    fn inverse(&self) -> Self {
        Self(self.0.invert_vartime().into_option().unwrap_or_default())
    }
}

macro_rules! operator {
    ($Operator:ident $method:ident $function:ident) => {
        impl $Operator for Coordinate {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(P256Element::$function(&self.0, &other.0))
            }
        }
    };
}
operator!(Add add add);
operator!(Sub sub sub);
operator!(Mul mul multiply);
