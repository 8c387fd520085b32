//! Points of a curve y² = x³ - 3x + b of odd order, with a doubling and an addition that cover every case.

use super::digits::Term;
use super::field::Field;
use super::ladder::{AddTerm, Point};
use super::weierstrass::{Affine, Fraction};

/// The point (x/z², y/z³), kept so to avoid dividing. A z of zero, as in the default, is the point at infinity.
#[derive(Clone, Copy, Default)]
pub struct Jacobian<F> {
    pub x: F,
    pub y: F,
    pub z: F,
}

impl<F: Field> From<Affine<F>> for Jacobian<F> {
    fn from(Affine { x, y }: Affine<F>) -> Self {
        Self { x, y, z: F::ONE }
    }
}

impl<F: Field> Jacobian<F> {
    /// The point's x. Infinity has none.
    pub fn affine_x(&self) -> Option<Fraction<F>> {
        (!self.z.is_zero()).then(|| Fraction { numerator: self.x, denominator: self.z.squared() })
    }

    /// The tangent's slope is 3(x² - 1) / 2y. No point has a y of zero, and infinity keeps its z of zero.
    fn double(&mut self) {
        let z_squared = self.z.squared();
        let third_of_rise = (self.x - z_squared) * (self.x + z_squared);
        let rise = third_of_rise + third_of_rise + third_of_rise;
        let run = self.y + self.y;
        self.z = self.z * run;
        let half_run_squared = run * self.y;
        let run_squared = half_run_squared + half_run_squared;
        let scaled_x = self.x * run_squared;
        self.x = rise.squared() - scaled_x - scaled_x;
        self.y = rise * (scaled_x - self.x) - half_run_squared * run_squared;
    }

    /// Adds a point other than infinity. Without `z` that point is affine, which saves five multiplications.
    fn add(&mut self, x: &F, y: &F, z: Option<&F>, negated: bool) {
        let y = y.negated_if(negated);
        if self.z.is_zero() {
            *self = Self { x: *x, y, z: z.copied().unwrap_or(F::ONE) };
            return;
        }
        // Each point is scaled by the other's z, so that both have the same.
        let Affine { x, y } = Affine { x: *x, y }.scaled(&self.z);
        if let Some(z) = z {
            Affine { x: self.x, y: self.y } = Affine { x: self.x, y: self.y }.scaled(z);
            self.z = self.z * *z;
        }
        let (run, rise) = (x - self.x, y - self.y);
        if run.is_zero() && rise.is_zero() {
            return self.double();
        }
        // A point and its inverse have a run of zero too, which rightly makes z zero.
        self.z = self.z * run;
        let run_squared = run.squared();
        let run_cubed = run * run_squared;
        let scaled_x = self.x * run_squared;
        self.x = rise.squared() - run_cubed - scaled_x - scaled_x;
        self.y = rise * (scaled_x - self.x) - self.y * run_cubed;
    }
}

impl<F: Field> Point for Jacobian<F> {
    fn double_times(&mut self, count: usize) {
        (0..count).for_each(|_| self.double());
    }
}

impl<F: Field> AddTerm<Affine<F>> for Jacobian<F> {
    fn add_term(&mut self, Term { point, negated }: Term<'_, Affine<F>>) {
        self.add(&point.x, &point.y, None, negated);
    }
}

impl<F: Field> AddTerm<Self> for Jacobian<F> {
    fn add_term(&mut self, Term { point, negated }: Term<'_, Self>) {
        if !point.z.is_zero() {
            self.add(&point.x, &point.y, Some(&point.z), negated);
        }
    }
}
