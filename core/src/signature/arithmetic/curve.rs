//! What our tables need from a library's curve.

use core::ops::AddAssign;

/// A curve's operations. A public key implements them, since it fixes both the curve and the point K.
pub trait Curve: Sized + 'static {
    /// Every scalar is below two to this power.
    const SCALAR_BITS: usize;
    /// The library's point, whose addition is right for every pair. The default is the identity.
    type Point: Copy + Default + for<'a> AddAssign<&'a Self::Point>;
    /// A point in the form that tables keep.
    type TablePoint: Copy + Default + Send + Sync;

    /// G and K.
    fn bases(&self) -> [Self::Point; 2];

    /// Whether `point` is K.
    fn is_key_point(&self, point: &Self::TablePoint) -> bool;

    /// Converts points, none of which is the identity.
    fn table_points<const N: usize>(points: &[Self::Point; N]) -> [Self::TablePoint; N];
}
