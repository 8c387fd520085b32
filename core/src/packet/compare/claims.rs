//! The eight claims: what blocks each, and where the artifact holds its evidence.

use super::derivation::Findings;
use super::directory::ARTIFACT;
use super::expected::{Checked, Expected, Text, list, object};
use super::gates::{Check, Gate, Gates, T1_MATCHES};
use super::reconciliation::Reconciled;
use super::saved::Saved;
use super::text::{Digest, Printed};
use super::{Fault, Workspace};
use Source::{Binding, Failed, ProductionReasons, Reconciliation, ResearchReasons};
use core::fmt::Display;

const INTERNAL_CLAIM: &str = "internal_efficiency_artifact";
pub(super) const EXTERNAL_CLAIM: &str = "external_verified_savings";
pub(super) const TRADEABLE_TOKEN: &str = "tradeable_token";
pub(super) const MANIFEST_SCHEMA: &str = "kry_claim_evidence_manifest/v1";
pub(super) const VERIFY_COMMAND: &str =
    "python3 scripts/kry_verified_artifact.py --verify-artifact artifact.json";

named! {
    /// Whether a claim may be made.
    pub enum ClaimStatus {
        Allowed = "allowed",
        Blocked = "blocked",
        Forbidden = "forbidden",
    }
}

/// Something that a seller might say of a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// Its name in the artifact.
    pub id: &'static str,
    /// Whether the evidence allows it.
    pub status: ClaimStatus,
}

/// Where a claim's blockers come from.
#[derive(Clone, Copy)]
enum Source {
    Failed(Gate),
    Reconciliation,
    Binding,
    ResearchReasons,
    ProductionReasons,
}

const P: Source = Failed(Gate::Product);
const S: Source = Failed(Gate::Science);
const R: Source = Failed(Gate::ExternalReview);
const K: Source = Failed(Gate::Kill);

/// An entry's id, and the pointers that it stands for with spaces between them.
type Evidence = (&'static str, &'static str);

const PRODUCT_GATE: Evidence = ("product_gate", "/gates/product /savings_report /attestation_verification");
const SCIENCE_GATE: Evidence = (
    "science_gate",
    "/gates/science /research_assessment /provider_export_manifest /corpus_manifest /t1_manifest_attestation_binding",
);
const REVIEW_GATE: Evidence = ("external_review_gate", "/gates/external_review /review_evidence");
const KILL_GATE: Evidence = ("kill_gate", "/gates/kill");
const RECONCILE: &str = "/research_assessment/reconcile";
const PRODUCTION: &str = "/production_readiness_if_claimed";

pub(super) struct Definition {
    pub id: &'static str,
    statement: &'static str,
    blockers: &'static [Source],
    pub evidence: &'static [Evidence],
}

