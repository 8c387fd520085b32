//! `a·G + b·K` under a plain key.
//!
//! From the scalars' top bit down, it doubles the sum so far, and adds an odd multiple of G or K wherever that
//! scalar has a digit.

use super::digits::{Digits, Sliding, Term};
use core::mem::take;

/// A point whose operations are right for every input. The default is the identity.
pub trait Point: Copy + Default + AddTerm<Self> {
    /// Doubles the point `count` times. On some curves several doublings at once cost less.
    fn double_times(&mut self, count: usize);
}

/// A point to which one of type `P` can be added.
pub trait AddTerm<P> {
    fn add_term(&mut self, term: Term<'_, P>);
}

/// Writes 1·P, 3·P, 5·P and so on. Out of line, so that its temporaries leave the stack before the sum starts.
#[inline(never)]
pub fn fill_odd_multiples<P: Point>(multiples: &mut [P], point: &P) {
    let (mut next, mut twice) = (*point, *point);
    twice.double_times(1);
    for (index, multiple) in multiples.iter_mut().enumerate() {
        if index > 0 {
            next.add_term(Term { point: &twice, negated: false });
        }
        *multiple = next;
    }
}

/// The sum for scalars of `scalar_bits`, given the odd multiples of G and of K. Each list has 1, 2, 4, 8, 16 or 32.
#[inline]
pub fn sum<P: Point + AddTerm<G>, G>(of_g: &[G], of_k: &[P], [a, b]: &[Digits; 2], scalar_bits: usize) -> P {
    let (mut sum, mut a, mut b) = (P::default(), Sliding::new(a, of_g), Sliding::new(b, of_k));
    let mut doublings_owed = 0;
    for place in (0..scalar_bits + 1).rev() {
        doublings_owed += 1;
        if let Some(term) = a.term_at(place) {
            sum.double_times(take(&mut doublings_owed));
            sum.add_term(term);
        }
        if let Some(term) = b.term_at(place) {
            sum.double_times(take(&mut doublings_owed));
            sum.add_term(term);
        }
    }
    sum.double_times(doublings_owed);
    sum
}
