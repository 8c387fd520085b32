//! The place of one table in a cache. Nobody waits for a shelf: whoever finds it busy does without.

use crate::signature::Slot;
use crate::signature::arithmetic::{curve::Curve, tables::Windows};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spin::{RwLock, RwLockReadGuard};

/// Where a [`KeyCache`](super::KeyCache) keeps one table. With the feature `alloc`, a `Vec` is one.
///
/// **Slots that anything else changes can make a forged signature verify.**
pub trait TableMemory<K: Curve>: AsRef<[Slot<K>]> {
    /// Whether there can ever be room for `len` slots.
    fn can_hold(&self, len: usize) -> bool;

    /// Exactly `len` slots with any contents, which `as_ref` gives from then on. `None` if there is no room.
    fn make_room(&mut self, len: usize) -> Option<&mut [Slot<K>]>;
}

#[cfg(feature = "alloc")]
impl<K: Curve> TableMemory<K> for alloc::vec::Vec<Slot<K>> {
    fn can_hold(&self, _: usize) -> bool {
        true
    }

    fn make_room(&mut self, len: usize) -> Option<&mut [Slot<K>]> {
        self.try_reserve_exact(len.saturating_sub(self.len())).ok()?;
        self.resize(len, Slot::default());
        Some(self)
    }
}

/// No key has this tag.
pub const FREE: u32 = 0;

pub struct Shelf<M> {
    /// A few bits of the key, to find its shelf quickly. Only the table itself tells whose it is.
    tag: AtomicU32,
    /// False if the cache's memory ran out before this shelf. It then stays free.
    pub has_room: bool,
    table: RwLock<M>,
}

impl<M> Shelf<M> {
    pub fn new<K: Curve>(memory: M, slots: usize) -> Self
    where
        M: TableMemory<K>,
    {
        Self { tag: AtomicU32::new(FREE), has_room: memory.can_hold(slots), table: RwLock::new(memory) }
    }

    pub fn tag(&self) -> u32 {
        self.tag.load(Relaxed)
    }

    /// Lets another key have the shelf.
    pub fn release(&self) {
        self.tag.store(FREE, Relaxed);
    }

    /// The table, unless it is being written or never was. It stays as it is for as long as it is held.
    pub fn read<K: Curve>(&self, windows: Windows) -> Option<RwLockReadGuard<'_, M>>
    where
        M: TableMemory<K>,
    {
        self.table.try_read().filter(|table| table.as_ref().len() == windows.table_len())
    }

    /// Replaces the table with that of `base`. While someone reads the old one, this only keeps new readers away.
    pub fn fill<K: Curve>(&self, tag: u32, windows: Windows, base: K::TablePoint) -> Option<()>
    where
        M: TableMemory<K>,
    {
        self.release();
        let mut table = self.table.try_write()?;
        windows.fill_table(base, table.make_room(windows.table_len())?);
        self.tag.store(tag, Relaxed);
        Some(())
    }
}
