//! Sums of table points on a curve y² = x³ + ax + b, by formulas that are quicker than a library's complete ones.
//!
//! Each addition draws the line through two points, whose slope is `rise / run`. Two points with the same x have
//! a run of zero: their sum is a doubling or the point at infinity, and the formulas cover neither. A sum that
//! meets such a pair, or that has no terms, comes back as `None`.

use super::digits::Term;
use super::field::Field;
use heapless::Vec;

/// A point other than infinity.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Affine<F> {
    pub x: F,
    pub y: F,
}

impl<F: Field> Affine<F> {
    /// Whether y² = x³ - 3x + b.
    pub fn is_on_curve(&self, b: &F) -> bool {
        let Self { x, y } = *self;
        y.squared() == x.squared() * x - x - x - x + *b
    }

    /// What x and y become when a Jacobian point's z is multiplied by `factor`.
    #[inline]
    pub fn scaled(&self, factor: &F) -> Self {
        let squared = factor.squared();
        Self { x: self.x * squared, y: self.y * squared * *factor }
    }

    /// The sum with a point of another x, given the inverse of `other.x - self.x`.
    #[inline]
    pub fn plus(&self, other: &Self, run_inverse: &F) -> Self {
        let slope = (other.y - self.y).mul_in_batch(run_inverse);
        let x = slope.mul_in_batch(&slope) - self.x - other.x;
        Self { x, y: slope.mul_in_batch(&(self.x - x)) - self.y }
    }
}

impl<F: Field> From<Term<'_, Self>> for Affine<F> {
    fn from(Term { point, negated }: Term<'_, Self>) -> Self {
        Self { x: point.x, y: point.y.negated_if(negated) }
    }
}

/// A sum's x, left as a fraction to spare an inversion. The denominator is not zero.
pub struct Fraction<F> {
    pub numerator: F,
    pub denominator: F,
}

/// The x of one sum. To avoid dividing, the running point is kept as (x/zz, y/zzz), called XYZZ coordinates.
pub fn x_of_sum<'a, F: Field>(terms: impl Iterator<Item = Term<'a, Affine<F>>>) -> Option<Fraction<F>> {
    let mut terms = terms.map(Affine::from);
    let Affine { mut x, mut y } = terms.next()?;
    let (mut zz, mut zzz) = (F::ONE, F::ONE);
    for term in terms {
        let run = term.x * zz - x;
        let rise = term.y * zzz - y;
        let run_squared = run.squared();
        let run_cubed = run * run_squared;
        let scaled_x = x * run_squared;
        x = rise.squared() - run_cubed - scaled_x - scaled_x;
        y = rise * (scaled_x - x) - y * run_cubed;
        zz = zz * run_squared;
        zzz = zzz * run_cubed;
    }
    // After a run of zero, zz stays zero.
    (!zz.is_zero()).then_some(Fraction { numerator: x, denominator: zz })
}

#[derive(Clone, Copy)]
enum Sum<F> {
    Empty,
    At(Affine<F>),
    MetSameX,
}

/// The x of each of `N` sums. A round gives the next term of each sum, and its slopes share one inversion.
pub fn x_of_each_sum<'a, F: Field, const N: usize>(
    rounds: impl Iterator<Item = impl Iterator<Item = Option<Term<'a, Affine<F>>>>>,
) -> impl Iterator<Item = Option<Fraction<F>>> {
    let mut sums = [Sum::<F>::Empty; N];
    for round in rounds {
        let mut additions = Vec::<_, N>::new();
        let mut runs = Vec::<F, N>::new();
        for (sum, term) in sums.iter_mut().zip(round) {
            let Some(term) = term else { continue };
            match sum {
                Sum::Empty => *sum = Sum::At(term.into()),
                Sum::At(point) if point.x == term.point.x => *sum = Sum::MetSameX,
                Sum::At(point) => {
                    runs.extend([term.point.x - point.x]);
                    additions.extend([(point, term)]);
                }
                Sum::MetSameX => {}
            }
        }
        invert_each(&mut runs);
        for ((point, term), run_inverse) in additions.into_iter().zip(&runs) {
            *point = point.plus(&term.into(), run_inverse);
        }
    }
    sums.into_iter().map(|sum| match sum {
        Sum::At(point) => Some(Fraction { numerator: point.x, denominator: F::ONE }),
        Sum::Empty | Sum::MetSameX => None,
    })
}

/// Inverts values, none of which is zero, for one inversion in all and three multiplications each.
///
/// `ff` has this too, but only in constant time, which makes a full batch take 18% more instructions.
pub fn invert_each<F: Field, const N: usize>(values: &mut Vec<F, N>) {
    let mut product = F::ONE;
    let mut products_before = [F::ONE; N];
    for (before, value) in products_before.iter_mut().zip(values.iter()) {
        *before = product;
        product = product.mul_in_batch(value);
    }
    let mut inverse = product.inverse();
    for (value, before) in values.iter_mut().zip(&products_before).rev() {
        (*value, inverse) = (inverse.mul_in_batch(before), inverse.mul_in_batch(value));
    }
}
