//! Each rule on the attestation, the T1 manifest, the two manifests, the plan and the reviews.

use crate::{CORPUS, PROVIDER, REVIEWS, agrees, cause};
use kryverify::packet::ShipScope;
use kryverify_vectors::mint::packet::{Draft, Kind, Request};
use kryverify_vectors::mint::{action, savings};
use serde_json::{Value, json};

const BOUND: &str = "t1_manifest_matches_attestation";
const PLAN: &str = "validation_plan_valid";
const TOTALS: [&str; 3] = [
    "attestation_matches_report_total",
    "attestation_matches_report_floor",
    "attestation_matches_report_event_counts",
];

fn input(name: &str) -> Value {
    serde_json::from_slice(&Draft::default().build()[&format!("{name}.json")]).unwrap()
}

/// Each edit fails exactly these checks, and the cause of the first names the field.
#[track_caller]
fn each_fails(input: &'static str, checks: &[&'static str], edits: &[(&str, Value)]) {
    for (pointer, value) in edits {
        let packet =
            agrees(&Draft::default().set(input, pointer, value.clone()).failing(checks), (pointer, value));
        let field = pointer.rsplit('/').find(|part| part.parse::<u8>().is_err()).unwrap();
        assert!(cause(&packet, checks[0]).contains(field), "{pointer}: {}", cause(&packet, checks[0]));
    }
}

#[track_caller]
fn each_passes(input: &'static str, edits: &[(&str, Value)]) {
    for (pointer, value) in edits {
        let packet = agrees(&Draft::default().set(input, pointer, value.clone()), (pointer, value));
        assert_eq!(packet.ship_scope, ShipScope::External);
    }
}

#[test]
fn an_action_attestation_does_not_stand_in_for_a_savings_one() {
    let actions = action::attestation(action::producer_links(3, 1));
    let draft = Draft::demo().text("attestation", actions.to_string()).failing(&["attestation_verifies"]);
    let packet = agrees(&draft.failing(&TOTALS), "an action attestation");
    assert_eq!(packet.ship_scope, ShipScope::DoNotShip);
    assert!(cause(&packet, "attestation_failed").contains("not of the profile"));
}

#[test]
fn an_unusable_attestation_fails_its_checks_and_the_binding() {
    let demo = Draft::demo().failing(&["attestation_verifies", BOUND]).failing(&TOTALS);
    let drafts = [
        demo.clone().text("attestation", "{"),
        demo.clone().text("attestation", "[]"),
        demo.clone().lose("attestation"),
        demo.with("attestation", Value::Null),
    ];
    for (index, draft) in drafts.iter().enumerate() {
        assert_eq!(agrees(draft, index).ship_scope, ShipScope::DoNotShip);
    }
}

#[test]
fn the_declared_totals_count_whether_the_attestation_is_valid_or_not() {
    let [total, floor, events] = TOTALS.map(Some);
    let edits = [
        ("/total_kry", json!(189_966.015), None),
        ("/total_kry", json!(189_966.025), total),
        ("/veracity/veracity_floor", json!(0.747_35), None),
        ("/veracity/veracity_floor", json!(0.7475), floor),
        ("/event_type_counts/cache_hit", json!(1.0), None),
        ("/event_type_counts/cache_hit", json!(2), events),
        ("/event_type_counts/compression", json!(1), events),
    ];
    for (pointer, value, check) in edits {
        let draft =
            Draft::demo().set("attestation", pointer, value.clone()).failing(&["attestation_verifies"]);
        agrees(&draft.failing(check.as_slice()), (pointer, value));
    }
    let no_hits = Draft::new(vec![Request::new("search", Kind::Displacement, [10, 1000])]);
    assert_eq!(agrees(&no_hits, "no cache hits").ship_scope, ShipScope::External);
}

