//! P-256's field on 64-bit processors: mostly from `fiat-crypto`, whose code is proven correct and quicker than `p256`'s.

use super::fields::P256Element;
use crate::signature::arithmetic::field::Field;
use core::ops::{Add, Mul, Sub};
use fiat_crypto::p256_64::{
    fiat_p256_add, fiat_p256_montgomery_domain_field_element as Montgomery, fiat_p256_mul,
    fiat_p256_non_montgomery_domain_field_element as Plain, fiat_p256_square, fiat_p256_sub,
    fiat_p256_to_montgomery,
};
use p256::U256;
use primefield::MontyFieldElement;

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

    // Both libraries keep a value times 2^256, reduced, so the words are the same.
    #[inline(always)]
    fn to_p256(self) -> P256Element {
        MontyFieldElement::from_montgomery_words(self.0).into()
    }

    #[inline(always)]
    fn from_p256(value: P256Element) -> Self {
        Self(MontyFieldElement::from(value).to_montgomery_words())
    }
}

impl Field for Coordinate {
    const ONE: Self = Self::from_reduced(&U256::ONE);

    #[inline]
    fn squared(&self) -> Self {
        Self(result_of!(fiat_p256_square(Montgomery(self.0)) as Montgomery))
    }

    /// `p256`'s multiplication takes fewer instructions, which is what counts when none waits for another.
    #[inline(always)]
    fn mul_in_batch(&self, other: &Self) -> Self {
        Self::from_p256(self.to_p256().multiply(&other.to_p256()))
    }

    /// `fiat-crypto` has only the steps of an inversion, and only in constant time.
    fn inverse(&self) -> Self {
        Self::from_p256(self.to_p256().invert_vartime().into_option().unwrap_or_default())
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

#[test]
fn both_libraries_agree_around_zero_and_the_prime() {
    let prime = U256::from_be_hex(super::fields::PRIME);
    let edges = (1..4)
        .map(U256::from_u8)
        .flat_map(|small| [small - U256::ONE, prime - small, prime >> 1, small << 224]);
    let values =
        edges.map(|value| (Coordinate::from_reduced(&value), P256Element::from_uint(&value).unwrap()));
    for ((a, p256_a), (b, p256_b)) in values.clone().flat_map(|a| values.clone().map(move |b| (a, b))) {
        let ours = [a + b, a - b, a * b, a.mul_in_batch(&b), a.squared()].map(Coordinate::to_p256);
        assert_eq!(
            ours,
            [p256_a + p256_b, p256_a - p256_b, p256_a * p256_b, p256_a * p256_b, p256_a.square()]
        );
        assert_eq!(a * a.inverse(), if a.is_zero() { a } else { Coordinate::ONE });
    }
}
