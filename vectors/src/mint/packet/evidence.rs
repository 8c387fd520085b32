//! Input files that pass. Every party in them is invented.

use super::traffic;
use super::written::{Written, fixed_checklist, metered, review_basis, summary};
use crate::mint::savings::{attestation, with};
use crate::mint::sha256_hex;
use serde_json::{Value, json};

const PROVIDER: &str = "Example Inference";

pub(super) fn honest(input: &str, written: &Written) -> Value {
    let (requests, rows) = (&written.draft.requests, written.draft.rows.as_deref().unwrap_or_default());
    match input {
        "usage_log" => traffic::usage_log(requests),
        "attestation" => attestation(traffic::links(requests)),
        "mint_log" => written.json("attestation")["links"].clone(),
        "t1_manifest" => t1_manifest(written),
        "provider_export" => {
            let row = |(index, &tokens)| {
                let id = if written.draft.is_newer { written.draft.row_ids.get(index) } else { Some(&index) };
                let id = id.map_or(json!({}), |number| json!({ "id": format!("gen-{number}") }));
                with(id, json!({ "usage": traffic::usage(tokens) }))
            };
            rows.iter().enumerate().map(row).collect()
        }
        "provider_export_manifest" => json!({
            "schema": "kry_provider_export_manifest/v1", "provider": PROVIDER, "export_source": "billing API",
            "export_reference": "EXPORT-39", "date": "2026-09-28", "non_synthetic": true,
            "reconciliation_mode": written.setting("mode"), "provider_record_count": rows.len(),
            "collection_window": window(), "artifact_inputs": written.digests(&["provider_export", "t1_manifest"]),
        }),
        "corpus_manifest" => corpus_manifest(written),
        _ => review(input, written),
    }
}

fn window() -> Value {
    json!({ "since": "2026-09-21T00:00:00Z", "until": "2026-09-28T00:00:00Z" })
}

fn t1_manifest(written: &Written) -> Value {
    let receipt = |link| summary(link, "receipt_id evidence_tier receipt_hash chain_hash metered_tokens ts");
    let mut receipts: Vec<_> = metered(&written.json("attestation")["links"]).map(receipt).collect();
    for (receipt, number) in receipts.iter_mut().zip(&written.draft.receipt_ids) {
        receipt["provider_request_id_sha256"] = sha256_hex(format!("gen-{number}")).into();
    }
    let manifest = json!({
        "schema": "kry_t1_reconciliation_manifest/v1", "source_mint_log_sha256": sha256_hex("a private log"),
        "receipt_count": receipts.len(),
    });
    with(manifest, json!({ "receipts": receipts }))
}

fn corpus_manifest(written: &Written) -> Value {
    json!({
        "schema": "kry_corpus_manifest/v1", "corpus": "real", "date": "2026-09-28", "source": "gateway log",
        "source_reference": "WEEK-39", "non_synthetic": true, "record_count": written.draft.requests.len(),
        "collection_window": window(),
        "validation_plan": {
            "schema": "kry_validation_plan/v1", "registered_date": "2026-09-14", "provider": PROVIDER,
            "reconciliation_mode": written.setting("mode"), "tolerance": written.setting("tolerance"),
            "tolerance_pct": written.setting("tolerance_pct"), "min_provider_records": 1, "min_usage_records": 1,
            "min_independent_agreement": 0.8, "collection_window": window(), "outside_review_required": true,
            "buyer_feedback_required": true, "legal_review_required": true,
            "kill_criteria": fixed_checklist()["required_kill_criteria"],
        },
        "artifact_inputs": written.digests(&["usage_log", "provider_export", "provider_export_manifest", "t1_manifest"]),
    })
}

fn all_true(keys: &str) -> Value {
    keys.split_whitespace().map(|key| (key, true)).collect()
}

fn review(kind: &str, written: &Written) -> Value {
    let basis = review_basis(written);
    let shared = json!({
        "schema": "kry_external_evidence/v1", "kind": kind, "date": "2026-09-30", "evidence_source": "signed note",
        "evidence_reference": format!("note on the {kind}"), "reviewed_claims": ["external_verified_savings"],
        "artifact_inputs": with(basis["inputs"].clone(), json!({ "review_basis_sha256": basis["sha256"] })),
    });
    with(
        shared,
        match kind {
            "outside_review" => outside_review(),
            "buyer_feedback" => buyer_feedback(),
            _ => legal_review(),
        },
    )
}

fn outside_review() -> Value {
    let outputs = all_true(
        "verify_artifact_ok finops_report_rendered claim_register_external_verified_savings_allowed
         claim_register_tradeable_token_forbidden claim_evidence_manifest_complete
         no_invalid_revoked_or_voided_mints_known",
    );
    let checks = all_true(
        "verify_artifact_command_run doctor_command_run claim_register_checked claim_evidence_manifest_checked
         finops_report_checked hash_bindings_checked template_schema_absent no_private_packet_material
         revocation_or_void_status_checked",
    );
    json!({
        "reviewer": "Example Audit", "independent": true, "verdict": "verified", "reviewer_artifact_checks": checks,
        "reviewer_command_outputs": with(outputs, json!({ "verify_artifact_error_count": 0, "doctor_fail_count": 0 })),
    })
}

fn buyer_feedback() -> Value {
    let gates = all_true(
        "proof_required_reader_named provider_or_bill_data_named request_or_gateway_logs_named baseline_accepted
         authority_named quality_or_slo_named materiality_named seven_day_window_or_data_supplied",
    );
    json!({
        "buyer": "Example Buyer", "buyer_role": "head of platform", "verdict": "paid_trial",
        "buyer_local_evidence_gates": gates,
        "buyer_threshold_context": {
            "proof_required_reader": "the controller", "provider_or_bill_data_source": "September's invoice",
            "request_or_gateway_metadata_source": "gateway log WEEK-39", "baseline_reference": "August's spend",
            "authority_basis": "owns the budget", "quality_or_slo_boundary": "no more escalations than before",
            "materiality_basis": "share of August's spend", "sample_window": "21 to 27 September",
        },
        "buyer_materiality": { "avoidable_spend_pct": 31.5, "plausible_monthly_savings_usd": 1250 },
    })
}

fn legal_review() -> Value {
    let checks = all_true(
        "external_claim_text_checked retained_dollars_language_checked credit_settlement_language_checked
         routing_permission_language_checked carbon_language_checked tradeable_token_disclaimer_checked
         non_transferable_scope_checked legal_limitations_recorded",
    );
    json!({
        "reviewer": "Example Counsel", "verdict": "approved_with_limits", "external_claim_allowed": true,
        "tradeable_token_disclaimed": true, "legal_limitations": ["quote the register word for word"],
        "legal_claim_checks": checks, "reviewed_claims": ["external_verified_savings", "tradeable_token"],
    })
}
