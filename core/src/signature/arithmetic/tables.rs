//! Tables of multiples, which turn a scalar multiplication into one addition for each window of the scalar.
//!
//! A table has one row for each window. A prepared key's slots hold G's table, then K's, then K once more to mark the end.

use super::curve::{Curve, Slot};
use super::digits::{Digits, Term, window_count};
use crate::invariant::OrEmpty;
use core::hint::black_box;
use core::ops::{Range, RangeInclusive};

/// The window sizes that prepared keys use. Each further bit nearly doubles the memory.
pub const WINDOW_BITS: RangeInclusive<usize> = 4..=12;

/// The shape of a table: one row for each of `count` windows.
#[derive(Clone, Copy, Debug)]
pub struct Windows {
    bits: usize,
    count: usize,
}

impl Windows {
    pub const fn new<K: Curve>(bits: usize) -> Self {
        Self { bits, count: window_count(K::SCALAR_BITS, bits) }
    }

    /// The windows of [`WINDOW_BITS`] that are nearest to this size.
    pub fn clamped<K: Curve>(bits: usize) -> Self {
        Self::new::<K>(bits.clamp(*WINDOW_BITS.start(), *WINDOW_BITS.end()))
    }

    /// The widest windows whose tables fit in this many slots.
    pub fn widest<K: Curve>(slots: usize) -> Option<Self> {
        WINDOW_BITS.rev().map(Self::new::<K>).find(|windows| windows.slots() <= slots)
    }

    /// The slots that both tables and the end mark take.
    pub const fn slots(self) -> usize {
        2 * self.table_len() + 1
    }

    /// The slots that one point's table takes.
    pub const fn table_len(self) -> usize {
        self.count * self.row_len()
    }

    const fn row_len(self) -> usize {
        1 << (self.bits - 1)
    }

    /// Writes one point's table, which takes all of `table`.
    pub fn fill_table<K: Curve>(self, base: K::TablePoint, table: &mut [Slot<K>]) {
        K::fill_table(base, self.bits, table);
    }

    /// Writes both tables and the end mark.
    pub fn fill<K: Curve>(self, key: &K, slots: &mut [Slot<K>]) {
        for (table, base) in slots.chunks_exact_mut(self.table_len()).zip(key.bases()) {
            self.fill_table(base, table);
        }
        if let Ok([first, end]) = slots.get_disjoint_mut(self.key_places()) {
            *end = *first;
        }
    }

    /// The tables in slots that [`Self::fill`] has written.
    pub fn tables<K: Curve>(self, slots: &[Slot<K>]) -> Tables<'_, K> {
        let (of_generator, of_key) = slots.split_at_checked(self.table_len()).or_empty();
        Tables { windows: self, of_generator, of_key }
    }

    /// The slots that hold K itself: the first of its table, and the end mark.
    const fn key_places(self) -> [usize; 2] {
        [self.table_len(), self.slots() - 1]
    }

    /// Whether these slots were filled for this key with these windows, and to their end. In a copy that was cut
    /// short, blank slots would cancel each other and take the key out of the equation.
    pub fn were_filled<K: Curve>(self, key: &K, slots: &[Slot<K>]) -> bool {
        self.key_places().iter().all(|&place| slots.get(place).is_some_and(|slot| key.is_key_point(&slot.0)))
    }
}

/// The tables of G and of K.
pub struct Tables<'a, K: Curve> {
    pub windows: Windows,
    pub of_generator: &'a [Slot<K>],
    pub of_key: &'a [Slot<K>],
}

impl<K: Curve> Clone for Tables<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K: Curve> Copy for Tables<'_, K> {}

impl<'a, K: Curve> Tables<'a, K> {
    /// The numbers of the rows: first those of G's table, then those of K's.
    pub const fn rows(&self) -> Range<usize> {
        0..2 * self.windows.count
    }

    /// One row's share of `a·G + b·K`.
    pub fn term(&self, row: usize, [a, b]: &[Digits; 2]) -> Option<Term<'a, K::TablePoint>> {
        let Windows { bits, count } = self.windows;
        let (table, scalar, window) =
            if row < count { (self.of_generator, a, row) } else { (self.of_key, b, row - count) };
        let multiples = table.get(window * self.windows.row_len()..).or_empty();
        let Term { point: Slot(point), negated } = scalar.term(multiples, window, bits)?;
        Some(Term { point, negated })
    }

    /// The terms whose sum is `a·G + b·K`. A scalar of zero has none.
    pub fn terms(&self, scalars: &[Digits; 2]) -> impl Iterator<Item = Term<'a, K::TablePoint>> {
        let terms = || self.rows().filter_map(|row| self.term(row, scalars));
        // Reading them all first lets their cache misses overlap, which a chain of additions would not.
        terms().for_each(|term| _ = black_box(*term.point));
        terms()
    }

    /// `a·G + b·K` by the library's addition, on a curve whose tables keep the library's own points.
    #[cfg(feature = "ed25519")]
    pub fn sum(&self, scalars: &[Digits; 2]) -> K::TablePoint
    where
        K::TablePoint: core::ops::AddAssign<&'a K::TablePoint> + core::ops::SubAssign<&'a K::TablePoint>,
    {
        let mut sum = K::TablePoint::default();
        for Term { point, negated } in self.terms(scalars) {
            if negated { sum -= point } else { sum += point }
        }
        sum
    }
}
