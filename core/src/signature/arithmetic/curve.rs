//! What our tables need from a library's curve.

/// A curve's operations. A public key implements them, since it fixes both the curve and the point K.
pub trait Curve: Sized + 'static {
    /// Every scalar is below two to this power.
    const SCALAR_BITS: usize;
    /// A point in the form that tables keep.
    type TablePoint: Copy + Default + Send + Sync;

    /// G and K.
    fn bases(&self) -> [Self::TablePoint; 2];

    /// Whether `point` is K.
    fn is_key_point(&self, point: &Self::TablePoint) -> bool;

    /// Writes the table of `base`, whose rows each hold `2^(window_bits - 1)` points: see `multiples`.
    fn fill_table(base: Self::TablePoint, window_bits: usize, table: &mut [Slot<Self>]);
}

/// One unit of a prepared key's memory.
#[repr(transparent)]
pub struct Slot<K: Curve>(pub(in crate::signature) K::TablePoint);

impl<K: Curve> Clone for Slot<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K: Curve> Copy for Slot<K> {}

impl<K: Curve> Default for Slot<K> {
    fn default() -> Self {
        Self(K::TablePoint::default())
    }
}
