//! A scalar as signed digits, one for each window of its bits.
//!
//! With windows of w bits, the scalar is the sum of `digit[i]·2^(w·i)`, and each digit lies between -2^(w-1) and
//! 2^(w-1). Negating a point is nearly free, so signed digits halve the multiples that must be stored.

use crate::invariant::OrEmpty;

/// The windows that a scalar needs. Its top bit may carry, so they cover one bit more than it has.
pub const fn window_count(scalar_bits: usize, window_bits: usize) -> usize {
    (scalar_bits + 1).div_ceil(window_bits)
}

/// A scalar of up to 32 bytes in little-endian order, with one zero byte below it and several above, so that the
/// first and the last window are read like any other.
#[derive(Clone, Copy)]
pub struct Digits([u8; 40]);

/// A stored point, to be added or subtracted.
pub struct Term<'a, P> {
    pub point: &'a P,
    pub negated: bool,
}

impl Digits {
    pub fn new(little_endian: impl IntoIterator<Item = u8>) -> Self {
        let mut padded = [0; 40];
        padded.iter_mut().skip(1).zip(little_endian).for_each(|(to, from)| *to = from);
        Self(padded)
    }

    /// Booth's recoding: a window whose top bit is set counts as negative, and that bit adds one to the window
    /// above. So each digit follows from its own bits and the one below, with no carry to keep.
    fn digit(&self, window: usize, bits: usize) -> i32 {
        let bit_below = 8 + window * bits - 1;
        let word = self.0.get(bit_below / 8..).and_then(<[u8]>::first_chunk).copied().or_empty();
        let word = i32::from_le_bytes(word) >> (bit_below % 8);
        // Shifting up and back down drops the higher windows, and spreads this one's top bit as its sign.
        let unused = 32 - bits;
        ((word >> 1) << unused >> unused) + (word & 1)
    }

    /// This window's digit times P, given `multiples` from 1·P to 2^(bits-1)·P. A digit of zero adds nothing.
    pub fn term<'a, P>(&self, multiples: &'a [P], window: usize, bits: usize) -> Option<Term<'a, P>> {
        let digit = self.digit(window, bits);
        let point = multiples.get((digit.unsigned_abs() as usize).checked_sub(1)?)?;
        Some(Term { point, negated: digit.is_negative() })
    }
}
