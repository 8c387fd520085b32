//! A key beside its tables, whether a prepared key or a cache holds them.

use super::batch::{self, SignatureCheck};
use crate::Failure;
use crate::signature::arithmetic::tables::Tables;
use crate::signature::verifier::{Key, Signature, mismatch_unless};
use core::cell::Cell;

/// The tables must be this key's.
#[derive(Clone, Copy)]
pub(crate) struct WithTables<'a, K: Key> {
    pub key: &'a K,
    pub(in crate::signature) tables: Tables<'a, K>,
    /// Counts the signatures that hold in batches, for a cache.
    pub(in crate::signature) held: Option<&'a Cell<u32>>,
}

impl<'a, K: Key> WithTables<'a, K> {
    pub fn verify(self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure> {
        match self.start_check(message, signature)? {
            SignatureCheck::Passed => Ok(()),
            SignatureCheck::Pending(equation) => mismatch_unless(self.key.holds(&self.tables, &equation)),
        }
    }

    /// Starts a check for a batch, by hashing the message. [`Self::finish_checks`] finishes it.
    pub fn start_check(self, message: &[&[u8]], signature: &Signature) -> Result<SignatureCheck<K>, Failure> {
        if K::IS_HOOKED {
            return self.key.verify(message, signature).map(|()| SignatureCheck::Passed);
        }
        self.key.equation(message, signature).map(SignatureCheck::Pending)
    }

    /// Finishes the checks that [`Self::start_check`] started, and yields each record only if its signature holds.
    pub fn finish_checks<T>(
        self,
        records: impl Iterator<Item = Result<(T, SignatureCheck<K>), Failure>>,
    ) -> impl Iterator<Item = Result<T, Failure>> {
        batch::release_verified(self.key, self.tables, records).inspect(move |record| {
            if let (Ok(_), Some(held)) = (record, self.held) {
                held.set(held.get().saturating_add(1));
            }
        })
    }
}