#[test]
fn the_t1_manifest_holds_exactly_the_metered_links() {
    each_fails(
        "t1_manifest",
        &[BOUND],
        &[
            ("/source_mint_log_sha256", json!("A".repeat(64))),
            ("/source_mint_log_sha256", json!("a".repeat(63))),
            ("/receipt_count", json!(3)),
            ("/receipt_count", json!(2.0)),
        ],
    );
    let first = &input("t1_manifest")["receipts"][0];
    let ts = first["ts"].as_f64().unwrap();
    each_passes(
        "t1_manifest",
        &[
            ("/source_mint_log_sha256", json!(format!(" {} ", "a".repeat(64)))),
            ("/receipts/0/receipt_id", json!("another")),
            ("/receipts/0/ts", json!(ts + 5e-7)),
        ],
    );
    let manifest = |pointer, value: Value| Draft::demo().set("t1_manifest", pointer, value);
    let drafts = [
        (manifest("/schema", json!("v2")), "schema"),
        (manifest("/receipts", json!({})), "receipts"),
        (manifest("/receipts/0/ts", json!(ts + 1e-5)), "differ"),
        (manifest("/receipts/0/metered_tokens/0", json!(2601)), "differ"),
        (manifest("/receipts/0/metered_tokens/2", json!(0)), "lacks"),
        (manifest("/receipts/0/ts", json!("now")), "lacks"),
        (manifest("/receipts/0/evidence_tier", json!("self_reported")), "lacks"),
        (manifest("/receipts/0/chain_hash", json!("")), "lacks"),
        (manifest("/receipts/0", json!(7)), "lacks"),
        (manifest("/receipt_count", json!(1)).remove("t1_manifest", "/receipts/1"), "omits"),
        (manifest("/receipt_count", json!(3)).set("t1_manifest", "/receipts/2", first.clone()), "twice"),
        (
            manifest("/receipts/2", savings::with(first.clone(), json!({ "chain_hash": "f" }))).set(
                "t1_manifest",
                "/receipt_count",
                3,
            ),
            "not among",
        ),
    ];
    for (draft, words) in drafts {
        let packet = agrees(&draft.failing(&[BOUND]), words);
        assert!(cause(&packet, "t1_manifest_not_attested").contains(words), "{}", cause(&packet, BOUND));
    }
}

#[test]
fn the_provider_manifest() {
    each_fails(
        PROVIDER,
        &["provider_export_manifest_valid"],
        &[
            ("/schema", json!("kry_provider_export_manifest_template/v1")),
            ("/artifact_inputs/provider_export_sha256", json!("0")),
            ("/artifact_inputs/t1_manifest_sha256", Value::Null),
            ("/export_source", json!("")),
            ("/export_reference", json!("n/a")),
            ("/date", json!(1_790_553_600)),
            ("/non_synthetic", json!(1)),
            ("/reconciliation_mode", json!("aggregate")),
            ("/provider_record_count", json!(3)),
            ("/provider_record_count", json!(2.0)),
        ],
    );
    let shifted =
        Draft::default().with("since", 1_789_948_799.0).failing(&["provider_export_manifest_valid"]);
    agrees(&shifted, "a window that is not the setting");
}

#[test]
fn the_corpus_manifest() {
    each_fails(
        CORPUS,
        &["corpus_manifest_valid"],
        &[
            ("/schema", Value::Null),
            ("/artifact_inputs/usage_log_sha256", json!("0")),
            ("/artifact_inputs/provider_export_sha256", json!("0")),
            ("/artifact_inputs/provider_export_manifest_sha256", json!("0")),
            ("/artifact_inputs/t1_manifest_sha256", json!("0")),
            ("/corpus", json!("internal")),
            ("/non_synthetic", json!("true")),
            ("/date", json!("soon")),
            ("/source", json!("TBD")),
            ("/source_reference", json!(39)),
            ("/record_count", json!(5.0)),
        ],
    );
}

#[test]
fn the_validation_plan() {
    each_fails(
        CORPUS,
        &[PLAN],
        &[
            ("/validation_plan", json!([])),
            ("/validation_plan/schema", json!("v2")),
            ("/validation_plan/provider", json!("Example inference")),
            ("/validation_plan/reconciliation_mode", json!("aggregate")),
            ("/validation_plan/tolerance", json!(1)),
            ("/validation_plan/tolerance_pct", json!(2.000_001)),
            ("/validation_plan/collection_window", json!({ "since": "2026-09-21", "until": "2026-09-29" })),
            ("/validation_plan/min_provider_records", json!(3)),
            ("/validation_plan/min_provider_records", json!(1.0)),
            ("/validation_plan/min_usage_records", json!(6)),
            ("/validation_plan/min_independent_agreement", json!(1.01)),
            ("/validation_plan/min_independent_agreement", json!(-0.1)),
            ("/validation_plan/outside_review_required", json!(false)),
            ("/validation_plan/buyer_feedback_required", json!(1)),
            ("/validation_plan/legal_review_required", Value::Null),
            ("/validation_plan/kill_criteria/0", json!("Provider reconciliation discrepancy")),
            ("/validation_plan/kill_criteria/7", json!("todo: more")),
        ],
    );
    each_passes(
        CORPUS,
        &[
            ("/validation_plan/tolerance", json!(0.0)),
            ("/validation_plan/tolerance_pct", json!(2)),
            ("/validation_plan/min_provider_records", json!(0)),
            ("/validation_plan/min_usage_records", json!(5)),
            ("/validation_plan/min_independent_agreement", json!(1)),
            ("/validation_plan/kill_criteria/0", json!(" provider reconciliation discrepancy\n")),
            ("/validation_plan/kill_criteria/7", json!("n/a")),
        ],
    );
}

