//! A key with its tables, in the caller's memory.

pub mod batch;
#[cfg(all(test, feature = "ed25519", feature = "es256"))]
mod tests;
mod with_tables;

pub(crate) use with_tables::WithTables;

use super::arithmetic::{curve::Slot, tables::Windows};
use super::verifier::{Key, Sealed, Signature, Verifier};
use crate::{Failure, Reason};
use core::fmt;

#[cfg(all(doctest, feature = "pdr", feature = "alloc"))]
#[doc = include_str!("../../../../docs/prepared-keys.md")]
struct Manual;

/// A key with tables of its multiples, for checking many signatures. It never changes, so threads can share it.
///
/// `S` is any memory that holds [`Slot`]s: a `Vec`, a boxed slice or a borrowed one. With the feature `alloc`,
/// `key.prepare(window_bits)` finds the memory itself.
pub struct Prepared<K, S> {
    key: K,
    windows: Windows,
    slots: S,
}

impl<K: Key> Slot<K> {
    /// The slots that a prepared key takes with windows of this size, which is clamped to
    /// [`WINDOW_BITS`](super::WINDOW_BITS).
    pub fn needed(window_bits: usize) -> usize {
        Windows::clamped::<K>(window_bits).slots()
    }
}

impl<K: Key, S: AsMut<[Slot<K>]>> Prepared<K, S> {
    /// Fills `slots` with the largest tables that fit. [`Slot::needed`] gives the useful sizes.
    pub fn new(key: K, mut slots: S) -> Result<Self, Failure> {
        let least = || Failure::needs_workspace(Slot::<K>::needed(0) * size_of::<Slot<K>>());
        let windows = Windows::widest::<K>(slots.as_mut().len()).ok_or_else(least)?;
        let mut prepared = Self::fill(key, windows, slots);
        // With a hook, this is the first time that the key has been decoded.
        let is_on_curve = !K::IS_HOOKED || windows.were_filled(&key, prepared.slots.as_mut());
        if is_on_curve { Ok(prepared) } else { Err(Reason::KeyOffCurve.into()) }
    }

    /// Writes the tables, for which there must be enough slots.
    pub(crate) fn fill(key: K, windows: Windows, mut slots: S) -> Self {
        windows.fill(&key, slots.as_mut());
        Self { key, windows, slots }
    }
}

impl<K: Key, S: AsRef<[Slot<K>]>> Prepared<K, S> {
    /// For the C ABI only, which cannot keep a `Prepared` between calls. This is not part of the stable API.
    ///
    /// **Damaged slots can make a forged signature verify.** The caller vouches that [`Prepared::new`] filled them
    /// for this key and that nothing has changed them. This notices only honest mistakes: another key's tables,
    /// another length, or a copy that was cut short.
    #[doc(hidden)]
    pub fn hazmat_trust_slots(key: K, slots: S) -> Result<Self, Failure> {
        match Windows::widest::<K>(slots.as_ref().len()) {
            Some(windows) if windows.were_filled(&key, slots.as_ref()) => Ok(Self { key, windows, slots }),
            _ => Err(Reason::NotPrepared.into()),
        }
    }

    /// Checks each message against its signature, sooner than one by one. Every answer stands on its own.
    pub fn verify_batch<'m>(
        &self,
        signed: impl IntoIterator<Item = (&'m [u8], &'m Signature)>,
    ) -> impl Iterator<Item = Result<(), Failure>> {
        let key = self.with_tables();
        key.finish_checks(
            signed
                .into_iter()
                .map(move |(message, signature)| Ok(((), key.start_check(&[message], signature)?))),
        )
    }

    /// The quickest verifier for `key`: these tables if they are its own, or else the plain key.
    #[cfg(any(feature = "receipt", feature = "webhook", all(test, feature = "ed25519", feature = "es256")))]
    pub(crate) fn or_plain<'a>(&'a self, key: &'a K) -> &'a dyn Verifier<K> {
        if *key == self.key { self } else { key }
    }

    pub(crate) fn with_tables(&self) -> WithTables<'_, K> {
        WithTables { key: &self.key, tables: self.windows.tables(self.slots.as_ref()), held: None }
    }
}

/// Leaves out the slots, which can run to megabytes.
impl<K: fmt::Debug, S> fmt::Debug for Prepared<K, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared")
            .field("key", &self.key)
            .field("windows", &self.windows)
            .finish_non_exhaustive()
    }
}

impl<K, S> Sealed for Prepared<K, S> {}

impl<K: Key, S: AsRef<[Slot<K>]>> Verifier<K> for Prepared<K, S> {
    fn key(&self) -> &K {
        &self.key
    }

    fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure> {
        self.with_tables().verify(message, signature)
    }
}
