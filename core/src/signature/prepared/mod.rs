//! A key with its tables, in the caller's memory.

pub mod batch;

use super::tables::{Slot, Tables, WINDOW_BITS, Windows};
use super::{Key, Signature, Verifier, sealed::Sealed};
use crate::{Failure, Reason};
use batch::Check;

#[cfg(all(doctest, feature = "pdr"))]
#[doc = include_str!("../../../../docs/prepared-keys.md")]
struct Manual;

/// A key with tables of its multiples, for checking many signatures. It never changes, so threads can share it.
///
/// `S` is any memory that holds [`Slot`]s: a `Vec`, a boxed slice or a borrowed one.
pub struct Prepared<K, S> {
    key: K,
    windows: Windows,
    slots: S,
}

impl<K: Key> Slot<K> {
    /// The slots that a prepared key takes with windows of this size, which is clamped to [`WINDOW_BITS`].
    pub fn needed(window_bits: usize) -> usize {
        Windows::new::<K>(window_bits.clamp(*WINDOW_BITS.start(), *WINDOW_BITS.end())).slots()
    }
}

impl<K: Key, S: AsRef<[Slot<K>]>> Prepared<K, S> {
    /// Fills `slots` with the largest tables that fit. [`Slot::needed`] gives the useful sizes.
    pub fn new(key: K, mut slots: S) -> Result<Self, Failure>
    where
        S: AsMut<[Slot<K>]>,
    {
        let least = || Failure::needs_workspace(Slot::<K>::needed(0) * size_of::<Slot<K>>());
        let windows = Windows::widest::<K>(slots.as_ref().len()).ok_or_else(least)?;
        windows.fill(&key, slots.as_mut());
        Ok(Self { key, windows, slots })
    }

    /// Takes up slots that [`Prepared::new`] filled for this key, at no cost. They must be unchanged: this
    /// notices another key's tables, another length or a copy that was cut short, and not every kind of damage.
    pub fn reopen(key: K, slots: S) -> Result<Self, Failure> {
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
        self.settle(
            signed.into_iter().map(|(message, signature)| Ok(((), self.defer(&[message], signature)?))),
        )
    }

    /// This prepared key if it is `key`, or else `key` with no tables.
    #[cfg(any(feature = "receipt", feature = "webhook"))]
    pub(crate) fn or_plain<'a>(&'a self, key: &'a K) -> &'a dyn Verifier<K> {
        if *key == self.key { self } else { key }
    }

    /// Does the part of a check that a batch cannot share.
    pub(crate) fn defer(&self, message: &[&[u8]], signature: &Signature) -> Result<Check<K>, Failure> {
        self.key.equation(message, signature).map(Check::Pending)
    }

    /// Finishes deferred checks, and releases each record only if its own holds.
    pub(crate) fn settle<T>(
        &self,
        records: impl Iterator<Item = Result<(T, Check<K>), Failure>>,
    ) -> impl Iterator<Item = Result<T, Failure>> {
        batch::settle(&self.key, self.tables(), records)
    }

    fn tables(&self) -> Tables<'_, K> {
        Tables { windows: self.windows, slots: self.slots.as_ref() }
    }
}

impl<K, S> Sealed for Prepared<K, S> {}

impl<K: Key, S: AsRef<[Slot<K>]>> Verifier<K> for Prepared<K, S> {
    fn key(&self) -> &K {
        &self.key
    }

    fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure> {
        let equation = self.key.equation(message, signature)?;
        super::mismatch_unless(self.key.holds(&self.tables(), &equation))
    }
}
