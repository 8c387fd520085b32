//! All that a caller learns of a packet whose artifact is truthful.

use super::claims::{Claim, ClaimStatus, Conclusions};
use super::gates::{Gates, ShipScope};
use super::weakness::{Metered, Weaknesses};
use super::{derived::Derived, readiness::Readiness, unmatched::Unmatched};
use crate::packet::base::{ClaimId, Digest, RuleSet};
use crate::packet::files::Ignored;
use crate::packet::reconcile::{MatchingBasis, Reconciled};
use crate::packet::usage::{PromptCache, Savings};

/// What a packet's input files give. Nothing here is taken from the artifact on trust.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// How far the packet may be shared.
    pub ship_scope: ShipScope,
    /// Every check of the four gates.
    pub gates: Gates,
    /// What may be claimed, in the order of [`ClaimId::ALL`].
    pub claims: [Claim; ClaimId::ALL.len()],
    /// The savings that the usage log gives.
    pub savings: Savings,
    /// What the log says the providers' prompt caches saved, under rules that price that. Nothing confirms it.
    pub prompt_cache: Option<PromptCache>,
    /// The calls that a cheaper model served, and how much of them the provider confirms.
    pub metered: Metered,
    /// How the metered receipts compare with the provider's export.
    pub reconciliation: Reconciled,
    /// The share of the receipts that the provider's export confirms, if the two could be compared.
    pub independent_agreement: Option<f64>,
    /// What tied the receipts to their rows, if they were compared one by one.
    pub matching_basis: Option<MatchingBasis>,
    /// The receipts that then took no row, and why.
    pub unmatched: Unmatched,
    /// The readiness label that the packet would have if its claims were allowed. Only `claims` says if they are.
    pub readiness: Readiness,
    /// What no gate looks at, and a reviewer should.
    pub weaknesses: Weaknesses,
    /// Entries that an operating system left behind, which were not read.
    pub ignored: Ignored,
    /// The rules that the packet was held to. The producer chooses them, and the older grant more.
    pub rules: RuleSet,
    /// Whether the tool manifest is that of the revision whose rules these are.
    pub known_toolchain: bool,
    /// The hash that the checklist and the report refer to.
    pub artifact_hash: [u8; 32],
}

impl Figures {
    pub(crate) fn new(
        found: &Derived,
        concluded: &Conclusions,
        ignored: Ignored,
        known_toolchain: bool,
        hash: Digest,
    ) -> Self {
        let metered = Metered::new(found);
        Self {
            ship_scope: concluded.gates.ship_scope(),
            gates: concluded.gates.clone(),
            claims: ClaimId::ALL.map(|id| Claim { id: id.name(), status: concluded.status(id) }),
            savings: found.savings,
            prompt_cache: found.usage.prompt_cache.as_ref().map(|totals| totals.figures),
            metered,
            reconciliation: found.reconciliation.verdict,
            independent_agreement: found.reconciliation.agreement,
            matching_basis: found.reconciliation.basis(),
            unmatched: Unmatched::new(&found.reconciliation),
            readiness: concluded.production.label,
            weaknesses: Weaknesses::new(found, &metered),
            ignored,
            rules: found.context.rules.set,
            known_toolchain,
            artifact_hash: hash.0,
        }
    }

    /// Whether one claim may be made.
    pub fn claim(&self, id: ClaimId) -> ClaimStatus {
        self.claims.get(id as usize).map_or(ClaimStatus::Blocked, |claim| claim.status)
    }
}
