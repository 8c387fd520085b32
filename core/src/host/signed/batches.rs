//! Checking many records under a key that earns its tables on the way.

use crate::host::keys::HeapKeyCache;
use crate::signature::{Cacheable, Key, WithTables};
use alloc::vec::Vec;

/// Records that are checked before the key's tables may grow again.
const TOGETHER: usize = 128;

/// The outcome of each record, in order: `alone` while the key has no tables, and `together` once it has.
pub(super) fn under_key<K: Key + Cacheable, Record, Outcome>(
    cache: &HeapKeyCache<K>,
    key: &K,
    records: &[Record],
    mut alone: impl FnMut(&Record) -> Outcome,
    mut together: impl FnMut(&[Record], WithTables<'_, K>, &mut Vec<Outcome>),
) -> Vec<Outcome> {
    let mut outcomes = Vec::with_capacity(records.len());
    while let Some(batch @ [first, ..]) =
        records.get(outcomes.len()..).and_then(|rest| rest.chunks(TOGETHER).next())
    {
        if cache.with_batch(key, |tables| together(batch, tables, &mut outcomes)).is_none() {
            outcomes.push(alone(first));
        }
    }
    outcomes
}
