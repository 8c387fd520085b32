//! Comparisons at their very edge, where a slip would pass every other test.

use crate::{CORPUS, PROVIDER, agrees, cause};
use kryverify::packet::ReadPlan;
use kryverify_vectors::mint::packet::{Draft, Kind, Request};
use serde_json::json;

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
