//! The artifact that reports a draft's inputs, with the failures that the draft states.

use super::draft::INPUTS;
use super::reconcile::reconcile;
use super::written::{Written, elements, metered, review_basis, summary, tool_manifest};
use super::{claims, traffic};
use crate::mint::savings::with;
use serde_json::{Value, json};
use std::collections::HashSet;

const GATES: [(&str, &str); 3] = [
    (
        "product",
        "usage_log_has_records positive_savings attestation_verifies attestation_matches_report_total
         attestation_matches_report_floor attestation_matches_report_event_counts",
    ),
    (
        "science",
        "corpus_declared_real real_corpus_not_bundled_sample usage_log_public_packet_safe corpus_manifest_valid
         validation_plan_valid provider_export_supplied provider_export_manifest_valid
         corpus_provider_windows_align aggregate_reconciliation_window_applied
         aggregate_reconciliation_tolerance_within_threshold t1_manifest_supplied t1_manifest_matches_attestation
         provider_oracle_non_vacuous independent_agreement_at_bar readiness_can_reach_production",
    ),
    ("external_review", "outside_review_valid buyer_feedback_valid legal_review_valid review_channels_distinct"),
];
/// What stands in place of two of those under the rules of kry 0.1.16.
const NEWER_CHECKS: [(&str, &str); 2] = [
    ("attestation_matches_report_floor", "report_source_assurance_self_reported"),
    ("provider_oracle_non_vacuous", "provider_oracle_non_vacuous research_grade_prerequisites"),
];
const SHOW_A_REAL_CORPUS: &str = "corpus_declared_real corpus_manifest_valid validation_plan_valid
    provider_export_manifest_valid t1_manifest_matches_attestation corpus_provider_windows_align
    usage_log_public_packet_safe";
const PROVIDER_SUMMARY: &str = "schema provider export_source export_reference date reconciliation_mode
    provider_record_count collection_window";
const CORPUS_SUMMARY: &str =
    "schema corpus date source source_reference record_count collection_window validation_plan";
const PLAN_SUMMARY: &str = "schema registered_date provider reconciliation_mode collection_window
    min_provider_records min_usage_records min_independent_agreement kill_criteria";
const REVIEW_SUMMARY: &str = "schema kind date verdict evidence_source evidence_reference reviewer
    reviewer_artifact_checks reviewer_command_outputs buyer buyer_role buyer_local_evidence_gates
    buyer_threshold_context buyer_materiality external_claim_allowed tradeable_token_disclaimed legal_claim_checks
    legal_limitations reviewed_claims";

pub(super) fn build(written: &Written) -> Value {
    let draft = written.draft;
    let verdict = |check: &str| {
        let errors = Vec::from_iter(draft.fails(check).then_some("as the test states"));
        json!({ "ok": errors.is_empty(), "errors": errors })
    };
    let block = |input: &str, check: &str, summary: Value| {
        with(verdict(check), json!({ "file": written.record(input), "summary": summary }))
    };
    let review = |kind: &'static str| {
        let own = Some(written.json(kind).clone()).filter(Value::is_object).unwrap_or(json!({}));
        (
            kind,
            block(
                kind,
                &format!("{kind}_valid"),
                summary(&with(json!({ "kind": kind }), own), REVIEW_SUMMARY),
            ),
        )
    };
    let mut provider = summary(written.json("provider_export_manifest"), PROVIDER_SUMMARY);
    if provider.is_object() {
        let rows = draft.rows.as_ref().filter(|_| !written.record("provider_export").is_null());
        provider["provider_token_total"] = rows.map(|rows| rows.iter().flatten().sum::<u64>()).into();
    }
    let (corpus, basis, research) =
        (written.json("corpus_manifest"), review_basis(written), research(written));
    let is_real = !SHOW_A_REAL_CORPUS.split_whitespace().any(|check| draft.fails(check));
    let is_agreed = if draft.is_newer {
        research["research_grade_reached"] == true
    } else {
        is_agreed(&research["reconcile"])
    };
    let (label, reasons) = readiness(written, is_agreed, is_real);
    let mut artifact = json!({
        "schema": "kry_verified_savings_artifact/v1", "artifact_hash": "", "command_inputs": draft.command_inputs,
        "tool_manifest": tool_manifest(), "review_basis": basis,
        "inputs": with(
            INPUTS[..7].iter().map(|&input| (input, written.record(input).clone())).collect(),
            json!({
                "tool_manifest": summary(&tool_manifest(), "sha256"), "review_basis": summary(&basis, "sha256"),
                "corpus": written.setting("corpus"),
            }),
        ),
        "savings_report": traffic::savings_report(&draft.requests, draft.is_newer),
        "attestation_verification": verdict("attestation_verifies"),
        "t1_manifest_attestation_binding": block("t1_manifest", "t1_manifest_matches_attestation", binding(written)),
        "research_assessment": research,
        "provider_export_manifest": block("provider_export_manifest", "provider_export_manifest_valid", provider),
        "corpus_manifest": block("corpus_manifest", "corpus_manifest_valid", summary(corpus, CORPUS_SUMMARY)),
        "validation_plan": with(
            verdict("validation_plan_valid"),
            json!({ "summary": summary(&corpus["validation_plan"], PLAN_SUMMARY) }),
        ),
        "review_evidence": INPUTS[7..].iter().copied().map(review).collect::<Value>(),
        "production_readiness_if_claimed": { "label": label, "reasons": reasons, "audit_clean": true },
    });
    if draft.is_newer {
        artifact["assurance_scopes"] = json!({
            "report_source_assurance": artifact["savings_report"]["source_assurance"],
            "attestation_declared_veracity": written.json("attestation")["veracity"],
            "attestation_source_truth_authenticated": false,
        });
    }
    artifact["gates"] = gates(written, &artifact);
    let conclusions = claims::conclusions(&artifact);
    with(artifact, conclusions)
}

