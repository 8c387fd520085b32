//! Comparisons at their very edge, where a slip would pass every other test.

use crate::{CORPUS, PROVIDER, agrees, cause, check, refused};
use kryverify::Reason;
use kryverify::packet::{ReadPlan, ShipScope};
use kryverify_vectors::mint::packet::{Draft, Kind, Request, SINCE};
use kryverify_vectors::mint::{json::canon, sha256_hex};
use serde_json::{Value, json};

#[test]
fn a_window_of_no_length_is_not_valid() {
    let window = json!({ "since": "2026-09-21", "until": "2026-09-21" });
    let checks = ["corpus_manifest_valid", "corpus_provider_windows_align", "validation_plan_valid"];
    agrees(&Draft::default().set(CORPUS, "/collection_window", window).failing(&checks), "no length");
}

#[test]
fn an_event_that_never_happened_is_not_listed() {
    let no_hits = Draft::new(vec![Request::new("search", Kind::Displacement, [10, 1000])]);
    let checks = ["attestation_verifies", "attestation_matches_report_event_counts"];
    agrees(&no_hits.set("attestation", "/event_type_counts/cache_hit", 0).failing(&checks), "no hits");
}

#[test]
fn an_export_has_records_and_tokens() {
    let mut idle = Draft::default().failing(&["provider_export_manifest_valid"]);
    let none = idle.clone().set(PROVIDER, "/provider_record_count", 0).failing(&["validation_plan_valid"]);
    assert!(cause(&agrees(&none, "no records"), "provider_export_manifest_valid").contains("positive"));
    idle.rows = Some(vec![[0, 0]; 2]);
    agrees(&idle.failing(&["validation_plan_valid"]), "no tokens");
}

#[test]
fn only_the_inputs_are_hashed_as_they_are_stored() {
    let plan = ReadPlan::new(&Draft::default().build()["artifact.json"]);
    assert!(plan.hashes(b"usage_log.jsonl") && !plan.hashes(b"finops_report.md"));
}

#[test]
fn no_file_has_a_nul_or_half_a_character_in_its_name() {
    let mut files = Draft::demo().build();
    let saved: Value = serde_json::from_slice(&files["artifact.json"]).unwrap();
    let unhashed = canon(&saved).replace(saved["artifact_hash"].as_str().unwrap(), "");
    // The minter's JSON cannot hold a lone surrogate, so the artifact is sealed as text.
    for name in [r"a\u0000", r"a\ud800"] {
        let edited = unhashed.replace("usage_log.jsonl", name);
        let hash = format!(r#""artifact_hash":"{}""#, sha256_hex(&edited));
        files.insert("artifact.json".into(), edited.replace(r#""artifact_hash":"""#, &hash).into());
        refused(check(&files), Reason::BadInputPath, "artifact.json");
    }
}

#[test]
fn aggregate_mode_passes_only_with_receipts_in_a_window_of_some_length() {
    assert_eq!(agrees(&Draft::default().aggregate(), "aggregate").ship_scope, ShipScope::External);
    let mut bare =
        Draft::demo().aggregate().with("provider_export", "export.json").passing("provider_export_supplied");
    bare.rows = Some(vec![[0, 0]]);
    let no_receipts = agrees(&bare.clone().with("until", SINCE + 1.0), "no receipts");
    assert!(cause(&no_receipts, "provider_oracle_non_vacuous").contains("no metered receipt"));
    let checks = ["reconciliation_assessment_error", "aggregate_reconciliation_window_applied"];
    agrees(&bare.with("until", SINCE).failing(&checks), "no length");
}

#[test]
fn an_unmatched_receipt_need_not_have_an_id() {
    let mut draft = Draft::demo().with("provider_export", "export.json").passing("provider_export_supplied");
    draft.rows = Some(vec![[1, 1]]);
    let packet = agrees(&draft.remove("t1_manifest", "/receipts/0/receipt_id"), "no id");
    assert_eq!(packet.weaknesses.unreconciled_receipts, 2);
}
