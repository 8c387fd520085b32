//! Keys that own their tables.

use crate::signature::{self, Key, Prepared, Slot, Windows};
use alloc::{vec, vec::Vec};

/// A prepared key whose tables are on the heap. It is `Send` and `Sync`, so an `Arc` can share it among threads.
pub type PreparedKey<K> = Prepared<K, Vec<Slot<K>>>;

/// A cache whose tables are on the heap, where they take memory only once they are filled.
#[cfg(feature = "std")]
pub type HeapKeyCache<K> = signature::KeyCache<K, Vec<Slot<K>>>;

#[cfg(feature = "std")]
impl<K: Key + signature::Cacheable> Default for HeapKeyCache<K> {
    fn default() -> Self {
        Self::new(|_| Vec::new())
    }
}

impl<K: Key> PreparedKey<K> {
    /// As `key.prepare(window_bits)`, for code that is generic over the key.
    pub fn with_window_bits(key: K, window_bits: usize) -> Self {
        let windows = Windows::clamped::<K>(window_bits);
        Self::fill(key, windows, vec![Slot::default(); windows.slots()])
    }
}

#[cfg(feature = "ed25519")]
impl signature::Ed25519Key {
    /// This key with tables, for checking many signatures. `window_bits` is clamped to 4 to 12, and each bit nearly
    /// doubles the memory: 4 takes 160 KiB, 8 takes 1.3 MiB, and 10, a good choice for a server, 4.1 MiB.
    #[must_use]
    pub fn prepare(self, window_bits: usize) -> PreparedKey<Self> {
        Prepared::with_window_bits(self, window_bits)
    }
}

#[cfg(feature = "es256")]
impl signature::Es256Key {
    /// This key with tables, for checking many signatures. `window_bits` is clamped to 4 to 12, and each bit nearly
    /// doubles the memory: 4 takes 65 KiB, 8 takes 528 KiB, and 11, a good choice for a server, 3 MiB.
    #[must_use]
    pub fn prepare(self, window_bits: usize) -> PreparedKey<Self> {
        Prepared::with_window_bits(self, window_bits)
    }
}