fn binding(written: &Written) -> Value {
    let (manifest, attestation) = (written.json("t1_manifest"), written.json("attestation"));
    if !manifest.is_object() || !attestation.is_object() {
        return Value::Null;
    }
    let pair = |link: &Value| format!("{} {}", link["receipt_hash"], link["chain_hash"]);
    let links: Vec<_> = metered(&attestation["links"]).map(pair).collect();
    let receipts: HashSet<_> = elements(&manifest["receipts"]).iter().map(pair).collect();
    let counts = json!({
        "manifest_receipts": elements(&manifest["receipts"]).len(), "attestation_provider_metered_links": links.len(),
        "matched_links": receipts.intersection(&HashSet::from_iter(links.clone())).count(),
    });
    with(summary(manifest, "schema source_mint_log_sha256"), counts)
}

fn is_agreed(reconcile: &Value) -> bool {
    reconcile["reconciled_fraction"].as_f64().is_some_and(|fraction| fraction >= 0.8)
}

fn readiness(written: &Written, is_agreed: bool, is_real: bool) -> (&'static str, Vec<&'static str>) {
    let rate = written.setting("replay_pass_rate").as_f64().unwrap();
    let limits = [
        (rate < 1.0, if rate < 0.8 { "prototype" } else { "prototype_plus" }, "some replays fail"),
        (!is_agreed, "internally_consistent", "no provider agrees"),
        (!is_real, "research_grade", "no real corpus is shown"),
    ];
    let (labels, reasons): (Vec<_>, _) =
        limits.into_iter().filter(|limit| limit.0).map(|it| (it.1, it.2)).unzip();
    (labels.first().copied().unwrap_or("production_ready"), reasons)
}

fn research(written: &Written) -> Value {
    let source = ["t1_manifest", "mint_log"].into_iter().find(|input| !written.setting(input).is_null());
    let (reconcile, receipts) = reconcile(written, source);
    let shows_requests = reconcile["mode"] == "aggregate" || reconcile["matching_basis"] == "request_id";
    let is_eligible = !written.draft.is_newer || (reconcile["verdict"] == "RECONCILED" && shows_requests);
    let (label, mut reasons) = match receipts {
        None if reconcile["verdict"] != "NO_ORACLE" => {
            ("internally_consistent", vec!["there was no assessment"])
        }
        _ => readiness(written, is_agreed(&reconcile) && is_eligible, false),
    };
    if !is_eligible && !reconcile["reconciled_fraction"].is_null() {
        reasons.push("the agreement does not count");
    }
    let research = json!({
        "reconcile": reconcile, "independent_agreement": reconcile["reconciled_fraction"], "bar": 0.8,
        "readiness_label": label, "reasons": reasons, "provider_export": written.record("provider_export"),
        "mint_log": written.record("mint_log"), "t1_manifest": written.record("t1_manifest"),
        "reconciliation_source": source,
    });
    let Some(receipts) = receipts else { return research };
    let reached = label == "research_grade";
    with(
        research,
        json!({ "t1_receipts": receipts, "mode": written.setting("mode"), "research_grade_reached": reached }),
    )
}

fn gates(written: &Written, artifact: &Value) -> Value {
    let (draft, research) = (written.draft, &artifact["research_assessment"]);
    let reconcile = &research["reconcile"];
    let passes = |check: &str| match check {
        "provider_oracle_non_vacuous" => research["t1_receipts"].as_u64() > Some(0),
        "research_grade_prerequisites" => research["research_grade_reached"] == true,
        "independent_agreement_at_bar" => is_agreed(reconcile),
        "readiness_can_reach_production" => {
            artifact["production_readiness_if_claimed"]["label"] == "production_ready"
        }
        _ => !draft.fails(check),
    };
    let gate = |(gate, names): (&'static str, &str)| {
        let changes = NEWER_CHECKS.iter().filter(|_| draft.is_newer);
        let names = changes.fold(names.to_string(), |names, (old, new)| names.replace(old, new));
        let checks =
            names.split_whitespace().map(|name| json!({ "name": name, "pass": passes(name), "detail": "" }));
        let failed: Vec<_> = names.split_whitespace().filter(|name| !passes(name)).collect();
        let status = if failed.is_empty() { "PASS" } else { "FAIL" };
        (
            gate,
            json!({ "status": status, "failed": failed, "checks": checks.collect::<Value>(), "fail_names": [] }),
        )
    };
    let verdict = reconcile["verdict"].as_str().unwrap();
    let is_unbound = !written.record("t1_manifest").is_null() && !passes("t1_manifest_matches_attestation");
    let triggers = [
        (!passes("attestation_verifies"), "attestation_failed"),
        (!passes("positive_savings"), "no_positive_savings"),
        (
            !verdict.starts_with("NO_") && verdict != "RECONCILED",
            &format!("reconciliation_{}", verdict.to_lowercase()),
        ),
        (is_unbound, "t1_manifest_not_attested"),
        (
            !reconcile["reconciled_fraction"].is_null() && !is_agreed(reconcile),
            "independent_agreement_below_bar",
        ),
    ];
    let triggers: Vec<_> = triggers.into_iter().filter_map(|(fires, name)| fires.then_some(name)).collect();
    let kill =
        json!({ "status": if triggers.is_empty() { "CLEAR" } else { "TRIGGERED" }, "triggers": triggers });
    GATES.into_iter().map(gate).chain([("kill", kill)]).collect()
}
