//! Receipt ids and promotions: the only memory that grows with the chain.
//!
//! Ids are needed twice, both times at the end: to show that none is repeated, and to find the receipt that a promotion
//! names. A producer's ids ascend, which shows the first as they pass, and most chains have no promotion. So records
//! are kept while there is room, and lacking some is a failure only if they turn out to be needed.

use crate::attestation::fingerprint::Fingerprint;
use crate::sort::{move_to_front, sort_by};
use crate::{Failure, Reason};
use zerocopy::little_endian::{F64, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Workspace for each receipt id and each promotion, in a chain that has promotions or unordered ids.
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
        !self.kry.get().is_nan()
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
#[derive(Clone, Debug)]
pub(super) struct IdSummary {
    pub seen: usize,
    /// The first so many records are in the workspace.
    pub kept: usize,
    /// The records up to the last promotion, among which are all that any promotion can name.
    through_last_promotion: usize,
    last_id: Option<Fingerprint>,
    ids_ascend: bool,
}

impl IdSummary {
    pub const EMPTY: Self =
        Self { seen: 0, kept: 0, through_last_promotion: 0, last_id: None, ids_ascend: true };

    #[inline]
    pub fn see(&mut self, record: &IdRecord) {
        self.seen = self.seen.saturating_add(1);
        if record.is_receipt() {
            self.ids_ascend &= self.last_id.is_none_or(|last| last < record.id);
            self.last_id = Some(record.id);
        } else {
            self.through_last_promotion = self.seen;
        }
    }

    /// How many records, from the first, the verdict depends on.
    pub const fn needed(&self) -> usize {
        if self.ids_ascend { self.through_last_promotion } else { self.seen }
    }

    /// `records` are the needed ones as they lie in the workspace, the latest first.
    pub const fn table<'a>(&self, records: &'a mut [IdRecord]) -> IdTable<'a> {
        IdTable { records, ids_ascend: self.ids_ascend }
    }
}

pub(in crate::attestation) struct IdTable<'a> {
    records: &'a mut [IdRecord],
    ids_ascend: bool,
}

impl IdTable<'_> {
    /// Checks that no id is repeated. Then passes each promotion that takes effect to `apply`, in the chain's order.
    pub fn resolve(self, mut apply: impl FnMut(&Transfer)) -> Result<(), Failure> {
        self.records.reverse();
        let receipts = move_to_front(self.records, IdRecord::is_receipt);
        let (receipts, promotions) = self.records.split_at_mut(receipts);
        if !self.ids_ascend {
            sort_and_ensure_unique(receipts)?;
        }
        sort_by(promotions, |left, right| left.position < right.position);
        for promotion in promotions {
            let found = receipts.binary_search_by(|receipt| receipt.id.cmp(&promotion.id));
            let Some(receipt) = found.ok().and_then(|at| receipts.get_mut(at)) else { continue };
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
    sort_by(receipts, |left, right| (&left.id, left.position) < (&right.id, right.position));
    let pairs = receipts.iter().zip(receipts.iter().skip(1));
    let repeats = pairs.filter(|(earlier, later)| earlier.id == later.id);
    match repeats.map(|(_, later)| later.position.get()).min() {
        Some(link) => Err(Failure { link: Some(link), ..Reason::DuplicateId.in_field("receipt_id") }),
        None => Ok(()),
    }
}
