//! All that a caller learns of a packet whose artifact is truthful.

use super::claims::{Claim, ClaimStatus, Conclusions};
use super::gates::{Gates, ShipScope};
use super::weakness::{Metered, Weaknesses};
use super::{derived::Derived, readiness::Readiness};
use crate::packet::base::{ClaimId, Digest};
use crate::packet::files::{Ignored, RuleSet};
use crate::packet::{reconcile::Reconciled, usage::Savings};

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
    /// The calls behind the `provider_metered` savings, and how much of them the provider confirms.
    pub metered: Metered,
    /// How the metered receipts compare with the provider's export.
    pub reconciliation: Reconciled,
    /// The share of the receipts that the provider's export confirms, if the two could be compared.
    pub independent_agreement: Option<f64>,
    /// The readiness label that the packet would have if its claims were allowed. Only `claims` says if they are.
    pub readiness: Readiness,
    /// What no gate looks at, and a reviewer should.
    pub weaknesses: Weaknesses,
    /// Entries that an operating system left behind, which were not read.
    pub ignored: Ignored,
    /// The rules that the packet was held to.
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
            metered,
            reconciliation: found.reconciliation.verdict,
            independent_agreement: found.reconciliation.agreement,
            readiness: concluded.production.label,
            weaknesses: Weaknesses::new(found, &metered),
            ignored,
            rules: found.context.rules,
            known_toolchain,
            artifact_hash: hash.0,
        }
    }

    /// Whether one claim may be made.
    pub fn claim(&self, id: ClaimId) -> ClaimStatus {
        self.claims.get(id as usize).map_or(ClaimStatus::Blocked, |claim| claim.status)
    }
}