pub(super) const DEFINITIONS: [Definition; 8] = [
    Definition {
        id: INTERNAL_CLAIM,
        statement: "The packet may be used as an internal efficiency artifact.",
        blockers: &[P, K],
        evidence: &[PRODUCT_GATE, KILL_GATE],
    },
    Definition {
        id: EXTERNAL_CLAIM,
        statement: "The packet may be described as an external verified-savings candidate.",
        blockers: &[P, S, R, K],
        evidence: &[
            PRODUCT_GATE,
            SCIENCE_GATE,
            REVIEW_GATE,
            (
                "legal_review.external_claim_allowed",
                "/review_evidence/legal_review/summary/external_claim_allowed",
            ),
            KILL_GATE,
        ],
    },
    Definition {
        id: "provider_reconciled",
        statement: "Provider-metered T1 receipts reconcile against a non-vacuous provider export.",
        blockers: &[Reconciliation, Binding],
        evidence: &[
            ("research_assessment.reconcile", RECONCILE),
            ("t1_manifest", "/inputs/t1_manifest /t1_manifest_attestation_binding"),
        ],
    },
    Definition {
        id: "real_corpus_validated",
        statement: "The usage corpus is real, non-synthetic, and provenance-bound.",
        blockers: &[S],
        evidence: &[
            ("corpus_manifest", "/corpus_manifest /inputs/corpus_manifest"),
            ("provider_export_manifest", "/provider_export_manifest /inputs/provider_export_manifest"),
            ("validation_plan", "/validation_plan"),
        ],
    },
    Definition {
        id: "research_grade_readiness",
        statement: "The packet reaches research-grade readiness or better.",
        blockers: &[ResearchReasons, P, K, S],
        evidence: &[
            (
                "research_assessment.independent_agreement",
                "/research_assessment/independent_agreement /research_assessment/bar",
            ),
            ("readiness_label", PRODUCTION),
        ],
    },
    Definition {
        id: "production_ready",
        statement: "The packet reaches production-ready readiness.",
        blockers: &[ProductionReasons, P, S, R, K],
        evidence: &[("production_readiness_if_claimed", PRODUCTION), SCIENCE_GATE, REVIEW_GATE, PRODUCT_GATE],
    },
    Definition {
        id: "external_review_complete",
        statement: "Outside review, buyer feedback, and legal review are complete and bound to this packet.",
        blockers: &[R],
        evidence: &[
            ("outside_review_evidence", "/review_evidence/outside_review"),
            ("buyer_feedback_evidence", "/review_evidence/buyer_feedback"),
            ("legal_review_evidence", "/review_evidence/legal_review"),
            REVIEW_GATE,
        ],
    },
    Definition {
        id: TRADEABLE_TOKEN,
        statement: "KRY may be marketed as a tradeable or transferable token.",
        blockers: &[],
        evidence: &[
            (
                "legal_review.tradeable_token_disclaimed",
                "/review_evidence/legal_review/summary/tradeable_token_disclaimed",
            ),
            ("project_scope", "/claim_register"),
        ],
    },
];

pub(super) fn is_id(text: &str) -> bool {
    DEFINITIONS.iter().any(|claim| claim.id == text)
}

/// A failed check as a list of blockers names it.
pub(super) fn blocker_name(check: Check) -> impl Display {
    Printed(move |f| write!(f, "{}:{}", check.gate.name(), check.name))
}

#[derive(Clone, Copy)]
enum Blocker<'a> {
    Check(Check),
    Reconciliation(Reconciled),
    /// The wording is free, so it must only repeat this entry of a saved list of reasons.
    Reason(Saved<'a>, usize),
}

impl Expected for Blocker<'_> {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked {
        match *self {
            Self::Check(check) => Text(blocker_name(check)).check(saved, workspace),
            Self::Reconciliation(verdict) => {
                Text(format_args!("provider_reconciliation:{}", verdict.name())).check(saved, workspace)
            }
            Self::Reason(reasons, index) => reasons
                .elements()
                .nth(index)
                .ok_or_else(|| reasons.lacks(index))?
                .value
                .check(saved, workspace),
        }
    }
}

impl Blocker<'_> {
    /// Where the artifact shows it, given the position of the claim that it blocks.
    fn pointer(self, claim: usize) -> impl Display {
        Printed(move |f| match self {
            Self::Check(check) => write!(f, "/gates/{}", check.gate.name()),
            Self::Reconciliation(_) => f.write_str(RECONCILE),
            Self::Reason(..) => write!(f, "/claim_register/claims/{claim}/blockers"),
        })
    }
}

