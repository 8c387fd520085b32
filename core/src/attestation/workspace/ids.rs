//! Receipt ids and promotions: the only memory that grows with the chain.
//!
//! Ids are needed twice, both times at the end: to show that none is repeated, and to find the receipt that a promotion
//! names. A producer's ids ascend, which shows the first as they pass, and most chains have no promotion. So records
//! are kept while there is room, and lacking some is a failure only if they turn out to be needed.
//!
//! If promotions need records that did not fit, the promotions alone are kept. Another pass can then add just their
//! *targets*, the receipts that they name.

use crate::attestation::fingerprint::Fingerprint;
use crate::attestation::options::HAS_SAVINGS;
use crate::invariant::OrEmpty;
use crate::sort::{move_to_front, sort_by};
use crate::{Failure, Reason};
use core::cmp::Ordering;
use zerocopy::little_endian::{F64, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Workspace for each receipt id and each promotion, to verify a chain that has promotions or unordered ids in one pass.
/// With [another pass](crate::attestation::Stream::rewind), a chain whose ids ascend takes twice this for each
/// promotion, and nothing for its other ids.
pub const WORKSPACE_PER_ID: usize = size_of::<IdRecord>();

/// The tiers that a record can tell apart.
pub(super) const MAX_TIERS: u32 = 1 << 24;

/// A receipt with its id, or a promotion with the id that it names.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(in crate::attestation) struct IdRecord {
    id: Fingerprint,
    /// The index of the link's tier among the totals, low byte first.
    tier: [u8; 3],
    position: U32,
    /// The receipt's KRY. NaN marks a promotion.
    kry: F64,
}

impl IdRecord {
    #[inline]
    pub fn receipt(id: Fingerprint, position: u32, tier: u32, kry: f64) -> Self {
        let [tier @ .., _] = tier.to_le_bytes();
        Self { id, tier, position: position.into(), kry: kry.into() }
    }

    #[inline]
    pub fn promotion(target: Fingerprint, position: u32, tier: u32) -> Self {
        Self::receipt(target, position, tier, f64::NAN)
    }

    fn is_receipt(&self) -> bool {
        !(HAS_SAVINGS && self.kry.get().is_nan())
    }

    const fn tier(&self) -> u32 {
        let [low, middle, high] = self.tier;
        u32::from_le_bytes([low, middle, high, 0])
    }
}

/// KRY that the promotion at `position` moves between two tiers.
pub(in crate::attestation) struct Transfer {
    pub position: u32,
    pub from_tier: u32,
    pub to_tier: u32,
    pub kry: f64,
}

/// What is known of the records, whether or not there was room for them.
///
/// Its methods take `room`, the part of the workspace that the text has not reached. The kept records lie at its end,
/// with the receipts in order and the latest first.
#[derive(Clone, Debug)]
pub(super) struct IdSummary {
    pub seen: usize,
    pub kept: usize,
    promotions: usize,
    /// The records up to the last promotion, among which are all that any promotion can name.
    through_last_promotion: usize,
    last_id: Option<Fingerprint>,
    has_unordered_id: bool,
    /// In a pass that seeks the targets, how many it has met. It starts with the promotions kept, in the order of the
    /// ids that they name.
    targets: Option<usize>,
}

/// So many records take the room that a producer's text may still grow into.
const WITHIN_REACH_OF_TEXT: usize = 64;

impl IdSummary {
    pub const EMPTY: Self = Self {
        seen: 0,
        kept: 0,
        promotions: 0,
        through_last_promotion: 0,
        last_id: None,
        has_unordered_id: false,
        targets: None,
    };

    pub const fn seeks_targets(&self) -> bool {
        HAS_SAVINGS && self.targets.is_some()
    }

    #[inline]
    pub fn add(&mut self, record: &IdRecord, room: &mut [IdRecord]) {
        if self.seeks_targets() {
            self.keep_if_target(record, room);
        } else if !record.is_receipt() {
            self.keep_promotion(record, room);
        } else if self.kept == self.seen {
            self.keep(record, room);
        }
        self.seen = self.seen.saturating_add(1);
        if record.is_receipt() {
            self.has_unordered_id |= self.last_id.is_some_and(|last| last >= record.id);
            self.last_id = Some(record.id);
        } else {
            self.through_last_promotion = self.seen;
        }
    }

    /// Does nothing if `room` is full.
    #[inline]
    fn keep(&mut self, record: &IdRecord, room: &mut [IdRecord]) {
        if let Some(slot) = room.iter_mut().nth_back(self.kept) {
            *slot = *record;
            self.kept += 1;
        }
    }

    fn keep_promotion(&mut self, record: &IdRecord, room: &mut [IdRecord]) {
        // Once a record is lost this pass cannot resolve the promotion, so receipts are of no more use.
        let is_any_lost = self.kept < self.seen || self.kept == room.len();
        if is_any_lost && self.kept > self.promotions {
            self.kept = self.shelter_promotions(room);
        }
        self.keep(record, room);
        if !is_any_lost && room.len() - self.kept < WITHIN_REACH_OF_TEXT {
            self.shelter_promotions(room);
        }
        self.promotions += 1;
    }

