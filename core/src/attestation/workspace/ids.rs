//! Receipt ids and promotions: the only memory that grows with the chain.
//!
//! The table grows down from the end of the workspace and gives way to the text that grows up from its start.
//! Losing entries matters only if a promotion or an id out of order turns out to need them.

use super::key::Key;
use crate::json::Canonical;
use crate::sort::sort_by;
use crate::{Failure, Reason};

pub(super) const ENTRY_SIZE: usize = 40;

/// The tiers that an entry can tell apart.
pub(super) const MAX_TIERS: u32 = 1 << 24;

type Packed = [u8; ENTRY_SIZE];

/// A receipt's id, or the id that a promotion supersedes.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub id: Key,
    pub link: u32,
    /// The tier's place among the names.
    pub tier: u32,
    /// The receipt's KRY. `None` marks a promotion.
    pub value: Option<f64>,
}

impl Entry {
    #[inline]
    fn pack(&self) -> Packed {
        let mut packed = [0; ENTRY_SIZE];
        let [id @ .., t0, t1, t2, l0, l1, l2, l3, v0, v1, v2, v3, v4, v5, v6, v7] = &mut packed;
        *id = self.id;
        [*t0, *t1, *t2, _] = self.tier.to_le_bytes();
        [*l0, *l1, *l2, *l3] = self.link.to_le_bytes();
        [*v0, *v1, *v2, *v3, *v4, *v5, *v6, *v7] = self.value.unwrap_or(f64::NAN).to_le_bytes();
        packed
    }

    #[inline]
    fn unpack(packed: &Packed) -> Self {
        let [id @ .., t0, t1, t2, l0, l1, l2, l3, v0, v1, v2, v3, v4, v5, v6, v7] = *packed;
        Self {
            id,
            tier: u32::from_le_bytes([t0, t1, t2, 0]),
            link: u32::from_le_bytes([l0, l1, l2, l3]),
            value: Some(f64::from_le_bytes([v0, v1, v2, v3, v4, v5, v6, v7])).filter(|value| !value.is_nan()),
        }
    }
}

#[inline]
fn id_of(packed: &Packed) -> &[u8] {
    let [id @ .., _, _, _, _, _, _, _, _, _, _, _, _, _, _, _] = packed;
    id
}

/// KRY that a promotion moves between two tiers.
pub(super) struct Transfer {
    pub from: u32,
    pub to: u32,
    pub value: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Ids {
    /// The entries offered.
    count: usize,
    /// The first so many of them are in the table.
    kept: usize,
    /// The entries up to the last promotion, among which are all that it can name.
    through_last_promotion: usize,
    last_id: Option<Key>,
    ascending: bool,
}

impl Ids {
    pub const fn new() -> Self {
        Self { count: 0, kept: 0, through_last_promotion: 0, last_id: None, ascending: true }
    }

    /// Bytes that all entries so far take.
    pub const fn size(&self) -> usize {
        self.count.saturating_mul(ENTRY_SIZE)
    }

    /// Forgets the entries that text has overwritten, and returns how many fit.
    #[inline]
    fn give_way(&mut self, workspace_len: usize, text_peak: usize) -> usize {
        let capacity = workspace_len.saturating_sub(text_peak) / ENTRY_SIZE;
        self.kept = self.kept.min(capacity);
        capacity
    }

    /// Moves the table to the end of a workspace that has grown from `old_len`.
    pub fn relocate(&mut self, text: &mut Canonical, old_len: usize) {
        self.give_way(old_len, text.cursor.peak());
        let size = self.kept * ENTRY_SIZE;
        text.buffer.copy_within(old_len - size..old_len, text.buffer.len() - size);
    }

    #[inline]
    pub fn add(&mut self, entry: &Entry, text: &mut Canonical) {
        if self.give_way(text.buffer.len(), text.cursor.peak()) > self.kept
            && self.kept == self.count
            && let Some(slot) = text.buffer.as_rchunks_mut().1.iter_mut().nth_back(self.kept)
        {
            *slot = entry.pack();
            self.kept += 1;
        }
        self.count = self.count.saturating_add(1);
        if entry.value.is_some() {
            self.ascending &= self.last_id.is_none_or(|last| last < entry.id);
            self.last_id = Some(entry.id);
        } else {
            self.through_last_promotion = self.count;
        }
    }

    /// Checks that no id is repeated, then passes each promotion that takes effect to `apply`, in link order,
    /// along with the text part of the workspace. The table is used up.
    pub fn settle(
        &mut self,
        text: &mut Canonical,
        mut apply: impl FnMut(Transfer, &mut [u8]),
    ) -> Result<(), Failure> {
        let needed = if self.ascending { self.through_last_promotion } else { self.count };
        self.give_way(text.buffer.len(), text.cursor.peak());
        if needed > self.kept {
            let table = needed.saturating_mul(ENTRY_SIZE);
            return Err(Failure::needs_workspace(table.saturating_add(text.cursor.peak())));
        }
        let table_start = text.buffer.len() - needed * ENTRY_SIZE;
        let (names, table) = text.buffer.split_at_mut_checked(table_start).ok_or(Reason::BadState)?;
        let (receipts, promotions) = separate(table.as_chunks_mut().0);
        if !self.ascending {
            ensure_unique(receipts)?;
        }
        for promotion in promotions.iter().map(Entry::unpack) {
            let found = receipts.binary_search_by(|receipt| id_of(receipt).cmp(&promotion.id));
            let Some(packed) = found.ok().and_then(|at| receipts.get_mut(at)) else { continue };
            let receipt = Entry::unpack(packed);
            if let Some(value) = receipt.value.filter(|&value| value > 0.0 && receipt.link < promotion.link) {
                apply(Transfer { from: receipt.tier, to: promotion.tier, value }, names);
                // A receipt is promoted once.
                *packed = Entry { value: Some(0.0), ..receipt }.pack();
            }
        }
        Ok(())
    }
}

/// Splits the table into receipts and promotions, each in link order.
fn separate(table: &mut [Packed]) -> (&mut [Packed], &mut [Packed]) {
    table.reverse();
    let mut receipts = 0;
    for at in 0..table.len() {
        if table.get(at).is_some_and(|packed| Entry::unpack(packed).value.is_some()) {
            table.swap(receipts, at);
            receipts += 1;
        }
    }
    let (receipts, promotions) = table.split_at_mut(receipts);
    sort_by(promotions, |left, right| Entry::unpack(left).link < Entry::unpack(right).link);
    (receipts, promotions)
}

/// Sorts receipts by id, and names the first link that repeats one.
fn ensure_unique(receipts: &mut [Packed]) -> Result<(), Failure> {
    sort_by(receipts, |left, right| {
        let by_link = || Entry::unpack(left).link.cmp(&Entry::unpack(right).link);
        id_of(left).cmp(id_of(right)).then_with(by_link).is_lt()
    });
    let pairs = receipts.iter().zip(receipts.iter().skip(1));
    let repeats = pairs.filter(|(earlier, later)| id_of(earlier) == id_of(later));
    match repeats.map(|(_, later)| Entry::unpack(later).link).min() {
        Some(link) => Err(Failure { link: Some(link), ..Reason::DuplicateId.in_field("receipt_id") }),
        None => Ok(()),
    }
}
