//! What our arithmetic needs from a library's integers modulo a prime.

use core::ops::{Add, Mul, Sub};

/// An integer modulo a prime. The default is zero.
pub trait Field:
    Copy + Default + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + 'static
{
    const ONE: Self;

    fn squared(&self) -> Self;

    /// The same as `*`, for a batch. There the products do not wait for each other, so other code may be quicker.
    #[inline(always)]
    fn mul_in_batch(&self, other: &Self) -> Self {
        *self * *other
    }

    /// Zero has no inverse, and gives zero.
    fn inverse(&self) -> Self;

    #[inline]
    fn negated_if(&self, condition: bool) -> Self {
        if condition { Self::default() - *self } else { *self }
    }

    #[inline]
    fn is_zero(&self) -> bool {
        *self == Self::default()
    }
}
