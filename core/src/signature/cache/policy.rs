//! Which keys get tables, and how large: the one policy behind the key sets of every language.
//!
//! Tables come in three sizes, and a cache has a fixed number of shelves for each. A key earns a size by the valid
//! signatures that were lately checked under it. If every shelf is taken, it must be far more used than the least used
//! key there, which it then replaces. So keys that are used alike do not keep pushing each other out.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The most memory that one cache's tables take.
pub const BUDGET: usize = 32 << 20;

/// One size of table.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub window_bits: usize,
    /// How many keys can have one. The generator's table is one more.
    pub shelves: usize,
    /// The uses after which filling one has about cost what going without it did.
    pub earned_at: u32,
}

/// The largest first. A point takes 160 bytes.
#[cfg(feature = "ed25519")]
pub const ED25519: [Size; 3] = [
    Size { window_bits: 11, shelves: 3, earned_at: 2048 },
    Size { window_bits: 8, shelves: 12, earned_at: 64 },
    Size { window_bits: 5, shelves: 64, earned_at: 4 },
];

/// The largest first. A point takes 64 bytes.
#[cfg(feature = "es256")]
pub const ES256: [Size; 3] = [
    Size { window_bits: 11, shelves: 4, earned_at: 2048 },
    Size { window_bits: 8, shelves: 48, earned_at: 48 },
    Size { window_bits: 4, shelves: 256, earned_at: 2 },
];

/// All the shelves of the curve that has the most, with those of the generator.
pub const MAX_SHELVES: usize = 311;

impl Size {
    /// Whether a key with so many uses gets a shelf, whose present key has `present_uses`, or 0 if it is free.
    pub const fn admits(&self, uses: u32, present_uses: u32) -> bool {
        uses >= self.earned_at.saturating_add(present_uses.saturating_mul(2))
    }
}

/// After so many uses of all keys together, every count is halved, so that a key which has gone quiet loses its place.
const HALF_LIFE: u32 = 1 << 15;

const COUNTERS: usize = 4096;

/// How much each key has been used of late. Two keys may share a counter, which only makes both seem more used.
pub struct Usage {
    counts: [AtomicU32; COUNTERS],
    total: AtomicU32,
}

impl Usage {
    pub const fn new() -> Self {
        Self { counts: [const { AtomicU32::new(0) }; COUNTERS], total: AtomicU32::new(0) }
    }

    /// The uses of the key with this tag.
    pub fn of(&self, tag: u32) -> u32 {
        self.counter(tag).load(Relaxed)
    }

    /// Counts valid signatures, and returns the key's uses. A count that another thread adds while they are halved may be lost.
    pub fn add(&self, tag: u32, signatures: u32) -> u32 {
        let before = self.total.fetch_add(signatures, Relaxed);
        if before % HALF_LIFE + signatures >= HALF_LIFE {
            self.counts.iter().for_each(|count| count.store(count.load(Relaxed) / 2, Relaxed));
        }
        self.counter(tag).fetch_add(signatures, Relaxed).saturating_add(signatures)
    }

    fn counter(&self, tag: u32) -> &AtomicU32 {
        self.counts.get(tag as usize % COUNTERS).unwrap_or(&self.total)
    }
}
