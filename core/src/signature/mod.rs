//! Strict Ed25519 and ES256, under a plain key or a prepared one.
//!
//! A plain key needs a few KiB of stack and leaves the arithmetic to `ed25519-dalek` or `p256`. A [`Prepared`] key
//! spends the caller's memory on tables of multiples, and gives the same answers several times sooner.
//! Everything here handles public data only, and takes variable time.

mod arithmetic;
#[cfg(feature = "ed25519")]
mod ed25519;
#[cfg(feature = "es256")]
mod es256;
mod prepared;

use arithmetic::{ladder, tables};
use prepared::batch;

#[cfg(feature = "ed25519")]
pub use ed25519::Ed25519Key;
#[cfg(feature = "es256")]
pub use es256::Es256Key;
pub use prepared::Prepared;
pub use tables::{Slot, WINDOW_BITS};

#[cfg(feature = "receipt")]
pub(crate) use batch::Check;
#[cfg(feature = "nep413")]
pub(crate) use ed25519::decode_base58;

use crate::{Failure, Reason};

/// R and S for Ed25519, r and s for ES256.
pub type Signature = [u8; 64];

/// 2^31 + 413, which starts what NEAR wallets and AOTrust notaries sign. No NEAR transaction starts so.
#[cfg(any(feature = "pdr", feature = "nep413"))]
pub(crate) const NEP413_TAG: [u8; 4] = ((1_u32 << 31) + 413).to_le_bytes();

/// Checks signatures under a key of type `K`: the key itself, or its [`Prepared`] form.
pub trait Verifier<K>: sealed::Sealed {
    /// The public key.
    fn key(&self) -> &K;

    /// Checks a signature over the concatenation of `message`'s parts.
    fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure>;
}

/// A key that can be [`Prepared`]: [`Ed25519Key`] or [`Es256Key`].
pub trait Key: Verifier<Self> + sealed::Curve + Copy + Eq {}

fn mismatch_unless(holds: bool) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Reason::SignatureMismatch.into()) }
}

mod sealed {
    use super::{Signature, tables::Tables};
    use crate::Failure;
    use core::ops::{Add, AddAssign, Neg};

    /// A verifier from elsewhere could make any record pass for verified.
    pub trait Sealed {}

    /// What prepared keys need from a curve. On both, a signature holds if `a·G + b·K` is the point that it
    /// names, where G is the generator and K comes from the key.
    pub trait Curve: Sized + 'static {
        /// Every scalar is below two to this power.
        const SCALAR_BITS: usize;
        /// A point, in the form that adds without exceptions. The default is the identity.
        type Point: Copy
            + Default
            + Add<Output = Self::Point>
            + Neg<Output = Self::Point>
            + for<'a> AddAssign<&'a Self::Point>;
        /// A point, in the form that tables keep.
        type Entry: Copy + Default + PartialEq + Send + Sync;
        /// What is left of a message and its signature after hashing.
        type Equation;

        /// G and K.
        fn bases(&self) -> [Self::Point; 2];

        /// Three doublings.
        fn times_eight(point: &Self::Point) -> Self::Point;

        /// Whether `entry` is K.
        fn is_own(&self, entry: &Self::Entry) -> bool;

        /// Converts points, none of which is the identity.
        fn entries<const N: usize>(points: &[Self::Point; N]) -> [Self::Entry; N];

        /// Hashes the message, and refuses a signature that could hold for none.
        fn equation(&self, message: &[&[u8]], signature: &Signature) -> Result<Self::Equation, Failure>;

        /// Whether one equation holds.
        fn holds(&self, tables: &Tables<'_, Self>, equation: &Self::Equation) -> bool;

        /// Whether each of up to [`BATCH`](super::batch::BATCH) equations holds, sharing the inversions.
        fn each_holds(&self, tables: &Tables<'_, Self>, equations: &[Self::Equation], holds: &mut [bool]);
    }
}
