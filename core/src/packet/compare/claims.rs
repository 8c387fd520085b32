//! The claims as the artifact reports them: their fixed wording, and where it holds the evidence for each.

use super::expected::{Expected, Rule, list, object, text};
use crate::packet::base::ClaimId::{self, *};
use crate::packet::base::{ARTIFACT, Digest, Printed};
use crate::packet::verdict::{Blocker, ClaimStatus, Conclusions};

pub const MANIFEST_SCHEMA: &str = "kry_claim_evidence_manifest/v1";
pub const VERIFY_COMMAND: &str = "python3 scripts/kry_verified_artifact.py --verify-artifact artifact.json";

#[rustfmt::skip]
const fn statement(claim: ClaimId) -> &'static str {
    match claim {
        InternalEfficiencyArtifact => "The packet may be used as an internal efficiency artifact.",
        ExternalVerifiedSavings => "The packet may be described as an external verified-savings candidate.",
        ProviderReconciled => "Provider-metered T1 receipts reconcile against a non-vacuous provider export.",
        RealCorpusValidated => "The usage corpus is real, non-synthetic, and provenance-bound.",
        ResearchGradeReadiness => "The packet reaches research-grade readiness or better.",
        ProductionReady => "The packet reaches production-ready readiness.",
        ExternalReviewComplete => "Outside review, buyer feedback, and legal review are complete and bound to this packet.",
        TradeableToken => "KRY may be marketed as a tradeable or transferable token.",
    }
}

/// An entry's id, and the JSON pointers that it stands for with spaces between them.
type Evidence = (&'static str, &'static str);

const PRODUCT_GATE: Evidence = ("product_gate", "/gates/product /savings_report /attestation_verification");
const SCIENCE_GATE: Evidence = (
    "science_gate",
    "/gates/science /research_assessment /provider_export_manifest /corpus_manifest /t1_manifest_attestation_binding",
);
const REVIEW_GATE: Evidence = ("external_review_gate", "/gates/external_review /review_evidence");
const KILL_GATE: Evidence = ("kill_gate", "/gates/kill");
const CLAIM_ALLOWED: Evidence =
    ("legal_review.external_claim_allowed", "/review_evidence/legal_review/summary/external_claim_allowed");
const RECONCILE: Evidence = ("research_assessment.reconcile", "/research_assessment/reconcile");
const T1: Evidence = ("t1_manifest", "/inputs/t1_manifest /t1_manifest_attestation_binding");
const CORPUS: Evidence = ("corpus_manifest", "/corpus_manifest /inputs/corpus_manifest");
const PROVIDER: Evidence =
    ("provider_export_manifest", "/provider_export_manifest /inputs/provider_export_manifest");
const PLAN: Evidence = ("validation_plan", "/validation_plan");
const AGREEMENT: Evidence = (
    "research_assessment.independent_agreement",
    "/research_assessment/independent_agreement /research_assessment/bar",
);
const LABEL: Evidence = ("readiness_label", "/production_readiness_if_claimed");
const PRODUCTION: Evidence = ("production_readiness_if_claimed", "/production_readiness_if_claimed");
const OUTSIDE: Evidence = ("outside_review_evidence", "/review_evidence/outside_review");
const BUYER: Evidence = ("buyer_feedback_evidence", "/review_evidence/buyer_feedback");
const LEGAL: Evidence = ("legal_review_evidence", "/review_evidence/legal_review");
const DISCLAIMED: Evidence = (
    "legal_review.tradeable_token_disclaimed",
    "/review_evidence/legal_review/summary/tradeable_token_disclaimed",
);
const PROJECT_SCOPE: Evidence = ("project_scope", "/claim_register");

