//! The savings profile (KRY-SPEC section 3).

mod envelope;
mod link;
pub(super) mod magnitude;
#[path = "../workspace/names.rs"]
mod names;
mod seal;

use super::chain::Chain;
use super::field::{Fault, pick};
use super::ids::{Entry, Transfer};
use crate::Reason;
use crate::json::{Canonical, Sorted};
use magnitude::Multipliers;
use names::{Group, Names};
use seal::Seal;

pub(super) use link::{FIELDS, Receipt};
pub(super) use names::NODE_SIZE;
pub(super) use seal::{changes_what_was_sealed, digest_before_links};

/// What the caller allows in a savings chain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Policy {
    pub allow_legacy: bool,
    pub multipliers: Multipliers,
}

/// What the links so far add up to.
#[derive(Clone, Debug)]
pub(super) struct Ledger {
    policy: Policy,
    pub seal: Seal,
    names: Names,
    highest_version: u8,
    total: f64,
    legacy_links: u32,
    promotions: u32,
}

impl Ledger {
    /// Starts on the links, given the root members before them. Names are kept where the text now ends.
    pub fn new(policy: Policy, members: &Sorted) -> Self {
        let (seal, names) = (Seal::new(members), Names::new(members.text.len()));
        Self { policy, seal, names, highest_version: 0, total: 0.0, legacy_links: 0, promotions: 0 }
    }

    pub const fn keep_names_at(&mut self, start: usize) {
        self.names = Names::new(start);
    }

    /// Fails if a required member that sorts before the links is not among `members`. It is missing or it
    /// comes late, and either way, checking the links now would be wasted.
    pub fn ensure_early_members(members: &Sorted) -> Result<(), Fault> {
        let fields = pick(members, ["chain_head", "chain_valid", "event_type_counts"]);
        fields.iter().try_for_each(|field| field.required().map(drop))
    }

    /// Adds a checked link, whose own text has been discarded.
    #[inline]
    pub fn record(
        &mut self,
        receipt: &Receipt,
        chain: &mut Chain,
        text: &mut Canonical,
    ) -> Result<(), Reason> {
        self.total += receipt.minted;
        self.names.add(Group::Event, &receipt.event, 1.0, text)?;
        let tier = self.names.add(Group::Tier, &receipt.tier, receipt.minted, text)?;
        for (id, value) in [(receipt.id, Some(receipt.minted)), (receipt.promotes, None)] {
            if let Some(id) = id {
                chain.ids.add(&Entry { id, link: chain.links, tier, value }, text);
            }
        }
        Ok(())
    }

    pub fn promote(&mut self, transfer: &Transfer, text: &mut [u8]) {
        self.names.add_at(transfer.from, -transfer.value, text);
        self.names.add_at(transfer.to, transfer.value, text);
        self.promotions += 1;
    }
}