#[test]
fn every_field_of_a_review_is_needed() {
    for check in REVIEWS {
        let name = check.strip_suffix("_valid").unwrap();
        let mut edits = Vec::new();
        for (key, value) in input(name).as_object().unwrap() {
            let inner = value.as_object().into_iter().flatten().map(|(inner, _)| format!("/{key}/{inner}"));
            edits.extend(inner.chain([format!("/{key}")]));
        }
        assert!(edits.len() > 25);
        each_fails(
            name,
            &[check],
            &Vec::from_iter(edits.iter().map(|pointer| (pointer.as_str(), Value::Null))),
        );
    }
}

#[test]
fn the_values_that_a_review_may_have() {
    let [outside, buyer, legal] = REVIEWS.map(|check| [check]);
    each_fails(
        "outside_review",
        &outside,
        &[
            ("/kind", json!("legal_review")),
            ("/verdict", json!("pilot")),
            ("/reviewed_claims", json!(["production_ready"])),
            ("/reviewed_claims/1", json!("carbon_neutral")),
            ("/reviewer_command_outputs/doctor_fail_count", json!(0.0)),
            ("/reviewer_command_outputs/verify_artifact_error_count", json!(1)),
        ],
    );
    each_passes(
        "outside_review",
        &[
            ("/verdict", json!(" ACCEPTED ")),
            ("/reviewed_claims/0", json!(" external_verified_savings ")),
            ("/comment", json!({ "free": ["form"] })),
        ],
    );
    each_fails(
        "buyer_feedback",
        &buyer,
        &[
            ("/buyer_materiality", json!({})),
            (
                "/buyer_materiality",
                json!({ "avoidable_spend_pct": 9.99, "plausible_monthly_savings_usd": 4999.99 }),
            ),
            ("/buyer_materiality/plausible_monthly_savings_usd", json!(-1)),
        ],
    );
    each_passes(
        "buyer_feedback",
        &[
            ("/buyer_materiality", json!({ "avoidable_spend_pct": 10 })),
            ("/buyer_materiality", json!({ "plausible_monthly_savings_usd": 1_234_567.5 })),
        ],
    );
    each_fails(
        "legal_review",
        &legal,
        &[
            ("/reviewed_claims", json!(["external_verified_savings"])),
            ("/legal_limitations", json!([])),
            ("/legal_limitations/1", json!("None.")),
        ],
    );
}

#[test]
fn an_unusable_review_keeps_its_summary() {
    let draft = Draft::default().failing(&["legal_review_valid"]);
    for text in ["Looks fine to me.", "[]", "", "{}"] {
        agrees(&draft.clone().text("legal_review", text), text);
    }
    agrees(&draft.clone().remove("legal_review", "/kind"), "no kind");
    assert!(cause(&agrees(&draft.lose("legal_review"), "lost"), "legal_review_valid").contains("missing"));
}

#[test]
fn the_reviews_come_through_distinct_channels() {
    let edits = [
        ("buyer_feedback", "/buyer", " example\u{A0} AUDIT"),
        ("legal_review", "/reviewer", "Example Buyer"),
        ("legal_review", "/evidence_reference", "Note on the  outside_review"),
    ];
    for (input, pointer, text) in edits {
        agrees(&Draft::default().set(input, pointer, text).failing(&["review_channels_distinct"]), text);
    }
    each_passes(
        "buyer_feedback",
        &[("/buyer", json!("ExampleAudit")), ("/reviewer", json!("Example Audit"))],
    );
}

#[test]
fn placeholders() {
    let generic =
        ["n/a", "NA", "None", "unknown", "tbd", "To be determined", "not applicable", "unspecified"];
    let others =
        ["", " \t", "TODO", "Photodome", ":N/A..", " tbd: ", "URL / file id", "two\nlines", "a\u{1}b"];
    let refused =
        Vec::from_iter(generic.into_iter().chain(others).map(|text| ("/evidence_source", json!(text))));
    each_fails("legal_review", &["legal_review_valid"], &refused);
    let concrete =
        ["none beyond the register", "a/b", "to do", "n/a .", "memo\n", "\u{1C}memo", "a\u{7F}b", "Café"];
    each_passes("legal_review", &concrete.map(|text| ("/evidence_source", json!(text))));
}
