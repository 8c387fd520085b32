//! The scope and the claims that follow from an artifact's gates.

use super::written::elements;
use serde_json::{Value, json};

/// The id, the statement, the evidence, and a letter for each source of blockers.
const CLAIMS: [[&str; 4]; 8] = [
    [
        "internal_efficiency_artifact",
        "The packet may be used as an internal efficiency artifact.",
        "product_gate kill_gate",
        "PK",
    ],
    [
        "external_verified_savings",
        "The packet may be described as an external verified-savings candidate.",
        "product_gate science_gate external_review_gate legal_review.external_claim_allowed kill_gate",
        "PSRK",
    ],
    [
        "provider_reconciled",
        "Provider-metered T1 receipts reconcile against a non-vacuous provider export.",
        "research_assessment.reconcile t1_manifest",
        "vib",
    ],
    [
        "real_corpus_validated",
        "The usage corpus is real, non-synthetic, and provenance-bound.",
        "corpus_manifest provider_export_manifest validation_plan",
        "S",
    ],
    [
        "research_grade_readiness",
        "The packet reaches research-grade readiness or better.",
        "research_assessment.independent_agreement readiness_label",
        "rPKS",
    ],
    [
        "production_ready",
        "The packet reaches production-ready readiness.",
        "production_readiness_if_claimed science_gate external_review_gate product_gate",
        "pPSRK",
    ],
    [
        "external_review_complete",
        "Outside review, buyer feedback, and legal review are complete and bound to this packet.",
        "outside_review_evidence buyer_feedback_evidence legal_review_evidence external_review_gate",
        "R",
    ],
    [
        "tradeable_token",
        "KRY may be marketed as a tradeable or transferable token.",
        "legal_review.tradeable_token_disclaimed project_scope",
        "",
    ],
];

fn blockers(artifact: &Value, sources: &str) -> Vec<String> {
    let listed = |list: &Value, prefix: &str| -> Vec<String> {
        elements(list).iter().map(|name| format!("{prefix}{}", name.as_str().unwrap())).collect()
    };
    let (gates, research) = (&artifact["gates"], &artifact["research_assessment"]);
    let verdict = research["reconcile"]["verdict"].as_str().unwrap();
    let from = |source| match source {
        'P' => listed(&gates["product"]["failed"], "product:"),
        'S' => listed(&gates["science"]["failed"], "science:"),
        'R' => listed(&gates["external_review"]["failed"], "external_review:"),
        'K' => listed(&gates["kill"]["triggers"], "kill:"),
        'p' => listed(&artifact["production_readiness_if_claimed"]["reasons"], ""),
        'r' if research["research_grade_reached"] != true => listed(&research["reasons"], ""),
        'v' if verdict != "RECONCILED" => vec![format!("provider_reconciliation:{verdict}")],
        'i' if artifact.get("assurance_scopes").is_some()
            && research["mode"] != "aggregate"
            && research["reconcile"]["matching_basis"] != "request_id" =>
        {
            vec!["provider_reconciliation:request_identity_unproved".into()]
        }
        'b' if artifact["t1_manifest_attestation_binding"]["ok"] != true => {
            vec!["science:t1_manifest_matches_attestation".into()]
        }
        _ => Vec::new(),
    };
    sources.chars().flat_map(from).collect()
}

/// The pointers for an entry of a claim's evidence or blockers.
fn pointers(entry: &str, claim: usize) -> String {
    match (entry, entry.split_once([':', '.'])) {
        ("product_gate", _) => "/gates/product /savings_report /attestation_verification".into(),
        ("science_gate", _) => {
            "/gates/science /research_assessment /provider_export_manifest /corpus_manifest \
             /t1_manifest_attestation_binding"
                .into()
        }
        ("external_review_gate", _) => "/gates/external_review /review_evidence".into(),
        ("kill_gate", _) => "/gates/kill".into(),
        ("t1_manifest", _) => "/inputs/t1_manifest /t1_manifest_attestation_binding".into(),
        ("corpus_manifest" | "provider_export_manifest", _) => format!("/{entry} /inputs/{entry}"),
        ("validation_plan", _) => "/validation_plan".into(),
        ("readiness_label" | "production_readiness_if_claimed", _) => {
            "/production_readiness_if_claimed".into()
        }
        ("project_scope", _) => "/claim_register".into(),
        (_, Some((_, "independent_agreement"))) => {
            "/research_assessment/independent_agreement /research_assessment/bar".into()
        }
        (_, Some(("research_assessment" | "provider_reconciliation", _))) => {
            "/research_assessment/reconcile".into()
        }
        (_, Some(("legal_review", field))) => format!("/review_evidence/legal_review/summary/{field}"),
        (_, Some((gate, _))) => format!("/gates/{gate}"),
        (_, None) => match entry.strip_suffix("_evidence") {
            Some(kind) => format!("/review_evidence/{kind}"),
            None => format!("/claim_register/claims/{claim}/blockers"),
        },
    }
}

pub(super) fn conclusions(artifact: &Value) -> Value {
    let register = CLAIMS.map(|[id, statement, evidence, sources]| {
        let (evidence, blockers) = (Vec::from_iter(evidence.split(' ')), blockers(artifact, sources));
        let status = match blockers.is_empty() {
            _ if id == "tradeable_token" => "forbidden",
            true => "allowed",
            false => "blocked",
        };
        json!({ "id": id, "statement": statement, "status": status, "evidence": evidence, "blockers": blockers })
    });
    let with_pointers = |(index, claim): (usize, &Value)| {
        let mut claim = claim.clone();
        for list in ["evidence", "blockers"] {
            for entry in claim[list].as_array_mut().unwrap() {
                let fields = pointers(entry.as_str().unwrap(), index);
                *entry = json!({ "id": entry, "artifact_fields": Vec::from_iter(fields.split(' ')) });
            }
        }
        claim["claim_register_ref"] = format!("/claim_register/claims/{index}").into();
        claim
    };
    let [internal, external] = [0, 1].map(|index| register[index]["status"] == "allowed");
    let scope = match (internal, external) {
        (_, true) => "external_verified_savings_candidate",
        (true, false) => "internal_or_demo_only",
        (false, false) => "do_not_ship",
    };
    json!({
        "external_blockers": register[1]["blockers"], "ship_scope": scope,
        "claim_allowed": { "internal_efficiency_artifact": internal, "external_verified_savings": external },
        "claim_register": { "schema": "kry_claim_register/v1", "claims": register },
        "claim_evidence_manifest": {
            "schema": "kry_claim_evidence_manifest/v1", "artifact": { "path": "artifact.json", "artifact_hash": "" },
            "verify_command": "python3 scripts/kry_verified_artifact.py --verify-artifact artifact.json",
            "ship_scope": scope, "claims": register.iter().enumerate().map(with_pointers).collect::<Value>(),
        },
    })
}