    /// Moves the kept promotions to the very end, which the text overwrites last. Returns how many there are.
    fn shelter_promotions(&self, room: &mut [IdRecord]) -> usize {
        self.kept - move_to_front(last(room, self.kept), IdRecord::is_receipt)
    }

    fn keep_if_target(&mut self, record: &IdRecord, room: &mut [IdRecord]) {
        let is_named = find(last(room, self.promotions.min(self.kept)), &record.id).is_some();
        let is_any_lost = self.kept < self.needed();
        match (record.is_receipt(), is_named) {
            (true, true) => {
                self.targets = self.targets.map(|targets| targets + 1);
                if !is_any_lost {
                    self.keep(record, room);
                }
            }
            // The workspace has lost the promotions, or the document has changed.
            (false, false) => self.kept = 0,
            _ => {}
        }
    }

    /// Prepares for a pass that seeks the targets. Returns false if such a pass could not give a verdict.
    pub fn seek_targets(&mut self, room: &mut [IdRecord]) -> bool {
        let promotions = self.promotions;
        let can_succeed = !self.seeks_targets()
            && !self.has_unordered_id
            && self.shelter_promotions(room) == promotions
            && promotions <= room.len() / 2;
        if can_succeed {
            sort_records(last(room, promotions), Order::Id);
            *self = Self { kept: promotions, promotions, targets: Some(0), ..Self::EMPTY };
        }
        can_succeed
    }

    /// How many records must be kept to give the verdict with no further pass.
    pub const fn needed_in_one_pass(&self) -> usize {
        if self.has_unordered_id { self.seen } else { self.through_last_promotion }
    }

    /// How many records, from the end of the room, this pass's verdict depends on.
    pub const fn needed(&self) -> usize {
        match self.targets {
            Some(targets) if HAS_SAVINGS => self.promotions + targets,
            _ => self.needed_in_one_pass(),
        }
    }

    /// `None` if some of the needed records were lost.
    pub fn table<'a>(&self, room: &'a mut [IdRecord]) -> Option<IdTable<'a>> {
        let needed = self.needed();
        (needed <= self.kept)
            .then(|| IdTable { records: last(room, needed), has_unordered_id: self.has_unordered_id })
    }
}

fn last(room: &mut [IdRecord], count: usize) -> &mut [IdRecord] {
    let start = room.len().saturating_sub(count);
    room.get_mut(start..).or_empty()
}

/// `records` are in the order of their ids.
fn find<'a>(records: &'a mut [IdRecord], id: &Fingerprint) -> Option<&'a mut IdRecord> {
    let at = records.binary_search_by(|record| record.id.cmp(id)).ok()?;
    records.get_mut(at)
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// By id, and equal ids by position.
    Id,
    Position,
}

/// One function for both orders, so that firmware holds one copy of the sort.
fn sort_records(records: &mut [IdRecord], order: Order) {
    sort_by(records, |left, right| {
        let by_id = if order == Order::Id { left.id.cmp(&right.id) } else { Ordering::Equal };
        by_id.then(left.position.cmp(&right.position)).is_lt()
    });
}

pub(in crate::attestation) struct IdTable<'a> {
    records: &'a mut [IdRecord],
    has_unordered_id: bool,
}

impl IdTable<'_> {
    /// Checks that no id is repeated. Then passes each promotion that takes effect to `apply`, in the chain's order.
    pub fn resolve(self, mut apply: impl FnMut(&Transfer)) -> Result<(), Failure> {
        self.records.reverse();
        let receipts = move_to_front(self.records, IdRecord::is_receipt);
        let (receipts, promotions) = self.records.split_at_mut(receipts);
        if self.has_unordered_id {
            sort_and_ensure_unique(receipts)?;
        }
        if !HAS_SAVINGS {
            return Ok(());
        }
        sort_records(promotions, Order::Position);
        for promotion in promotions {
            let Some(receipt) = find(receipts, &promotion.id) else { continue };
            if receipt.kry.get() > 0.0 && receipt.position < promotion.position {
                let (from_tier, to_tier, position) =
                    (receipt.tier(), promotion.tier(), promotion.position.get());
                // Taking the value leaves none, so a receipt is promoted only once.
                apply(&Transfer {
                    position,
                    from_tier,
                    to_tier,
                    kry: core::mem::take(&mut receipt.kry).get(),
                });
            }
        }
        Ok(())
    }
}

/// Names the first link that repeats an id.
fn sort_and_ensure_unique(receipts: &mut [IdRecord]) -> Result<(), Failure> {
    sort_records(receipts, Order::Id);
    let pairs = receipts.iter().zip(receipts.iter().skip(1));
    let repeats = pairs.filter(|(earlier, later)| earlier.id == later.id);
    match repeats.map(|(_, later)| later.position.get()).min() {
        Some(link) => Err(Failure { link: Some(link), ..Reason::DuplicateId.in_field("receipt_id") }),
        None => Ok(()),
    }
}
