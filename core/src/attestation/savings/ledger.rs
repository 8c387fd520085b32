//! What the links of a savings chain add up to.

use super::seal::Seal;
use super::whole_floats::WholeFloats;
use crate::Reason;
use crate::attestation::fingerprint::Fingerprint;
use crate::attestation::preimage::HexHash;
use crate::attestation::workspace::{Group, IdRecord, Sum, Total, Transfer, Workspace};
use crate::json::Sorted;

/// The totals by tier and by event type are in the workspace, since there can be any number of those.
#[derive(Clone, Debug)]
pub(in crate::attestation) struct Ledger {
    pub(super) allows_legacy: bool,
    pub(super) seal: Seal,
    pub(super) whole_floats: WholeFloats,
    pub(super) highest_version: u8,
    pub(super) total: Sum,
    pub(super) legacy_links: u32,
    pub(super) promotions: u32,
    pub has_unbound_event_types: bool,
    /// The tier or event type whose declared total is wrong, for the host layer to name.
    pub name_at_fault: Option<Fingerprint>,
}

/// What is left of a checked link once its text is gone.
pub(in crate::attestation) struct Receipt {
    pub(super) event: Fingerprint,
    pub(super) tier: Fingerprint,
    pub(super) minted: f64,
    /// Whether the anchor covers the link.
    pub(super) is_covered: bool,
    /// The id, if the chain binds one.
    pub(super) id: Option<Fingerprint>,
    /// The id of the receipt whose value this link would move to its own tier.
    pub(super) promotes: Option<Fingerprint>,
}

impl Ledger {
    /// Starts on the links, given the root members that sort before them.
    pub fn new(allows_legacy: bool, root: &Sorted) -> Self {
        Self {
            allows_legacy,
            seal: Seal::new(root),
            whole_floats: WholeFloats::NoneSeen,
            highest_version: 0,
            total: Sum::default(),
            legacy_links: 0,
            promotions: 0,
            has_unbound_event_types: false,
            name_at_fault: None,
        }
    }

    /// The `attestation_hash` that the links so far and these root members give.
    pub fn seal(&self, root: &Sorted) -> HexHash {
        self.seal.finish(root)
    }

    /// Adds the link at `position`.
    #[inline]
    pub fn record(
        &mut self,
        receipt: &Receipt,
        position: u32,
        workspace: &mut Workspace,
    ) -> Result<(), Reason> {
        self.total.add(receipt.minted, receipt.is_covered);
        workspace.add_to_total(Group::Event, &receipt.event, 1.0, receipt.is_covered)?;
        let tier = workspace.add_to_total(Group::Tier, &receipt.tier, receipt.minted, receipt.is_covered)?;
        if let Some(id) = receipt.id {
            workspace.add_id(&IdRecord::receipt(id, position, tier, receipt.minted));
        }
        if let Some(target) = receipt.promotes {
            workspace.add_id(&IdRecord::promotion(target, position, tier));
        }
        Ok(())
    }

    /// Applies a promotion (KRY-SPEC 3.7). It counts at the anchor only if the anchor covers the promoting link.
    pub fn promote(&mut self, transfer: &Transfer, covered_links: u32, totals: &mut [Total]) {
        for (tier, kry) in [(transfer.from_tier, -transfer.kry), (transfer.to_tier, transfer.kry)] {
            if let Some(total) = totals.get_mut(tier as usize) {
                total.sum.add(kry, transfer.position < covered_links);
            }
        }
        self.promotions += 1;
    }
}
