//! Sums of table entries on P-256, by formulas that are quicker than the complete ones of `p256`.
//!
//! They cannot add two points with the same x, which would be a doubling or give infinity. A sum that meets
//! such a pair, or that has no terms, comes back as `None`.

use crate::signature::Es256Key;
use crate::signature::batch::BATCH;
use crate::signature::tables::{Digits, Tables, Term};
use heapless::Vec;
use p256::elliptic_curve::{
    Field, hazmat::FieldArithmetic, ops::Invert, point::AffineCoordinates, subtle::CtOption,
};
use p256::{AffinePoint, FieldBytes, NistP256};

type Element = <NistP256 as FieldArithmetic>::FieldElement;

/// A point other than infinity. `p256` keeps the coordinates of its own private.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Affine {
    x: Element,
    y: Element,
}

impl From<AffinePoint> for Affine {
    fn from(point: AffinePoint) -> Self {
        let [x, y] = [point.x(), point.y()].map(|bytes| Element::from_bytes(&bytes).unwrap_or(Element::ZERO));
        Self { x, y }
    }
}

impl From<Term<'_, Affine>> for Affine {
    fn from(term: Term<'_, Affine>) -> Self {
        match term {
            Term::Plus(entry) => *entry,
            Term::Minus(entry) => Self { x: entry.x, y: -entry.y },
        }
    }
}

/// A sum's x as a fraction, which spares an inversion. The denominator is not zero.
pub struct Abscissa {
    numerator: Element,
    denominator: Element,
}

impl Abscissa {
    pub fn equals(&self, x: &FieldBytes) -> bool {
        Element::from_bytes(x).into_option().is_some_and(|x| x * self.denominator == self.numerator)
    }
}

/// One sum, in XYZZ coordinates: the point is (x/zz, y/zzz).
pub fn one<'a>(terms: impl Iterator<Item = Term<'a, Affine>>) -> Option<Abscissa> {
    let mut terms = terms.map(Affine::from);
    let Affine { mut x, mut y } = terms.next()?;
    let (mut zz, mut zzz) = (Element::ONE, Element::ONE);
    for term in terms {
        let run = term.x * zz - x;
        let rise = term.y * zzz - y;
        let run_squared = run.square();
        let run_cubed = run * run_squared;
        let scaled_x = x * run_squared;
        x = rise.square() - run_cubed - scaled_x.double();
        y = rise * (scaled_x - x) - y * run_cubed;
        zz *= run_squared;
        zzz *= run_cubed;
    }
    // Two points with the same x make a run of zero, and zz stays zero from then on.
    (!zz.is_zero_vartime()).then_some(Abscissa { numerator: x, denominator: zz })
}

#[derive(Clone, Copy)]
enum Sum {
    Empty,
    At(Affine),
    Abandoned,
}

/// Up to [`BATCH`] sums, row by row, so that all the slopes of a row share one inversion.
pub fn in_lockstep(
    tables: &Tables<'_, Es256Key>,
    scalars: &[[Digits; 2]],
) -> impl Iterator<Item = Option<Abscissa>> + use<> {
    let mut sums = [Sum::Empty; BATCH];
    for row in tables.rows() {
        let mut additions = Vec::<(&mut Affine, Term<'_, Affine>), BATCH>::new();
        let mut runs = Vec::<Element, BATCH>::new();
        for (sum, scalars) in sums.iter_mut().zip(scalars) {
            let Some(term) = row.term(scalars) else { continue };
            let (Term::Plus(entry) | Term::Minus(entry)) = term;
            match sum {
                Sum::Empty => *sum = Sum::At(term.into()),
                Sum::At(point) if point.x == entry.x => *sum = Sum::Abandoned,
                Sum::At(point) => {
                    runs.extend([entry.x - point.x]);
                    additions.extend([(point, term)]);
                }
                Sum::Abandoned => {}
            }
        }
        invert_each(&mut runs);
        for ((point, term), run_inverse) in additions.into_iter().zip(&runs) {
            let term = Affine::from(term);
            let slope = (term.y - point.y) * run_inverse;
            let x = slope.square() - point.x - term.x;
            *point = Affine { x, y: slope * (point.x - x) - point.y };
        }
    }
    sums.into_iter().map(|sum| match sum {
        Sum::At(point) => Some(Abscissa { numerator: point.x, denominator: Element::ONE }),
        Sum::Empty | Sum::Abandoned => None,
    })
}

/// Inverts values, none of which is zero, for one inversion and three multiplications each.
pub fn invert_each<F: Field + Invert<Output = CtOption<F>>>(values: &mut Vec<F, BATCH>) {
    let mut product = F::ONE;
    let mut products_before = [F::ONE; BATCH];
    for (before, value) in products_before.iter_mut().zip(values.iter()) {
        *before = product;
        product *= value;
    }
    let mut inverse = product.invert_vartime().unwrap_or(F::ZERO);
    for (value, before) in values.iter_mut().zip(&products_before).rev() {
        (*value, inverse) = (inverse * before, inverse * *value);
    }
}