pub const fn evidence(claim: ClaimId) -> &'static [Evidence] {
    match claim {
        InternalEfficiencyArtifact => &[PRODUCT_GATE, KILL_GATE],
        ExternalVerifiedSavings => &[PRODUCT_GATE, SCIENCE_GATE, REVIEW_GATE, CLAIM_ALLOWED, KILL_GATE],
        ProviderReconciled => &[RECONCILE, T1],
        RealCorpusValidated => &[CORPUS, PROVIDER, PLAN],
        ResearchGradeReadiness => &[AGREEMENT, LABEL],
        ProductionReady => &[PRODUCTION, SCIENCE_GATE, REVIEW_GATE, PRODUCT_GATE],
        ExternalReviewComplete => &[OUTSIDE, BUYER, LEGAL, REVIEW_GATE],
        TradeableToken => &[DISCLAIMED, PROJECT_SCOPE],
    }
}

fn blocker_id(blocker: Blocker, claim: ClaimId) -> impl Expected {
    Rule(move |stated, workspace| match blocker {
        Blocker::Failed(check) => text(check.blocker_name()).check(stated, workspace),
        Blocker::Unreconciled(it) => {
            text(format_args!("provider_reconciliation:{it}")).check(stated, workspace)
        }
        // A reason's wording is free, so the blocker must only repeat what the artifact has under that rating.
        Blocker::Reason(index) => {
            let rating = if claim == ProductionReady { PRODUCTION.0 } else { "research_assessment" };
            let reasons = stated.at(&[rating, "reasons"])?;
            reasons.elements().nth(index).ok_or_else(|| reasons.lacks(index))?.value.check(stated, workspace)
        }
    })
}

fn blocker_entry(blocker: Blocker, claim: ClaimId) -> impl Expected {
    let pointer = Printed(move |f| match blocker {
        Blocker::Failed(check) => write!(f, "/gates/{}", check.gate),
        Blocker::Unreconciled(_) => f.write_str(RECONCILE.1),
        Blocker::Reason(_) => write!(f, "/claim_register/claims/{}/blockers", claim as usize),
    });
    object! { "id": blocker_id(blocker, claim), "artifact_fields": list(|| [text(&pointer)]) }
}

pub fn allowed(concluded: &Conclusions) -> impl Expected {
    let entry = |claim: ClaimId| (claim.name(), concluded.status(claim) == ClaimStatus::Allowed);
    object! { ..[InternalEfficiencyArtifact, ExternalVerifiedSavings].map(entry) }
}

pub fn register(concluded: &Conclusions) -> impl Expected {
    let entry = move |claim: ClaimId| {
        object! {
            "id": claim.name(),
            "statement": statement(claim),
            "evidence": list(|| evidence(claim).iter().map(|(id, _)| id)),
            "blockers": list(|| concluded.blockers(claim).map(|blocker| blocker_id(blocker, claim))),
            "status": concluded.status(claim).name(),
        }
    };
    object! { "schema": "kry_claim_register/v1", "claims": list(|| ClaimId::ALL.map(entry)) }
}

pub fn manifest(concluded: &Conclusions, hash: Digest) -> impl Expected {
    let fields =
        |&(id, pointers): &Evidence| object! { "id": id, "artifact_fields": list(|| pointers.split(' ')) };
    let entry = move |claim: ClaimId| {
        object! {
            "id": claim.name(),
            "statement": statement(claim),
            "claim_register_ref": text(format_args!("/claim_register/claims/{}", claim as usize)),
            "evidence": list(|| evidence(claim).iter().map(fields)),
            "blockers": list(|| concluded.blockers(claim).map(|blocker| blocker_entry(blocker, claim))),
            "status": concluded.status(claim).name(),
        }
    };
    object! {
        "schema": MANIFEST_SCHEMA,
        "artifact": artifact_reference(hash),
        "verify_command": VERIFY_COMMAND,
        "ship_scope": concluded.gates.ship_scope().name(),
        "claims": list(|| ClaimId::ALL.map(entry)),
    }
}

/// How the claim-evidence manifest and the checklist refer to the artifact.
pub fn artifact_reference(hash: Digest) -> impl Expected {
    object! { "path": ARTIFACT, "artifact_hash": hash }
}
