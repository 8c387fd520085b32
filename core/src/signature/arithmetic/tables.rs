//! Tables of multiples, which turn a scalar multiplication into one addition for each window of the scalar.
//!
//! With windows of w bits, row i of a point's table holds 1·P to 2^(w-1)·P, where P is the point times 2^(w·i).
//! A prepared key's slots hold G's table, then K's, then K once more to mark the end.

use super::curve::Curve;
use super::digits::{Digits, Term, window_count};
use crate::invariant::OrEmpty;
use core::ops::{Range, RangeInclusive, SubAssign};
use core::{array, hint::black_box};

/// The window sizes that prepared keys use. Each further bit nearly doubles the memory.
pub const WINDOW_BITS: RangeInclusive<usize> = 4..=12;

/// Points that share one inversion on their way into a table.
const CONVERTED_TOGETHER: usize = 32;

/// One unit of a prepared key's memory.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Slot<K: Curve>(K::TablePoint);

impl<K: Curve> Default for Slot<K> {
    fn default() -> Self {
        Self(K::TablePoint::default())
    }
}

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

    const fn table_len(self) -> usize {
        self.count * self.row_len()
    }

    const fn row_len(self) -> usize {
        1 << (self.bits - 1)
    }

    /// Writes both tables and the end mark.
    pub fn fill<K: Curve>(self, key: &K, slots: &mut [Slot<K>]) {
        for (table, base) in slots.chunks_exact_mut(self.table_len()).zip(key.bases()) {
            let mut next = self.multiples::<K>(base);
            for chunk in table.chunks_mut(CONVERTED_TOGETHER) {
                let points = K::table_points::<CONVERTED_TOGETHER>(&array::from_fn(|_| next()));
                chunk.iter_mut().zip(points).for_each(|(slot, point)| *slot = Slot(point));
            }
        }
        if let Ok([Slot(first), Slot(end)]) = slots.get_disjoint_mut(self.key_places()) {
            *end = *first;
        }
    }

    /// Yields a table's points in order. Twice the last point of a row is the first of the next.
    fn multiples<K: Curve>(self, base: K::Point) -> impl FnMut() -> K::Point {
        let (mut row_base, mut next, mut column) = (base, base, 0);
        move || {
            let current = next;
            column += 1;
            if column < self.row_len() {
                next += &row_base;
            } else {
                next += &current;
                (row_base, column) = (next, 0);
            }
            current
        }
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

/// Slots that [`Windows::fill`] has written.
pub struct Tables<'a, K: Curve> {
    pub windows: Windows,
    pub slots: &'a [Slot<K>],
}

impl<'a, K: Curve> Tables<'a, K> {
    /// The numbers of the rows: first those of G's table, then those of K's.
    pub const fn rows(&self) -> Range<usize> {
        0..2 * self.windows.count
    }

    /// One row's share of `a·G + b·K`.
    pub fn term(&self, row: usize, [a, b]: &[Digits; 2]) -> Option<Term<'a, K::TablePoint>> {
        let Windows { bits, count } = self.windows;
        let (scalar, window) = if row < count { (a, row) } else { (b, row - count) };
        let multiples = self.slots.get(row * self.windows.row_len()..).or_empty();
        let Term { point: Slot(point), negated } = scalar.term(multiples, window, bits)?;
        Some(Term { point, negated })
    }

    /// The terms whose sum is `a·G + b·K`.
    pub fn terms(&self, scalars: &[Digits; 2]) -> impl Iterator<Item = Term<'a, K::TablePoint>> {
        let terms = || self.rows().filter_map(|row| self.term(row, scalars));
        // Reading them all first lets their cache misses overlap, which a chain of additions would not.
        terms().for_each(|term| _ = black_box(*term.point));
        terms()
    }

    /// `a·G + b·K` by the library's addition, on a curve whose tables keep the library's own points.
    pub fn sum(&self, scalars: &[Digits; 2]) -> K::Point
    where
        K: Curve<TablePoint = <K as Curve>::Point, Point: SubAssign<&'a K::Point>>,
    {
        let mut sum = K::Point::default();
        for Term { point, negated } in self.terms(scalars) {
            if negated { sum -= point } else { sum += point }
        }
        sum
    }
}
