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
    ///
    /// The window has `bits` bits, and its highest is at the place `top`.
    fn digit(&self, top: usize, bits: usize) -> i32 {
        let bit_below = 8 + top - bits;
        let word = self.0.get(bit_below / 8..).and_then(<[u8]>::first_chunk).copied().or_empty();
        let word = i32::from_le_bytes(word) >> (bit_below % 8);
        // Shifting up and back down drops the higher windows, and spreads this one's top bit as its sign.
        let unused = 32 - bits;
        ((word >> 1) << unused >> unused) + (word & 1)
    }

    /// This window's digit times P, given `multiples` from 1·P to 2^(bits-1)·P. A digit of zero adds nothing.
    pub fn term<'a, P>(&self, multiples: &'a [P], window: usize, bits: usize) -> Option<Term<'a, P>> {
        let digit = self.digit((window + 1) * bits - 1, bits);
        let point = multiples.get((digit.unsigned_abs() as usize).checked_sub(1)?)?;
        Some(Term { point, negated: digit.is_negative() })
    }
}

/// A scalar's digits with windows that slide: one starts only at a bit that needs it, and its digit is made odd. That
/// leaves fewer terms, and halves the multiples again.
pub struct Sliding<'a, P> {
    scalar: &'a Digits,
    /// 1·P, 3·P, 5·P and so on. Their number is a power of two, and sets the size of a window.
    odd_multiples: &'a [P],
    /// The digit of the latest window.
    digit: i32,
    /// The places of that window that are still to come.
    places_left: u32,
}

impl<'a, P> Sliding<'a, P> {
    pub const fn new(scalar: &'a Digits, odd_multiples: &'a [P]) -> Self {
        Self { scalar, odd_multiples, digit: 0, places_left: 0 }
    }

    /// The term that counts 2^place times. Ask for every place in turn, from one above the scalar's bits down to 0.
    #[inline]
    pub fn term_at(&mut self, place: usize) -> Option<Term<'a, P>> {
        if self.places_left == 0 {
            if self.scalar.digit(place, 1) == 0 {
                return None;
            }
            self.places_left = self.odd_multiples.len().trailing_zeros() + 2;
            self.digit = self.scalar.digit(place, self.places_left as usize);
        }
        self.places_left -= 1;
        // An even digit is an odd one at a higher place. So one whose window ends below place 0 is still reached.
        if self.digit.trailing_zeros() != self.places_left {
            return None;
        }
        let odd = self.digit.unsigned_abs() >> self.places_left;
        Some(Term { point: self.odd_multiples.get(odd as usize / 2)?, negated: self.digit.is_negative() })
    }
}
