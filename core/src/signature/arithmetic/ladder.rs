//! `a·G + b·K` by Horner's rule, for firmware: it takes under half of the stack that the crates take for it.

use crate::signature::sealed::Curve;
use crate::signature::tables::{Digits, Term};

/// `curve25519-dalek` doubles a point only three times over, so a window has three bits.
const BITS: usize = 3;

#[inline(never)]
pub fn sum<K: Curve>(key: &K, scalars: &[Digits; 2]) -> K::Point {
    let mut multiples = [[K::Point::default(); 1 << (BITS - 1)]; 2];
    fill(&mut multiples, key);
    let mut sum = K::Point::default();
    for window in (0..(K::SCALAR_BITS + 1).div_ceil(BITS)).rev() {
        sum = K::times_eight(&sum);
        for (row, scalar) in multiples.iter().zip(scalars) {
            match scalar.term(row, window, BITS) {
                Some(Term::Plus(multiple)) => sum += multiple,
                Some(Term::Minus(&multiple)) => sum += &-multiple,
                None => {}
            }
        }
    }
    sum
}

/// Writes each base's first multiples. Out of line, so that its temporaries are gone before the sum starts.
#[inline(never)]
fn fill<K: Curve, const N: usize>(multiples: &mut [[K::Point; N]; 2], key: &K) {
    for (row, base) in multiples.iter_mut().zip(&key.bases()) {
        let mut multiple = K::Point::default();
        for slot in row {
            multiple += base;
            *slot = multiple;
        }
    }
}
