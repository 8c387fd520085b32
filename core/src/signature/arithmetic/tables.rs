//! Tables of multiples, which turn a scalar multiplication into one addition for each window of the scalar.
//!
//! With windows of w bits, row i of a point's table holds 1·P to 2^(w-1)·P, where P is the point times 2^(w·i).
//! Digits are signed, so the other half of the multiples comes from negation.

use crate::signature::sealed::Curve;
use core::{array, hint::black_box, ops::RangeInclusive};

/// The window sizes that prepared keys use. Each further bit nearly doubles the memory.
pub const WINDOW_BITS: RangeInclusive<usize> = 4..=12;

/// Points that share one inversion on their way into a table.
const CONVERTED_TOGETHER: usize = 32;

/// One unit of a prepared key's memory.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Slot<K: Curve>(K::Entry);

impl<K: Curve> Default for Slot<K> {
    fn default() -> Self {
        Self(K::Entry::default())
    }
}

/// The shape of a table.
#[derive(Clone, Copy)]
pub struct Windows {
    bits: usize,
    count: usize,
}

impl Windows {
    pub const fn new<K: Curve>(bits: usize) -> Self {
        // A signed digit can carry, so the windows cover one bit more than a scalar has.
        Self { bits, count: (K::SCALAR_BITS + 1).div_ceil(bits) }
    }

    /// The widest windows whose two tables fit in this many slots.
    pub fn widest<K: Curve>(slots: usize) -> Option<Self> {
        WINDOW_BITS.rev().map(Self::new::<K>).find(|windows| windows.slots() <= slots)
    }

    /// Slots for the generator's table, the key's, and the key once more to mark their end.
    pub const fn slots(self) -> usize {
        2 * self.table_len() + 1
    }

    const fn table_len(self) -> usize {
        self.count * self.row_len()
    }

    const fn row_len(self) -> usize {
        1 << (self.bits - 1)
    }

    /// Writes the generator's table, the key's, and the end mark.
    pub fn fill<K: Curve>(self, key: &K, slots: &mut [Slot<K>]) {
        for (table, base) in slots.chunks_exact_mut(self.table_len()).zip(key.bases()) {
            let mut next = self.multiples::<K>(base);
            for chunk in table.chunks_mut(CONVERTED_TOGETHER) {
                let entries = K::entries::<CONVERTED_TOGETHER>(&array::from_fn(|_| next()));
                chunk.iter_mut().zip(entries).for_each(|(slot, entry)| *slot = Slot(entry));
            }
        }
        if let Ok([Slot(first), Slot(end)]) = slots.get_disjoint_mut(self.key_places()) {
            *end = *first;
        }
    }

    /// Yields a table's points in order.
    fn multiples<K: Curve>(self, base: K::Point) -> impl FnMut() -> K::Point {
        let (mut step, mut next, mut column) = (base, base, 0);
        move || {
            let current = next;
            column += 1;
            if column < self.row_len() {
                next = current + step;
            } else {
                step = current + current;
                (next, column) = (step, 0);
            }
            current
        }
    }

    /// The slots that hold the key itself: the first of its table, and the end mark.
    const fn key_places(self) -> [usize; 2] {
        [self.table_len(), self.slots() - 1]
    }

    /// Whether these slots were filled for this key with these windows, and to their end. In a copy that was cut
    /// short, blank entries would cancel each other and take the key out of the equation.
    pub fn were_filled<K: Curve>(self, key: &K, slots: &[Slot<K>]) -> bool {
        self.key_places().iter().all(|&place| slots.get(place).is_some_and(|Slot(entry)| key.is_own(entry)))
    }
}

/// A scalar in little-endian order, with zeros on both sides so that every window reads alike.
#[derive(Clone, Copy)]
pub struct Digits([u8; 40]);

impl Digits {
    pub fn new(little_endian: impl IntoIterator<Item = u8>) -> Self {
        let mut padded = [0; 40];
        padded.iter_mut().skip(1).zip(little_endian).for_each(|(to, from)| *to = from);
        Self(padded)
    }

    /// Booth's recoding: a window whose top bit is set counts as negative, and that bit adds one to the window
    /// above. So each digit follows from its own bits and the one below, with no carry to keep.
    fn signed(&self, window: usize, bits: usize) -> i32 {
        let bit_below = 8 + window * bits - 1;
        let word = self.0.get(bit_below / 8..).and_then(<[u8]>::first_chunk).copied().unwrap_or_default();
        let word = i32::from_le_bytes(word) >> (bit_below % 8);
        let unused = 32 - bits;
        ((word >> 1) << unused >> unused) + (word & 1)
    }

    /// What this window picks from `multiples`, which run from once to 2^(bits-1) times. A digit of zero picks none.
    pub fn term<'a, E>(&self, multiples: &'a [E], window: usize, bits: usize) -> Option<Term<'a, E>> {
        let digit = self.signed(window, bits);
        let entry = multiples.get((digit.unsigned_abs() as usize).checked_sub(1)?)?;
        Some(if digit < 0 { Term::Minus(entry) } else { Term::Plus(entry) })
    }
}

/// A table entry, to add or to subtract.
pub enum Term<'a, E> {
    Plus(&'a E),
    Minus(&'a E),
}

/// The generator's table and the key's.
pub struct Tables<'a, K: Curve> {
    pub windows: Windows,
    pub slots: &'a [Slot<K>],
}

impl<'a, K: Curve> Tables<'a, K> {
    /// The rows of both tables.
    pub fn rows(&self) -> impl Iterator<Item = Row<'a, K>> + use<'a, K> {
        let Windows { bits, count } = self.windows;
        let places = (0..2).flat_map(move |table| (0..count).map(move |window| (table == 1, window)));
        let rows = self.slots.chunks_exact(self.windows.row_len()).zip(places);
        rows.map(move |(slots, (of_key, window))| Row { slots, of_key, window, bits })
    }

    /// The terms whose sum is `a·G + b·K`.
    pub fn terms(&self, scalars: &[Digits; 2]) -> impl Iterator<Item = Term<'a, K::Entry>> {
        let terms = || self.rows().filter_map(|row| row.term(scalars));
        // Reading them all first lets their cache misses overlap, which a chain of additions would not.
        terms().for_each(|(Term::Plus(entry) | Term::Minus(entry))| _ = black_box(*entry));
        terms()
    }
}

/// The multiples of one point for one window.
pub struct Row<'a, K: Curve> {
    slots: &'a [Slot<K>],
    of_key: bool,
    window: usize,
    bits: usize,
}

impl<'a, K: Curve> Row<'a, K> {
    /// This row's share of `a·G + b·K`.
    pub fn term(&self, [a, b]: &[Digits; 2]) -> Option<Term<'a, K::Entry>> {
        Some(match if self.of_key { b } else { a }.term(self.slots, self.window, self.bits)? {
            Term::Plus(Slot(entry)) => Term::Plus(entry),
            Term::Minus(Slot(entry)) => Term::Minus(entry),
        })
    }
}
