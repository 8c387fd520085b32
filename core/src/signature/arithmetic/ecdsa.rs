//! ECDSA's equation, by the ladder, by tables, and by tables for a batch.

use super::weierstrass::{Affine, Fraction, invert_each, x_of_each_sum, x_of_sum};
use super::{curve::Curve, digits::Digits, field::Field, jacobian::Jacobian, ladder, tables::Tables};
use heapless::Vec;
use p256::elliptic_curve::bigint::{ArrayEncoding, CheckedAdd, U256};

/// The odd multiples of the key that the ladder keeps. Both half and twice as many make it slower.
const ODD_MULTIPLES_OF_KEY: usize = 8;

/// A curve y² = x³ - 3x + b whose order is a prime below the field's, and above half of it.
pub trait EcdsaCurve: Curve<TablePoint = Affine<Self::Coordinate>> {
    /// The number of points.
    const ORDER: U256;
    /// An integer modulo the field's prime.
    type Coordinate: Field;
    /// An integer modulo the order.
    type Scalar: Field;

    /// `x`, if it is below the field's prime.
    fn coordinate(x: &U256) -> Option<Self::Coordinate>;

    /// The scalar as a number below the order.
    fn integer(scalar: &Self::Scalar) -> U256;

    /// 1·G, 3·G, 5·G and so on, as the ladder takes them.
    fn odd_multiples_of_generator() -> impl AsRef<[Self::TablePoint]>;

    /// K.
    fn point(&self) -> Self::TablePoint;
}

/// The x of `(z/s)·G + (r/s)·K`, modulo the order, must be r. z is the digest. Neither r nor s is zero.
pub struct Equation<K: EcdsaCurve> {
    pub z: K::Scalar,
    pub r: K::Scalar,
    pub s: K::Scalar,
}

impl<K: EcdsaCurve> Equation<K> {
    /// The check under a plain key, which covers every case.
    pub fn holds_by_ladder(&self, key: &K) -> bool {
        x_by_ladder(key, &self.scalars(&self.s.inverse())).is_some_and(|x| self.holds_at(&x))
    }

    /// `None` if the sum needs an addition that the formulas for tables do not cover.
    pub fn holds_by_tables(&self, tables: &Tables<'_, K>) -> Option<bool> {
        x_of_sum(tables.terms(&self.scalars(&self.s.inverse()))).map(|x| self.holds_at(&x))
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
        [&self.z, &self.r].map(|scalar| Digits::new(K::integer(&(*scalar * *s_inverse)).to_le_byte_array()))
    }

    /// Tries the two integers that the sum's x may be: r, and r plus the order.
    fn holds_at(&self, sum_x: &Fraction<K::Coordinate>) -> bool {
        let is_x = |x: &U256| K::coordinate(x).is_some_and(|x| x * sum_x.denominator == sum_x.numerator);
        let r = K::integer(&self.r);
        is_x(&r) || r.checked_add(&K::ORDER).into_option().is_some_and(|wrapped| is_x(&wrapped))
    }
}

/// The x of `a·G + b·K`, unless that is infinity. Out of line, its table takes no stack while s is inverted.
#[inline(never)]
pub fn x_by_ladder<K: EcdsaCurve>(key: &K, scalars: &[Digits; 2]) -> Option<Fraction<K::Coordinate>> {
    let mut of_key = [Jacobian::default(); ODD_MULTIPLES_OF_KEY];
    ladder::fill_odd_multiples(&mut of_key, &key.point().into());
    ladder::sum(K::odd_multiples_of_generator().as_ref(), &of_key, scalars, K::SCALAR_BITS).affine_x()
}
