//! Curves that are small enough to test exhaustively, with schoolbook arithmetic in place of a library's.
//!
//! Only the filling of tables calls the code under test. Expected values come from [`multiples`], by repeated addition.

use super::ladder::{AddTerm, Point};
use super::{
    curve::{Curve, Slot},
    digits::Term,
    ecdsa::EcdsaCurve,
    field::Field,
    weierstrass::Affine,
};
use core::iter;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use p256::U256;
use std::vec::Vec;

/// y² = x³ - 3x + 15 modulo 23 has 17 points. As on P-256, a is -3 and the order is a prime below the field's.
/// Some of its x are 17 or more, and one is 17 itself.
pub type Tiny = Weierstrass<23, 15, 17>;
/// 37 points, one of them with an x of zero.
pub type Small = Weierstrass<43, 10, 37>;
/// 8,263 points, so that a scalar spans two of the widest windows.
pub type Wide = Weierstrass<8297, 5, 8263>;

/// An integer modulo the prime `P`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Residue<const P: usize>(pub usize);

impl<const P: usize> Residue<P> {
    const INVERSES: &[usize; P] = &{
        let (mut inverses, mut value) = ([1; P], 2);
        inverses[0] = 0;
        while value < P {
            inverses[value] = (P - P / value) * inverses[P % value] % P;
            value += 1;
        }
        inverses
    };

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..P).map(Self)
    }
}

macro_rules! operator {
    ($Op:ident $op:ident |$a:ident, $b:ident| $value:expr) => {
        impl<const P: usize> $Op for Residue<P> {
            type Output = Self;
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($value % P)
            }
        }
    };
}
operator!(Add add |a, b| a + b);
operator!(Sub sub |a, b| a + P - b);
operator!(Mul mul |a, b| a * b);

impl<const P: usize> Div for Residue<P> {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        assert_ne!(other.0, 0);
        self.mul(Self(Self::INVERSES[other.0]))
    }
}

impl<const P: usize> Neg for Residue<P> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(0) - self
    }
}

impl<const P: usize> Field for Residue<P> {
    const ONE: Self = Self(1);

    fn squared(&self) -> Self {
        *self * *self
    }

    fn inverse(&self) -> Self {
        Self(Self::INVERSES[self.0])
    }
}

/// 0·P, 1·P, 2·P and so on, until they return to the identity.
pub fn multiples<P: Copy + Default + PartialEq + Add<Output = P>>(point: P) -> Vec<P> {
    let next = |&sum: &P| Some(sum + point).filter(|sum| *sum != P::default());
    iter::successors(Some(P::default()), next).collect()
}

/// A point of y² = x³ - 3x + `B` modulo `P`, which has `N` points. `None` is infinity. It also serves as a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weierstrass<const P: usize, const B: usize, const N: usize>(pub Option<[Residue<P>; 2]>);

impl<const P: usize, const B: usize, const N: usize> Weierstrass<P, B, N> {
    /// The points with this x, found by trying every y.
    pub fn with_x(x: Residue<P>) -> impl Iterator<Item = Self> {
        let y_squared = x * x * x - Residue(3) * x + Residue(B);
        Residue::all().filter(move |&y| y * y == y_squared).map(move |y| Self(Some([x, y])))
    }

    pub fn generator() -> Self {
        Residue::all().flat_map(Self::with_x).next().unwrap()
    }

    /// Every point, at the index of its logarithm.
    pub fn points() -> Vec<Self> {
        multiples(Self::generator())
    }

    pub fn x(self) -> Option<Residue<P>> {
        self.0.map(|[x, _]| x)
    }
}

impl<const P: usize, const B: usize, const N: usize> Add for Weierstrass<P, B, N> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let (Some([x1, y1]), Some([x2, y2])) = (self.0, other.0) else { return Self(self.0.or(other.0)) };
        let slope = match (x1 == x2, y1 == -y2) {
            (true, true) => return Self(None),
            (true, false) => Residue(3) * (x1 * x1 - Residue(1)) / (y1 + y1),
            (false, _) => (y2 - y1) / (x2 - x1),
        };
        let x = slope * slope - x1 - x2;
        Self(Some([x, slope * (x1 - x) - y1]))
    }
}

