//! The keys that a server trusts, which prepare themselves and can be replaced while other threads verify.

use crate::host::keys::HeapKeyCache;
use crate::signature::Key;
use alloc::{boxed::Box, sync::Arc};
use std::sync::{PoisonError, RwLock};

#[cfg(all(doctest, feature = "receipt"))]
#[doc = include_str!("../../../../docs/key-sets.md")]
struct Manual;

/// Trusted keys in some form `T`, and the tables that they have earned. Tables outlast a rotation.
#[derive(Debug)]
struct KeySet<K: Key, T> {
    trusted: RwLock<Arc<[T]>>,
    cache: Box<HeapKeyCache<K>>,
}

impl<K: Key, T> KeySet<K, T> {
    fn current(&self) -> Arc<[T]> {
        Arc::clone(&self.trusted.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn replace(&self, trusted: Arc<[T]>) {
        *self.trusted.write().unwrap_or_else(PoisonError::into_inner) = trusted;
    }
}

#[cfg(feature = "pdr")]
pub use notary::NotaryKeys;

#[cfg(feature = "pdr")]
mod notary {
    use super::*;
    use crate::signature::Ed25519Key;

    /// The keys of a notary. Make one, share it among threads, and verify with [`Self::verifier`].
    ///
    /// ```
    /// use kryverify::host::{self, NotaryKeys};
    ///
    /// let keys = NotaryKeys::new(host::decode_keys(include_bytes!("../../../../examples/records/notary.key"))?);
    /// let record = keys.verifier().verify(include_bytes!("../../../../examples/records/pdr.txt"))?;
    /// assert_eq!(record.fields().payment_type().name(), Some("X402_BASE"));
    /// # Ok::<(), host::Error>(())
    /// ```
    #[derive(Debug)]
    pub struct NotaryKeys(KeySet<Ed25519Key, Ed25519Key>);

    impl NotaryKeys {
        /// Trusts these keys.
        pub fn new(keys: impl IntoIterator<Item = Ed25519Key>) -> Self {
            Self(KeySet { trusted: RwLock::new(keys.into_iter().collect()), cache: Box::default() })
        }

        /// Trusts these keys and no others, in every call that starts after this one returns.
        pub fn rotate(&self, keys: impl IntoIterator<Item = Ed25519Key>) {
            self.0.replace(keys.into_iter().collect());
        }

        /// The tables that the keys have earned.
        pub fn cache(&self) -> &HeapKeyCache<Ed25519Key> {
            &self.0.cache
        }

        pub(in crate::host) fn current(&self) -> Arc<[Ed25519Key]> {
            self.0.current()
        }
    }
}

#[cfg(any(feature = "receipt", feature = "webhook"))]
pub use issuer::IssuerKeys;

#[cfg(any(feature = "receipt", feature = "webhook"))]
mod issuer {
    use super::*;
    use crate::Failure;
    use crate::host::zeroed;
    use crate::receipt::Jwks;
    use crate::signature::Es256Key;

    /// The JWKS of an issuer of receipts and webhooks. Make one, share it among threads, and verify with
    /// `verifier` or `verify_webhook`.
    ///
    /// ```
    /// use kryverify::host::{self, IssuerKeys};
    ///
    /// let keys = IssuerKeys::new(include_bytes!("../../../../examples/records/jwks.json"))?;
    /// let receipt = keys.verifier("https://ckrets.ai").verify(include_bytes!("../../../../examples/records/receipt.txt"))?;
    /// assert!(receipt.claims().get("typ").is_some_and(|event| event.is_str("reveal")));
    /// # Ok::<(), host::Error>(())
    /// ```
    #[derive(Debug)]
    pub struct IssuerKeys(KeySet<Es256Key, u8>);

    fn indexed(jwks: &[u8]) -> Result<Arc<[u8]>, Failure> {
        let mut index: alloc::vec::Vec<u8> = zeroed(Jwks::index_size(jwks.len()))?;
        let len = Jwks::write_index(jwks, &mut index)?;
        index.truncate(len);
        Ok(index.into())
    }

    impl IssuerKeys {
        /// Trusts the keys of this JWKS.
        pub fn new(jwks: &[u8]) -> Result<Self, Failure> {
            Ok(Self(KeySet { trusted: RwLock::new(indexed(jwks)?), cache: Box::default() }))
        }

        /// Trusts the keys of this JWKS and no others, in every call that starts after this one returns. If it is
        /// malformed, nothing changes.
        pub fn rotate(&self, jwks: &[u8]) -> Result<(), Failure> {
            indexed(jwks).map(|index| self.0.replace(index))
        }

        /// The tables that the keys have earned.
        pub fn cache(&self) -> &HeapKeyCache<Es256Key> {
            &self.0.cache
        }

        pub(in crate::host) fn with_current<T>(
            &self,
            work: impl FnOnce(&Jwks<'_>) -> T,
        ) -> Result<T, Failure> {
            Ok(work(&Jwks::from_index(&self.0.current())?))
        }
    }
}
