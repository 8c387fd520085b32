//! Prepares a key once enough records have named it, with tables that grow as more come.

use kryverify::signature::{Key, Prepared, Slot};
use std::sync::{Arc, Mutex};

/// Preparing costs about as much as checking this many records without tables.
const WORTH_PREPARING: usize = 8;

/// Bounds the memory whatever a key set holds. Further keys work without tables.
const MAX_KEYS: usize = 16;

type Shared<K> = Arc<Prepared<K, Vec<Slot<K>>>>;

/// The window size whose tables repay their cost on this many records. Wider ones gain little for their memory.
const fn window_bits(records: usize) -> usize {
    match records {
        0..256 => 4,
        256..2048 => 7,
        _ => 9,
    }
}

pub struct Tables<K: Key> {
    records: usize,
    keys: Mutex<Vec<TrackedKey<K>>>,
}

struct TrackedKey<K: Key> {
    key: K,
    uses: usize,
    window_bits: usize,
    prepared: Option<Shared<K>>,
}

impl<K: Key> Tables<K> {
    pub const fn new() -> Self {
        Self { records: 0, keys: Mutex::new(Vec::new()) }
    }

    /// Announces so many more records, under any keys.
    pub const fn expect(&mut self, records: usize) {
        self.records = self.records.saturating_add(records);
    }

    /// The prepared form of a key that is about to check so many records, if it has earned one.
    pub fn for_key(&self, key: K, records: usize) -> Option<Shared<K>> {
        let mut keys = self.keys.lock().ok()?;
        if keys.len() < MAX_KEYS && keys.iter().all(|tracked| tracked.key != key) {
            keys.push(TrackedKey { key, uses: 0, window_bits: 0, prepared: None });
        }
        let tracked = keys.iter_mut().find(|tracked| tracked.key == key)?;
        tracked.uses = tracked.uses.saturating_add(records);
        if tracked.uses >= WORTH_PREPARING && tracked.window_bits < window_bits(self.records) {
            tracked.window_bits = window_bits(self.records);
            tracked.prepared = Some(Arc::new(Prepared::with_window_bits(key, tracked.window_bits)));
        }
        tracked.prepared.clone()
    }
}
