//! Tables that keys earn by being used, in memory that threads share.
//!
//! A cache decides how soon a verdict comes, and never what it is: each call brings the keys that it trusts, and a
//! table is used only for the key whose point it starts with. `policy` says who gets what, and `shelf` holds one table.

pub(super) mod policy;
mod shelf;
#[cfg(feature = "pdr")]
mod signer;

pub use policy::BUDGET as KEY_CACHE_BUDGET;
pub use shelf::TableMemory;

use super::arithmetic::tables::{Tables, Windows};
use super::prepared::WithTables;
use super::verifier::{Key, Scheme, Sealed, Signature, Verifier};
use crate::Failure;
use crate::invariant::OrEmpty;
use core::marker::PhantomData;
use core::sync::atomic::AtomicU32;
use policy::{MAX_SHELVES, Size, Usage};
use shelf::{FREE, Shelf};
use spin::mutex::SpinMutex;

/// What a cache must know of a kind of key.
pub trait Cacheable: Scheme {
    /// The sizes of its tables, the largest first.
    const SIZES: [Size; 3];

    /// Four bytes of the key that vary.
    fn sample(&self) -> [u8; 4];
}

/// Prepares keys by itself, once valid signatures have earned that, within [`KEY_CACHE_BUDGET`]. Threads share one by
/// reference, and never wait for each other. A program with a heap wants `host::NotaryKeys` or `host::IssuerKeys`.
pub struct KeyCache<K, M> {
    /// For each size, the smallest first: the generator's shelf, then those of keys.
    shelves: heapless::Vec<Shelf<M>, MAX_SHELVES>,
    usage: Usage,
    /// Held while a table is filled, so that two threads never fill one each for the same key.
    filling: SpinMutex<()>,
    /// The tag of the key under which a signature held last.
    latest: AtomicU32,
    key: PhantomData<K>,
}

/// The shelves of one size.
struct Rack<'a, M> {
    size: Size,
    windows: Windows,
    of_generator: &'a Shelf<M>,
    of_keys: &'a [Shelf<M>],
}

fn tag_of(key: &impl Cacheable) -> u32 {
    u32::from_le_bytes(key.sample()).max(FREE + 1)
}

impl<K: Key + Cacheable, M: TableMemory<K>> KeyCache<K, M> {
    /// An empty cache. `memory` is asked for each shelf's, with the slots that it may one day need, the smallest first.
    pub fn new(mut memory: impl FnMut(usize) -> M) -> Self {
        let mut shelves = heapless::Vec::new();
        for size in K::SIZES.iter().rev() {
            let slots = Windows::new::<K>(size.window_bits).table_len();
            (0..=size.shelves).for_each(|_| _ = shelves.push(Shelf::new(memory(slots), slots)));
        }
        Self {
            shelves,
            usage: Usage::new(),
            filling: SpinMutex::new(()),
            latest: AtomicU32::new(FREE),
            key: PhantomData,
        }
    }

    /// `key` as a verifier that uses this cache, and earns tables in it.
    pub const fn verifier<'a>(&'a self, key: &'a K) -> Cached<'a, K, M> {
        Cached { cache: self, key }
    }

    /// The window size of the table that `key` has now, if it has one.
    pub fn window_bits(&self, key: &K) -> Option<usize> {
        self.racks()
            .find(|rack| rack.shelves_of(tag_of(key)).next().is_some())
            .map(|rack| rack.size.window_bits)
    }

    /// The bytes of all tables that have been filled.
    pub fn memory_used(&self) -> usize {
        let used = |rack: Rack<M>| {
            let filled =
                rack.of_keys.iter().chain([rack.of_generator]).filter_map(|shelf| shelf.read(rack.windows));
            filled.map(|table| size_of_val(table.as_ref())).sum::<usize>()
        };
        self.racks().map(used).sum()
    }

