//! Dividing the workspace into its parts.

use super::ids::{IdRecord, IdSummary, IdTable, MAX_TIERS, WORKSPACE_PER_ID};
use super::totals::{Group, Search, Total, Totals};
use crate::Reason;
use crate::attestation::fingerprint::Fingerprint;
use crate::json::{Canonical, Cursor, MAX_EXPANSION, Sorted};
use crate::sort::sort_by;
use zerocopy::little_endian::F64;
use zerocopy::{FromBytes, IntoBytes};

/// Workspace for a chain of any length as its producer writes it, if it has no promotions.
pub const MIN_WORKSPACE: usize = 3072;

/// The most that a link leaves behind: an id, a promotion, a tier and an event type.
pub(in crate::attestation) const MAX_KEPT_PER_LINK: usize = 2 * WORKSPACE_PER_ID + 2 * size_of::<Total>();

/// Workspace for a document of this length, with room to spare for any that a producer writes.
///
/// A document that needs more, say for one huge link, gets [`workspace_needed`](crate::Failure::workspace_needed).
pub const fn workspace_size(document_len: usize) -> usize {
    // A producer's link is never under 200 bytes, so a quarter of the document holds the ids.
    4 * MIN_WORKSPACE + document_len / 4
}

/// The caller's multipliers in ascending order, or none if the published ones apply.
pub(in crate::attestation) type Multipliers = [F64];

/// Where each part lies. This is all that a stream remembers of its workspace between calls.
#[derive(Clone, Debug)]
pub(in crate::attestation) struct Layout {
    multipliers: usize,
    /// The length of all that follows the multipliers, as it was on the last call.
    len: usize,
    cursor: Cursor,
    totals_start: usize,
    totals: u32,
    ids: IdSummary,
}

impl Layout {
    pub const EMPTY: Self = Self {
        multipliers: 0,
        len: 0,
        cursor: Cursor::START,
        totals_start: 0,
        totals: 0,
        ids: IdSummary::EMPTY,
    };

    /// Copies the multipliers in. If they do not fit, the workspace counts as full.
    pub fn new(multipliers: &[f64], bytes: &mut [u8]) -> Self {
        let mut cursor = Cursor::FULL_BUFFER;
        if let Ok((stored, _)) = Multipliers::mut_from_prefix_with_elems(bytes, multipliers.len()) {
            stored.iter_mut().zip(multipliers).for_each(|(stored, &multiplier)| stored.set(multiplier));
            sort_by(stored, |left, right| left.get() < right.get());
            cursor = Cursor::START;
        }
        let len = Canonical::usable_len(bytes.len().saturating_sub(size_of_val(multipliers)));
        Self { multipliers: multipliers.len(), len, cursor, ..Self::EMPTY }
    }

    /// Forgets all but the multipliers, and any promotions whose targets the next pass seeks.
    pub const fn clear(&mut self) {
        (self.cursor, self.totals) = (Cursor::START, 0);
        if !self.ids.seeks_targets() {
            self.ids = IdSummary::EMPTY;
        }
    }

    pub const fn multipliers_size(&self) -> usize {
        self.multipliers * size_of::<F64>()
    }

    /// A size with which no input can run short in the next `chunk_len` bytes, or 0 if it has run short already.
    pub fn size_wanted(&self, chunk_len: usize) -> usize {
        if self.cursor.is_full() {
            return 0;
        }
        // A link that leaves something behind is over 100 bytes long, so two bytes for each of its own cover that.
        let for_chunk = chunk_len.saturating_mul(MAX_EXPANSION + 2);
        // Closing an object takes twice its size again, to sort its members and then to copy them.
        let for_text = self.cursor.len().saturating_mul(3).max(self.cursor.peak());
        let for_ids = self.ids.seen.saturating_mul(WORKSPACE_PER_ID);
        let fixed = MIN_WORKSPACE + self.multipliers_size();
        let size = for_chunk.saturating_add(for_text).saturating_add(for_ids).saturating_add(fixed);
        // Each enlargement moves the ids. Rounding up, by at most an eighth, keeps the enlargements few.
        let step = 1 << (size.ilog2() - 3);
        size.checked_next_multiple_of(step).unwrap_or(usize::MAX)
    }
}

/// The workspace for the length of one call.
pub(in crate::attestation) struct Workspace<'a> {
    pub multipliers: &'a Multipliers,
    pub text: Canonical<'a>,
    layout: &'a mut Layout,
}

impl<'a> Workspace<'a> {
    /// If the caller has enlarged the workspace since the last call, moves the ids to its new end.
    pub fn open(layout: &'a mut Layout, bytes: &'a mut [u8]) -> Result<Self, Reason> {
        let (multipliers, rest) =
            Multipliers::mut_from_prefix_with_elems(bytes, layout.multipliers).unwrap_or_default();
        let mut workspace = Self { multipliers, text: Canonical::resume(layout.cursor, rest), layout };
        let (old_len, new_len) = (workspace.layout.len, workspace.text.buffer.len());
        let lost_multipliers =
            workspace.multipliers.len() < workspace.layout.multipliers && !workspace.is_full();
        if new_len < old_len || lost_multipliers {
            return Err(Reason::WorkspaceShrank);
        }
        if new_len > old_len {
            workspace.forget_overwritten_ids();
            let size = workspace.layout.ids.kept * WORKSPACE_PER_ID;
            workspace.text.buffer.copy_within(old_len - size..old_len, new_len - size);
            workspace.layout.len = new_len;
        }
        Ok(workspace)
    }

