//! `a·G + b·K` without tables, for firmware: it needs under half of the stack that the crates need for the sum.
//!
//! From the top window down, it multiplies the sum so far by eight and adds that window's digits times G and K.

use super::curve::Curve;
use super::digits::{Digits, Term, window_count};

/// `curve25519-dalek` exports no single doubling, only a multiplication by eight, so a window has three bits.
const BITS: usize = 3;

#[inline(never)]
pub fn sum<K: Curve>(key: &K, scalars: &[Digits; 2]) -> K::Point {
    let mut multiples = [[K::Point::default(); 1 << (BITS - 1)]; 2];
    fill(&mut multiples, key);
    let mut sum = K::Point::default();
    for window in (0..window_count(K::SCALAR_BITS, BITS)).rev() {
        sum = K::times_eight(&sum);
        for (row, scalar) in multiples.iter().zip(scalars) {
            match scalar.term(row, window, BITS) {
                Some(Term { point, negated: false }) => sum += point,
                Some(Term { point, negated: true }) => sum += &-*point,
                None => {}
            }
        }
    }
    sum
}

/// Writes each base's first multiples. Out of line, so that its temporaries leave the stack before the sum starts.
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