impl<const P: usize, const B: usize, const N: usize> AddAssign<&Self> for Weierstrass<P, B, N> {
    fn add_assign(&mut self, other: &Self) {
        *self = *self + *other;
    }
}

impl<const P: usize, const B: usize, const N: usize> Neg for Weierstrass<P, B, N> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.map(|[x, y]| [x, -y]))
    }
}

impl<const P: usize, const B: usize, const N: usize> Curve for Weierstrass<P, B, N> {
    const SCALAR_BITS: usize = N.ilog2() as usize + 1;
    type TablePoint = Affine<Residue<P>>;

    fn bases(&self) -> [Self::TablePoint; 2] {
        [Self::generator().point(), self.point()]
    }

    fn is_key_point(&self, point: &Self::TablePoint) -> bool {
        self.0 == Some([point.x, point.y])
    }

    fn fill_table(base: Self::TablePoint, window_bits: usize, table: &mut [Slot<Self>]) {
        super::multiples::by_shared_inversions(base, window_bits, table);
    }
}

impl<const P: usize, const B: usize, const N: usize> EcdsaCurve for Weierstrass<P, B, N> {
    const ORDER: U256 = U256::from_u64(N as u64);
    type Coordinate = Residue<P>;
    type Scalar = Residue<N>;

    fn coordinate(x: &U256) -> Option<Residue<P>> {
        let x = x.as_words()[0] as usize;
        (x < P).then_some(Residue(x))
    }

    fn integer(scalar: &Residue<N>) -> U256 {
        U256::from_u64(scalar.0 as u64)
    }

    // No more than eight, since on the smallest curve the ninth is infinity.
    fn odd_multiples_of_generator() -> impl AsRef<[Affine<Residue<P>>]> {
        let (mut next, twice) = (Self::generator(), Self::generator() + Self::generator());
        [(); 8].map(|()| {
            let multiple = next.point();
            next += &twice;
            multiple
        })
    }

    fn point(&self) -> Affine<Residue<P>> {
        self.0.map(|[x, y]| Affine { x, y }).unwrap()
    }
}

/// A point of -x² + y² = 1 + 10x²y² modulo 137. It also serves as a key.
///
/// As on Ed25519's curve, the points number eight times a prime that is just above a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edwards(pub [Residue<137>; 2]);

impl Edwards {
    pub const D: Residue<137> = Residue(10);
    /// The order of the generator.
    pub const ORDER: usize = 17;
    /// Its multiples are all the points, and eight times it is the generator.
    pub const OF_FULL_ORDER: Self = Self([Residue(3), Residue(36)]);
}

impl Default for Edwards {
    fn default() -> Self {
        Self([Residue(0), Residue(1)])
    }
}

impl Add for Edwards {
    type Output = Self;
    fn add(self, Self([x2, y2]): Self) -> Self {
        let Self([x1, y1]) = self;
        let cross = Self::D * x1 * x2 * y1 * y2;
        Self([(x1 * y2 + y1 * x2) / (Residue(1) + cross), (y1 * y2 + x1 * x2) / (Residue(1) - cross)])
    }
}

impl Neg for Edwards {
    type Output = Self;
    fn neg(self) -> Self {
        Self([-self.0[0], self.0[1]])
    }
}

impl AddAssign<&Self> for Edwards {
    fn add_assign(&mut self, other: &Self) {
        *self = *self + *other;
    }
}

impl SubAssign<&Self> for Edwards {
    fn sub_assign(&mut self, other: &Self) {
        *self = *self + -*other;
    }
}

impl Point for Edwards {
    fn double_times(&mut self, count: usize) {
        (0..count).for_each(|_| *self = *self + *self);
    }
}

impl AddTerm<Self> for Edwards {
    fn add_term(&mut self, Term { point, negated }: Term<'_, Self>) {
        if negated { *self -= point } else { *self += point }
    }
}

impl Curve for Edwards {
    const SCALAR_BITS: usize = 5;
    type TablePoint = Self;

    fn bases(&self) -> [Self; 2] {
        [multiples(Self::OF_FULL_ORDER)[8], *self]
    }

    fn is_key_point(&self, point: &Self) -> bool {
        point == self
    }

    fn fill_table(base: Self, window_bits: usize, table: &mut [Slot<Self>]) {
        super::multiples::by_additions(base, window_bits, table);
    }
}