/// All that decides the claims.
pub(super) struct Register<'a> {
    gates: &'a Gates,
    verdict: Reconciled,
    /// The saved lists of reasons, and how many of each block a claim.
    research_reasons: (Saved<'a>, usize),
    production_reasons: (Saved<'a>, usize),
}

impl<'a> Register<'a> {
    pub fn new(found: &Findings, gates: &'a Gates, artifact: Saved<'a>) -> Result<Self, Fault> {
        let research = found.research();
        let research_reasons = if research.is_research_grade() { 0 } else { research.reasons };
        Ok(Self {
            gates,
            verdict: found.reconciliation.verdict,
            research_reasons: (artifact.nested(&["research_assessment", "reasons"])?, research_reasons),
            production_reasons: (
                artifact.nested(&["production_readiness_if_claimed", "reasons"])?,
                found.production().reasons,
            ),
        })
    }

    fn blockers(&self, claim: &Definition) -> impl Iterator<Item = Blocker<'a>> {
        claim.blockers.iter().flat_map(move |&source| {
            let (gate, reasons) = match source {
                Failed(gate) => (Some(gate), None),
                Binding => (Some(Gate::Science), None),
                Reconciliation => (None, None),
                ResearchReasons => (None, Some(self.research_reasons)),
                ProductionReasons => (None, Some(self.production_reasons)),
            };
            let failed = gate.into_iter().flat_map(|gate| self.gates.failed(gate));
            let checks = failed.filter(move |check| !matches!(source, Binding) || check.name == T1_MATCHES);
            let is_unreconciled = matches!(source, Reconciliation) && self.verdict != Reconciled::Reconciled;
            let reasons =
                reasons.into_iter().flat_map(|(list, len)| (0..len).map(move |at| Blocker::Reason(list, at)));
            checks
                .map(Blocker::Check)
                .chain(is_unreconciled.then_some(Blocker::Reconciliation(self.verdict)))
                .chain(reasons)
        })
    }

    pub fn count_blockers(&self, claim: &Definition) -> usize {
        self.blockers(claim).count()
    }

    pub fn status(&self, claim: &Definition) -> ClaimStatus {
        match self.blockers(claim).next() {
            _ if claim.id == TRADEABLE_TOKEN => ClaimStatus::Forbidden,
            Some(_) => ClaimStatus::Blocked,
            None => ClaimStatus::Allowed,
        }
    }

    pub fn claims(&self) -> [Claim; 8] {
        DEFINITIONS.each_ref().map(|claim| Claim { id: claim.id, status: self.status(claim) })
    }

    pub fn expected_allowed(&self) -> impl Expected {
        let [internal, external, ..] = self.claims().map(|claim| claim.status == ClaimStatus::Allowed);
        object! { ..[(INTERNAL_CLAIM, internal), (EXTERNAL_CLAIM, external)] }
    }

    pub fn expected_register(&self) -> impl Expected {
        let entry = move |claim: &'static Definition| {
            object! {
                "id": claim.id,
                "statement": claim.statement,
                "evidence": list(|| claim.evidence.iter().map(|(id, _)| id)),
                "blockers": list(|| self.blockers(claim)),
                "status": self.status(claim).name(),
            }
        };
        object! { "schema": "kry_claim_register/v1", "claims": list(|| DEFINITIONS.each_ref().map(entry)) }
    }

    pub fn expected_manifest(&self, hash: &Digest) -> impl Expected {
        let evidence = |&(id, pointers): &Evidence| object! { "id": id, "artifact_fields": list(|| pointers.split(' ')) };
        let entry = move |(index, claim): (usize, &'static Definition)| {
            let blocker = move |blocker: Blocker<'a>| {
                object! { "id": blocker, "artifact_fields": list(|| [Text(blocker.pointer(index))]) }
            };
            object! {
                "id": claim.id,
                "statement": claim.statement,
                "claim_register_ref": Text(format_args!("/claim_register/claims/{index}")),
                "evidence": list(|| claim.evidence.iter().map(evidence)),
                "blockers": list(|| self.blockers(claim).map(blocker)),
                "status": self.status(claim).name(),
            }
        };
        object! {
            "schema": MANIFEST_SCHEMA,
            "artifact": expected_reference(hash),
            "verify_command": VERIFY_COMMAND,
            "ship_scope": self.gates.ship_scope().name(),
            "claims": list(|| DEFINITIONS.iter().enumerate().map(entry)),
        }
    }
}

/// How the claim-evidence manifest and the checklist refer to the artifact.
pub(super) fn expected_reference(hash: &Digest) -> impl Expected {
    object! { "path": ARTIFACT, "artifact_hash": hash }
}
