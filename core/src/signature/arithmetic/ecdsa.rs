//! ECDSA's equation, by the ladder, by tables, and by tables for a batch.

use super::weierstrass::{Affine, Fraction, Invertible, invert_each, x_of_each_sum, x_of_sum};
use super::{curve::Curve, digits::Digits, ladder, tables::Tables};
use heapless::Vec;
use p256::elliptic_curve::bigint::{ArrayEncoding, CheckedAdd, U256};
use p256::elliptic_curve::{Field, ops::Invert};

/// A Weierstrass curve whose order is a prime below the field's, and above half of it.
pub trait EcdsaCurve: Curve<TablePoint = Affine<Self::Coordinate>> {
    /// The number of points.
    const ORDER: U256;
    /// An integer modulo the field's prime.
    type Coordinate: Invertible;
    /// An integer modulo the order.
    type Scalar: Invertible + Into<U256>;

    /// `x`, if it is below the field's prime.
    fn coordinate(x: &U256) -> Option<Self::Coordinate>;

    /// One of the two points with this x, if there are any.
    fn point_at(x: &U256) -> Option<Self::Point>;
}

/// The x of `(z/s)·G + (r/s)·K`, modulo the order, must be r. z is the digest. Neither r nor s is zero.
pub struct Equation<K: EcdsaCurve> {
    pub z: K::Scalar,
    pub r: K::Scalar,
    pub s: K::Scalar,
}

impl<K: EcdsaCurve> Equation<K> {
    /// The check as firmware makes it. It avoids the library's inversions, which take 5 KB of flash.
    pub fn holds_by_ladder(&self, key: &K) -> bool {
        let sum = ladder::sum(key, &self.scalars(&Self::invert_by_fermat(&self.s)));
        self.any_x_for_r(|x| Self::has_x(&sum, x))
    }

    /// `None` if the sum needs an addition that our formulas do not cover.
    pub fn holds_by_tables(&self, tables: &Tables<'_, K>) -> Option<bool> {
        let s_inverse = self.s.invert_vartime().into_option()?;
        x_of_sum(tables.terms(&self.scalars(&s_inverse))).map(|x| self.holds_at(&x))
    }

    /// As [`Self::holds_by_tables`] for each of up to `N` equations.
    pub fn each_by_tables<const N: usize>(batch: &[Self], tables: &Tables<'_, K>) -> Vec<Option<bool>, N> {
        let mut s_inverses: Vec<_, N> = batch.iter().map(|equation| equation.s).collect();
        invert_each(&mut s_inverses);
        let scalars: Vec<_, N> =
            batch.iter().zip(&s_inverses).map(|(equation, s_inverse)| equation.scalars(s_inverse)).collect();
        let rounds = tables.rows().map(|row| scalars.iter().map(move |scalars| tables.term(row, scalars)));
        let sums = batch.iter().zip(x_of_each_sum::<_, N>(rounds));
        sums.map(|(equation, x)| x.map(|x| equation.holds_at(&x))).collect()
    }

    fn scalars(&self, s_inverse: &K::Scalar) -> [Digits; 2] {
        [self.z, self.r].map(|scalar| Digits::new((scalar * s_inverse).into().to_le_byte_array()))
    }

    /// Tries the two integers that the sum's x may be: r, and r plus the order.
    fn any_x_for_r(&self, is_x: impl Fn(&U256) -> bool) -> bool {
        let r: U256 = self.r.into();
        is_x(&r) || r.checked_add(&K::ORDER).into_option().is_some_and(|wrapped| is_x(&wrapped))
    }

    fn holds_at(&self, sum_x: &Fraction<K::Coordinate>) -> bool {
        self.any_x_for_r(|x| K::coordinate(x).is_some_and(|x| x * sum_x.denominator == sum_x.numerator))
    }

    /// Compares points, since reading the sum's x would take an inversion. Out of line, to save stack.
    #[inline(never)]
    fn has_x(sum: &K::Point, x: &U256) -> bool {
        K::point_at(x).is_some_and(|point| *sum == point || *sum == -point)
    }

    /// By Fermat's little theorem, the inverse of s is s to the power of the order less two.
    fn invert_by_fermat(s: &K::Scalar) -> K::Scalar {
        let exponent = &const { K::ORDER.wrapping_sub(&U256::from_u8(2)) };
        (0..K::SCALAR_BITS as u32).rev().fold(K::Scalar::ONE, |power, bit| {
            if exponent.bit_vartime(bit) { power.square() * s } else { power.square() }
        })
    }
}
