//! Comparing receipts with the provider's rows, and the weaknesses that are left.

use crate::{PROVIDER, REVIEWS, agrees};
use kryverify::packet::{Readiness, Reconciled, ShipScope};
use kryverify_vectors::mint::packet::{Draft, Kind, Request, SINCE};
use serde_json::Value;

const PLAN: &str = "validation_plan_valid";
const MANIFEST: &str = "provider_export_manifest_valid";
const ERROR: &str = "reconciliation_assessment_error";

/// Receipts and rows with no manifest or review, which would only add checks to keep track of.
pub fn bare(receipts: &[[u64; 2]], rows: &[[u64; 2]]) -> Draft {
    let mut draft = Draft::demo().with("provider_export", "export.json").passing("provider_export_supplied");
    draft.requests = receipts.iter().map(|&tokens| Request::new("c", Kind::Displacement, tokens)).collect();
    draft.requests.push(Request::new("c", Kind::CacheHit, [0, 1000]));
    draft.rows = Some(rows.into());
    draft
}

#[test]
fn matching_agrees_with_the_obvious_way_in_any_order_and_at_any_tolerance() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..150 {
        let (range, tolerance) = (random.u64(2..12), random.choice([0, 0, 1, 2, 5, u64::MAX]).unwrap());
        let mut tokens =
            || Vec::from_iter((0..random.usize(1..40)).map(|_| [random.u64(..range), random.u64(1..range)]));
        agrees(&bare(&tokens(), &tokens()).with("tolerance", tolerance), round);
    }
}

#[test]
fn a_receipt_takes_the_first_row_even_if_a_later_receipt_needs_it() {
    let draft = bare(&[[11, 1], [9, 1]], &[[10, 1], [12, 1]]).with("tolerance", 1);
    let packet = agrees(&draft, "no backtracking");
    assert_eq!((packet.reconciliation, packet.independent_agreement), (Reconciled::Discrepancy, Some(0.5)));
    assert_eq!((packet.weaknesses.unreconciled_receipts, packet.weaknesses.token_tolerance), (1, 1));
}