    /// The largest first.
    fn racks(&self) -> impl Iterator<Item = Rack<'_, M>> {
        let mut shelves = self.shelves.as_slice();
        K::SIZES.into_iter().filter_map(move |size| {
            let these = shelves.split_off(shelves.len().checked_sub(size.shelves + 1)?..).or_empty();
            let (of_generator, of_keys) = these.split_first()?;
            Some(Rack { size, windows: Windows::new::<K>(size.window_bits), of_generator, of_keys })
        })
    }

    /// Runs `work` on the largest tables that `key` has. `None` if it has none.
    fn with_tables<T>(&self, key: &K, work: impl FnOnce(Tables<'_, K>) -> T) -> Option<T> {
        let (windows, of_generator, of_key) = self.racks().find_map(|rack| {
            let mut tables = rack.shelves_of(tag_of(key)).filter_map(|shelf| shelf.read(rack.windows));
            let of_key = tables
                .find(|table| table.as_ref().first().is_some_and(|first| key.is_key_point(&first.0)))?;
            Some((rack.windows, rack.of_generator.read(rack.windows)?, of_key))
        })?;
        Some(work(Tables { windows, of_generator: (*of_generator).as_ref(), of_key: (*of_key).as_ref() }))
    }

    /// Runs a batch under the tables that `key` has, and counts the signatures that hold in it. `None` if it has none.
    #[cfg(feature = "std")]
    #[cfg_attr(not(feature = "default"), allow(dead_code, reason = "webhooks have no batches"))]
    pub(crate) fn with_batch<T>(&self, key: &K, batch: impl FnOnce(WithTables<'_, K>) -> T) -> Option<T> {
        let held = core::cell::Cell::new(0);
        let outcome = self.with_tables(key, |tables| batch(WithTables { key, tables, held: Some(&held) }))?;
        self.credit(key, held.get());
        Some(outcome)
    }

    /// Counts signatures that held under `key`, and gives it the largest table that it has earned.
    fn credit(&self, key: &K, signatures: u32) {
        if signatures == 0 || K::IS_HOOKED {
            return;
        }
        let tag = tag_of(key);
        self.latest.store(tag, core::sync::atomic::Ordering::Relaxed);
        let uses = self.usage.add(tag, signatures);
        let Some(_filling) = self.filling.try_lock() else { return };
        let larger = self.racks().take_while(|rack| rack.shelves_of(tag).next().is_none());
        let has_grown = larger
            .filter(|rack| rack.size.admits(uses, 0))
            .any(|rack| self.shelve(&rack, key, uses).is_some());
        if has_grown {
            self.racks().flat_map(|rack| rack.shelves_of(tag)).skip(1).for_each(Shelf::release);
        }
    }

    /// Fills a table for `key` on the least used shelf of `rack`, if the policy allows it.
    fn shelve(&self, rack: &Rack<M>, key: &K, uses: u32) -> Option<()> {
        let uses_of = |shelf: &Shelf<M>| (shelf.tag() != FREE).then(|| self.usage.of(shelf.tag()));
        let shelf = rack.of_keys.iter().filter(|shelf| shelf.has_room).min_by_key(|shelf| uses_of(shelf))?;
        if !rack.size.admits(uses, uses_of(shelf).unwrap_or(0)) {
            return None;
        }
        let [generator, point] = key.bases();
        if rack.of_generator.tag() == FREE {
            rack.of_generator.fill(FREE + 1, rack.windows, generator)?;
        }
        shelf.fill(tag_of(key), rack.windows, point)
    }
}

impl<'a, M> Rack<'a, M> {
    fn shelves_of(&self, tag: u32) -> impl Iterator<Item = &'a Shelf<M>> + use<'a, M> {
        self.of_keys.iter().filter(move |shelf| shelf.tag() == tag)
    }
}

impl<K, M> core::fmt::Debug for KeyCache<K, M> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("KeyCache").finish_non_exhaustive()
    }
}

/// A key that uses a [`KeyCache`]. It goes wherever a plain key does.
#[derive(Debug)]
pub struct Cached<'a, K, M> {
    cache: &'a KeyCache<K, M>,
    key: &'a K,
}

impl<K, M> Sealed for Cached<'_, K, M> {}

impl<K: Key + Cacheable, M: TableMemory<K>> Verifier<K> for Cached<'_, K, M> {
    fn key(&self) -> &K {
        self.key
    }

    fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure> {
        let Self { cache, key } = *self;
        let by_tables = cache
            .with_tables(key, |tables| WithTables { key, tables, held: None }.verify(message, signature));
        by_tables.unwrap_or_else(|| key.verify(message, signature)).inspect(|()| cache.credit(key, 1))
    }
}

#[cfg(feature = "ed25519")]
impl Cacheable for super::Ed25519Key {
    const SIZES: [Size; 3] = policy::ED25519;

    fn sample(&self) -> [u8; 4] {
        self.as_bytes().first_chunk().copied().or_empty()
    }
}

#[cfg(feature = "es256")]
impl Cacheable for super::Es256Key {
    const SIZES: [Size; 3] = policy::ES256;

    fn sample(&self) -> [u8; 4] {
        self.xy()[0].last_chunk().copied().or_empty()
    }
}