    /// Remembers where the text ends, for the next call.
    pub const fn close(self) {
        self.layout.cursor = self.text.cursor;
    }

    /// Whether some text did not fit. Nothing more is written then, and the verdict is NOT_CHECKED.
    pub const fn is_full(&self) -> bool {
        self.text.cursor.is_full()
    }

    /// The totals will stand where the text now ends.
    pub const fn begin_totals(&mut self) {
        self.layout.totals_start = self.text.cursor.len();
    }

    /// Adds to the total of a name, and returns its index. No link may be open, since a new total ends the text.
    #[inline]
    pub fn add_to_total(
        &mut self,
        group: Group,
        name: &Fingerprint,
        amount: f64,
        is_covered: bool,
    ) -> Result<u32, Reason> {
        let index = match Totals(self.totals_mut()).search(group, name) {
            Search::Found(index) => index,
            Search::Absent { parent, side } => self.add_total(Total::new(group, *name), parent, side)?,
        };
        self.totals_mut()
            .get_mut(index as usize)
            .ok_or(Reason::WorkspaceTooSmall)?
            .sum
            .add(amount, is_covered);
        Ok(index)
    }

    fn add_total(&mut self, total: Total, parent: u32, side: bool) -> Result<u32, Reason> {
        let index = self.layout.totals;
        if index == MAX_TIERS {
            return Err(Reason::InputTooLarge);
        }
        if let Some(parent) = self.totals_mut().get_mut(parent as usize) {
            parent.adopt(side, index);
        }
        self.text.push(total.as_bytes());
        self.layout.totals += 1;
        Ok(index)
    }

    #[inline]
    fn totals_mut(&mut self) -> &mut [Total] {
        self.layout.totals_in(self.text.buffer)
    }

    /// Returns how many records fit beside the most text that there has been.
    #[inline]
    fn forget_overwritten_ids(&mut self) -> usize {
        let capacity = self.layout.len.saturating_sub(self.text.cursor.peak()) / WORKSPACE_PER_ID;
        self.layout.ids.kept = self.layout.ids.kept.min(capacity);
        capacity
    }

    /// What is known of the ids, the room that they have, and the totals.
    #[inline]
    fn ids(&mut self) -> (&mut IdSummary, &mut [IdRecord], &mut [Total]) {
        let capacity = self.forget_overwritten_ids();
        let (text, room) =
            <[IdRecord]>::mut_from_suffix_with_elems(self.text.buffer, capacity).unwrap_or_default();
        let totals = self.layout.totals_in(text);
        (&mut self.layout.ids, room, totals)
    }

    #[inline]
    pub fn add_id(&mut self, record: &IdRecord) {
        let (ids, room, _) = self.ids();
        ids.add(record, room);
    }

    /// The ids that the verdict depends on, beside the totals that promotions change. `None` if some were lost.
    pub fn ids_and_totals(&mut self) -> Option<(IdTable<'_>, &mut [Total])> {
        let (ids, room, totals) = self.ids();
        Some((ids.table(room)?, totals))
    }

    /// Whether this pass keeps only the promotions' targets.
    pub const fn seeks_targets(&self) -> bool {
        self.layout.ids.seeks_targets()
    }

    /// Makes the next pass keep only those. Returns false if even that could not give a verdict.
    pub fn seek_targets(&mut self) -> bool {
        let (ids, room, _) = self.ids();
        ids.seek_targets(room)
    }

    /// The size in which the ids would have fitted beside this text in one pass.
    pub fn size_for_ids(&self) -> usize {
        let ids = self.layout.ids.needed_in_one_pass().saturating_mul(WORKSPACE_PER_ID);
        ids.saturating_add(self.text.cursor.peak()).saturating_add(self.layout.multipliers_size())
    }

    /// The root members so far in sorted order, and the totals. `None` if the workspace is full.
    pub fn root(&mut self) -> Option<(Sorted<'_>, Totals<'_>)> {
        let root = self.text.members()?;
        let from_totals = root.text.get(self.layout.totals_start..)?;
        let (totals, _) =
            <[Total]>::ref_from_prefix_with_elems(from_totals, self.layout.totals as usize).ok()?;
        Some((root, Totals(totals)))
    }
}

impl Layout {
    /// None if the latest total did not fit.
    #[inline]
    fn totals_in<'b>(&self, text: &'b mut [u8]) -> &'b mut [Total] {
        let from_totals = text.get_mut(self.totals_start..).unwrap_or_default();
        <[Total]>::mut_from_prefix_with_elems(from_totals, self.totals as usize)
            .map_or(&mut [], |(totals, _)| totals)
    }
}