#[test]
fn the_shapes_of_an_export() {
    let row = r#"{"prompt_tokens":5,"completion_tokens":7}"#;
    let exports = [
        (row.to_string(), Some(vec![[5, 7]])),
        (format!(r#"{{"data":[{row}],"records":[]}}"#), Some(vec![[5, 7]])),
        (format!(r#"{{"data":1,"records":[{row},{{}}]}}"#), Some(vec![[5, 7], [0, 0]])),
        (
            r#"{"usage":{"input_tokens":5,"tokens_completion":7},"prompt_tokens":9}"#.into(),
            Some(vec![[5, 7]]),
        ),
        (r#"[{"prompt_tokens":0,"input_tokens":5,"output_tokens":7}]"#.into(), Some(vec![[0, 7]])),
        (r#"{"total_tokens":12}"#.into(), Some(vec![])),
        ("12".into(), Some(vec![])),
        ("null".into(), Some(vec![])),
        (r#"[{"prompt_tokens":5.0}]"#.into(), None),
        (r#"[{"prompt_tokens":-5}]"#.into(), None),
        (r#"[{"prompt_tokens":null}]"#.into(), None),
        (r#"[{"usage":[]}]"#.into(), None),
        ("[7]".into(), None),
        ("prompt_tokens,completion_tokens".into(), None),
    ];
    for (text, rows) in exports {
        let draft =
            bare(&[[5, 7]], rows.as_deref().unwrap_or_default()).text("provider_export", text.clone());
        agrees(&draft.failing(rows.is_none().then_some(ERROR).as_slice()), text);
    }
}

#[test]
fn an_aggregate_may_exceed_the_bill_by_its_tolerance() {
    let aggregate = |minted, billed| bare(&[[minted, 0]], &[[billed, 0]]).aggregate();
    let verdict = |draft: Draft| agrees(&draft, "an aggregate").reconciliation;
    assert_eq!(verdict(aggregate(1020, 1000)), Reconciled::Reconciled);
    assert_eq!(verdict(aggregate(1021, 1000)), Reconciled::Discrepancy);
    assert_eq!(verdict(aggregate(0, 1000)), Reconciled::NoReceipts);
    let loose = |pct| {
        aggregate(1050, 1000)
            .with("tolerance_pct", pct)
            .failing(&["aggregate_reconciliation_tolerance_within_threshold"])
    };
    assert_eq!(verdict(loose(5.0)), Reconciled::Reconciled);
    assert_eq!(verdict(loose(5.01).failing(&[ERROR])), Reconciled::AssessmentError);
    assert_eq!(
        verdict(aggregate(1, 1).text("provider_export", "12").failing(&[ERROR])),
        Reconciled::AssessmentError
    );
    let unbounded = aggregate(1, 1).with("until", Value::Null);
    assert_eq!(
        verdict(unbounded.failing(&[ERROR, "aggregate_reconciliation_window_applied"])),
        Reconciled::AssessmentError
    );
}

#[test]
fn the_newer_rules_hold_an_aggregate_to_its_tolerance_exactly() {
    let verdicts = |minted, billed, tolerance_pct: f64| {
        let older = bare(&[[minted, 0]], &[[billed, 0]]).aggregate().with("tolerance_pct", tolerance_pct);
        [older.clone(), older.newer()]
            .map(|draft| agrees(&draft, minted).reconciliation == Reconciled::Reconciled)
    };
    assert_eq!(verdicts(1001, 1000, 0.1), [false, true]);
    assert_eq!(verdicts(1002, 1000, 0.1), [false, false]);
    assert_eq!(verdicts(1000, 1000, 0.0), [true, true]);
    // As a double, this bill is one token more.
    assert_eq!(verdicts(1 << 54, (1 << 54) - 1, 0.0), [true, false]);
}

#[test]
fn the_newer_rules_bill_the_tokens_that_a_prompt_cache_held() {
    let cached = r#""cache_read_input_tokens":30,"cache_creation_input_tokens":400"#;
    let rows = [
        (format!(r#""input_tokens":5,{cached}"#), Some(435)),
        (cached.into(), Some(430)),
        (format!(r#""tokens_prompt":5,"input_tokens":6,{cached}"#), Some(5)),
        (r#""prompt_tokens":5,"cache_read_input_tokens":null"#.into(), Some(5)),
        (r#""input_tokens":5,"cache_read_input_tokens":null"#.into(), None),
        (r#""input_tokens":5,"cache_creation_input_tokens":1.0"#.into(), None),
    ];
    for (row, prompt) in rows {
        // A receipt of no prompt tokens would match if a missing `input_tokens` were taken for an uncached prompt.
        let draft = bare(&[[0, 0]], &[[prompt.unwrap_or(0), 0]]).newer().without_ids();
        let draft = draft
            .text("provider_export", format!("[{{{row}}}]"))
            .failing(prompt.is_none().then_some(ERROR).as_slice());
        agrees(&draft, &row);
        agrees(&draft.aggregate(), &row);
    }
}

#[test]
fn bounds_leave_receipts_out_and_that_is_reported() {
    // The receipts are 1.25, 2.25 and 3.25 seconds into the window.
    let draft = bare(&[[1, 1], [2, 2], [3, 3]], &[[2, 2]]).with("since", SINCE + 2.25);
    let packet = agrees(&draft.clone().with("until", SINCE + 3.25), "one of three");
    assert_eq!((packet.reconciliation, packet.weaknesses.unreconciled_receipts), (Reconciled::Reconciled, 2));
    agrees(&draft.clone().with("until", SINCE + 2.25).failing(&[ERROR]), "an empty window");
    let unbound = draft.failing(&["t1_manifest_matches_attestation"]);
    agrees(&unbound.clone().set("t1_manifest", "/receipts/2/ts", Value::Null), "no time");
    agrees(&unbound.set("t1_manifest", "/receipts/2/ts", "late").failing(&[ERROR]), "a time that is text");
}

#[test]
fn receipts_outside_the_collection_window_are_reported() {
    let late = Draft::default().set(PROVIDER, "/collection_window/since", SINCE + 3.0);
    let weaknesses = agrees(&late.failing(&[PLAN, "corpus_provider_windows_align"]), "late").weaknesses;
    assert_eq!((weaknesses.receipts_outside_window, weaknesses.self_reported_share), (1, 0.2527));
}

#[test]
fn the_source_of_the_receipts() {
    let unbound = ["t1_manifest_supplied", "t1_manifest_matches_attestation"];
    let none = bare(&[[5, 7]], &[[5, 7]]).failing(&unbound);
    for draft in [none.clone().with("t1_manifest", Value::Null), none.clone().lose("t1_manifest")] {
        let packet = agrees(&draft, "no source");
        assert_eq!(
            (packet.reconciliation, packet.ship_scope),
            (Reconciled::SourceMissing, ShipScope::DoNotShip)
        );
        assert_eq!(packet.weaknesses.unreconciled_receipts, 1);
    }
    for name in ["receipts.jsonl", "receipts.json"] {
        let packet = agrees(&none.clone().with("t1_manifest", Value::Null).with("mint_log", name), name);
        assert_eq!((packet.reconciliation, packet.ship_scope), (Reconciled::Reconciled, ShipScope::Internal));
    }
    let wrong_schema = bare(&[[5, 7]], &[[5, 7]]).set("t1_manifest", "/schema", "v2");
    agrees(&wrong_schema.failing(&[unbound[1], ERROR]), "read as lines");
}

#[test]
fn a_lost_export_fails_all_that_binds_it() {
    let failing = [MANIFEST, "corpus_manifest_valid", PLAN, ERROR];
    agrees(&Draft::default().lose("provider_export").failing(&failing).failing(&REVIEWS), "a lost export");
}

#[test]
fn the_replay_rate_caps_the_readiness() {
    for (rate, label) in
        [(0.79, Readiness::Prototype), (0.8, Readiness::PrototypePlus), (1.0, Readiness::ProductionReady)]
    {
        assert_eq!(agrees(&Draft::default().with("replay_pass_rate", rate), rate).readiness, label);
    }
}

#[test]
fn savings_that_rest_on_more_than_the_export_confirms_are_a_weakness() {
    let confirmed = |draft: Draft| {
        let packet = agrees(&draft, "what is confirmed");
        let metered = packet.metered;
        assert_eq!((metered.logged_calls, metered.logged_completion_tokens), (2, 30));
        let counts =
            (metered.confirmed_calls, metered.confirmed_completion_tokens, metered.confirmed_total_tokens);
        (counts, packet.weaknesses.metered_beyond_export)
    };
    let billed = |rows: &[[u64; 2]]| bare(&[[100, 10], [200, 20]], rows);
    assert_eq!(confirmed(billed(&[[100, 10], [7, 7000], [200, 20]])), ((Some(2), 30, 330), false));
    assert_eq!(confirmed(billed(&[[100, 10], [7, 7000]])), ((Some(1), 10, 110), true));
    assert_eq!(confirmed(billed(&[[100, 10], [200, 19]]).with("tolerance", 1)), ((Some(2), 29, 329), true));
    assert_eq!(confirmed(billed(&[[900, 90]]).aggregate()), ((None, 30, 330), false));
    // Prompt tokens reconcile the total, and earn no savings.
    assert_eq!(confirmed(billed(&[[900, 1]]).aggregate()), ((None, 1, 301), true));
}
