//! P-256's field from `fiat-crypto`, whose code is proven correct, and on 64-bit processors quicker than `p256`'s.

use super::fields::P256Element;
use crate::signature::arithmetic::field::Field;
use core::ops::{Add, Mul, Sub};
use fiat_crypto::p256_64::{
    fiat_p256_add, fiat_p256_from_montgomery, fiat_p256_montgomery_domain_field_element as Montgomery,
    fiat_p256_mul, fiat_p256_non_montgomery_domain_field_element as Plain, fiat_p256_square, fiat_p256_sub,
    fiat_p256_to_montgomery,
};
use p256::U256;

/// An integer modulo the field's prime, in Montgomery form. It is always reduced, so equal values have equal words.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coordinate([u64; 4]);

/// The result of one of `fiat-crypto`'s functions, which write to their first argument.
macro_rules! result_of {
    ($function:ident($($argument:expr),*) as $Output:ident) => {{
        let mut output = $Output([0; 4]);
        $function(&mut output, $(&$argument),*);
        output.0
    }};
}

impl Coordinate {
    pub const fn from_hex(hex: &str) -> Self {
        Self::from_reduced(&U256::from_be_hex(hex))
    }

    /// `value` is below the prime.
    pub const fn from_reduced(value: &U256) -> Self {
        Self(result_of!(fiat_p256_to_montgomery(Plain(value.to_words())) as Montgomery))
    }
}

impl Field for Coordinate {
    const ONE: Self = Self::from_reduced(&U256::ONE);

    #[inline]
    fn squared(&self) -> Self {
        Self(result_of!(fiat_p256_square(Montgomery(self.0)) as Montgomery))
    }

    /// `fiat-crypto` has only the steps of an inversion, and only in constant time.
    fn inverse(&self) -> Self {
        let value = U256::from_words(result_of!(fiat_p256_from_montgomery(Montgomery(self.0)) as Plain));
        let inverse = P256Element::from_uint(&value).and_then(|value| value.invert_vartime());
        Self::from_reduced(&U256::from_be_slice(&inverse.into_option().unwrap_or_default().to_bytes()))
    }
}

macro_rules! operator {
    ($Operator:ident $method:ident $function:ident) => {
        impl $Operator for Coordinate {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(result_of!($function(Montgomery(self.0), Montgomery(other.0)) as Montgomery))
            }
        }
    };
}
operator!(Add add fiat_p256_add);
operator!(Sub sub fiat_p256_sub);
operator!(Mul mul fiat_p256_mul);
