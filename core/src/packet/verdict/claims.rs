//! What stands in the way of each claim.

use super::checks::{T1_MATCHES, run_checks};
use super::gates::{Check, Gate, Gates};
use super::{derived::Derived, readiness::Rating};
use crate::packet::{base::ClaimId, reconcile::Reconciled};

named! {
    /// Whether a claim may be made.
    pub enum ClaimStatus {
        Allowed = "allowed",
        Blocked = "blocked",
        Forbidden = "forbidden",
    }
}

/// A claim with its status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// Its name in the artifact.
    pub id: &'static str,
    /// Whether the evidence allows it.
    pub status: ClaimStatus,
}

#[derive(Clone, Copy)]
pub enum Blocker {
    /// One of the reasons for which a readiness label is not higher, by its position.
    Reason(usize),
    /// What is wrong with the reconciliation, by its name.
    Unreconciled(&'static str),
    Failed(Check),
}

/// All that decides the claims.
pub struct Conclusions {
    pub gates: Gates,
    pub research: Rating,
    pub production: Rating,
    /// What is wrong with the reconciliation: its verdict, and that it rests on no request ids.
    unreconciled: [Option<&'static str>; 2],
}

impl Conclusions {
    pub fn of(found: &Derived) -> Self {
        let (research, production) = (Rating::of_research(found), Rating::of_production(found));
        let Derived { reconciliation, context, .. } = found;
        let unreconciled = [
            (reconciliation.verdict != Reconciled::Reconciled).then_some(reconciliation.verdict.name()),
            reconciliation.lacks_request_ids(context).then_some("request_identity_unproved"),
        ];
        Self { gates: run_checks(found), research, production, unreconciled }
    }

    /// In the order in which the artifact lists them.
    pub fn blockers(&self, claim: ClaimId) -> impl Iterator<Item = Blocker> {
        use Gate::{ExternalReview, Kill, Product, Science};
        let research_reasons = if self.research.is_research_grade() { 0 } else { self.research.reasons };
        let (reasons, gates): (_, &[Gate]) = match claim {
            ClaimId::InternalEfficiencyArtifact => (0, &[Product, Kill]),
            ClaimId::ExternalVerifiedSavings => (0, &Gate::ALL),
            ClaimId::ProviderReconciled | ClaimId::RealCorpusValidated => (0, &[Science]),
            ClaimId::ResearchGradeReadiness => (research_reasons, &[Product, Kill, Science]),
            ClaimId::ProductionReady => (self.production.reasons, &Gate::ALL),
            ClaimId::ExternalReviewComplete => (0, &[ExternalReview]),
            ClaimId::TradeableToken => (0, &[]),
        };
        // `provider_reconciled` asks for the reconciliation itself, and for just one check of its gate.
        let is_on_provider = claim == ClaimId::ProviderReconciled;
        let unreconciled = self.unreconciled.into_iter().flatten().filter(move |_| is_on_provider);
        let failed = gates.iter().flat_map(|&gate| self.gates.failed(gate));
        let failed = failed.filter(move |check| !is_on_provider || check.name == T1_MATCHES);
        let reasons = (0..reasons).map(Blocker::Reason);
        reasons.chain(unreconciled.map(Blocker::Unreconciled)).chain(failed.map(Blocker::Failed))
    }

    pub fn status(&self, claim: ClaimId) -> ClaimStatus {
        match self.blockers(claim).next() {
            _ if claim == ClaimId::TradeableToken => ClaimStatus::Forbidden,
            Some(_) => ClaimStatus::Blocked,
            None => ClaimStatus::Allowed,
        }
    }
}
