//! Dates and collection windows.

use crate::{CORPUS, PROVIDER, agrees, cause, refused};
use kryverify::Reason;
use kryverify_tests::packet::{entries, verify};
use kryverify_vectors::mint::packet::{Draft, NOW, SINCE, UNTIL};
use serde_json::{Value, json};

/// The manifests are dated 2026-09-28, and now is 2026-10-01T00:00:00Z.
fn reviewed_on(date: &str) -> Draft {
    Draft::default().set("legal_review", "/date", date)
}

fn fail_as(dates: &[&str], words: &str) {
    for date in dates {
        let packet = agrees(&reviewed_on(date).failing(&["legal_review_valid"]), date);
        assert!(cause(&packet, "legal_review_valid").contains(words), "{date}");
    }
}

#[test]
fn the_spellings_of_a_date() {
    let spellings = [
        " 2026-09-29\n",
        "2026-09-29Z",
        "2026-09-29T08",
        "2026-09-29 08:30",
        "2026-09-29T08:30:59Z",
        "2026-09-29T08:30:59.123456789+02:00",
        "2026-09-29T08:30:59,5-0730",
        "2026-09-29T08:30+02",
        "2026-09-29 08:30:59 +0200",
        "2026-09-29 08:30:59.123456 Z",
        "2026-09-29T08:30.5",
        "2026-09-29_08:30",
        "20260929",
        "20260929T083059",
        "2026-W40-2",
        "2026W402",
    ];
    spellings.into_iter().for_each(|date| _ = agrees(&reviewed_on(date), date));
    let others = [
        "",
        "2026-9-29",
        "2026-09",
        "2026-0929",
        "29/09/2026",
        "2026-09-31",
        "2026-02-29",
        "0000-01-01",
        "2026-09-29T",
        "2026-09-29T24:00",
        "2026-09-29T08:60",
        "2026-09-29T08:30:60",
        "2026-09-29T08:30:00z",
        "2026-09-29T08:30:00.",
        "2026-09-29T08:30+24:00",
        "2026-09-29T08:30 UTC",
        "2026-09-29T08:30  +02:00",
        "2026-09-29T08:30:59.123 +02:00",
        "2026-W54-1",
        "２０２６-09-29",
    ];
    fail_as(&others, "ISO 8601");
}

#[test]
fn a_review_lies_between_the_manifests_and_now() {
    let edges =
        ["2026-09-28", "2026-09-27T23:00-01:00", "2026-10-01T02:00+02:00", "2026-10-01T00:00:00.0000009"];
    edges.into_iter().for_each(|date| _ = agrees(&reviewed_on(date), date));
    fail_as(&["2026-09-27T23:59:59.999999", "2026-09-28T00:30+01:00"], "before a manifest");
    fail_as(&["2026-10-01T00:00:00.000001", "2026-09-30T23:30-01:00", "9999-12-31"], "future");
    for manifest in [PROVIDER, CORPUS] {
        let later = reviewed_on("2026-09-29").set(manifest, "/date", "2026-09-29T00:00:01Z");
        agrees(&later.failing(&["legal_review_valid"]), manifest);
    }
}

#[test]
fn the_verdict_depends_on_the_clock() {
    let files = reviewed_on("2026-10-02").failing(&["legal_review_valid"]).build();
    verify(&entries(&files), NOW + 86_399).unwrap();
    let early = verify(&entries(&reviewed_on("2026-10-02").build()), NOW).unwrap_err().to_string();
    assert!(
        early.contains("/ok is true, and should be false (legal_review.date: lies in the future)"),
        "{early}"
    );
    let rejection =
        refused(verify(&entries(&files), NOW + 86_400), Reason::ArtifactMismatch, "artifact.json");
    assert_eq!(rejection.pointer(), Some("/review_evidence/legal_review/ok"));
}

#[test]
fn the_plan_is_registered_before_the_window_and_the_manifests() {
    let registered = |date| Draft::default().set(CORPUS, "/validation_plan/registered_date", date);
    let fails = |draft: Draft, words| {
        let packet = agrees(&draft.failing(&["validation_plan_valid"]), words);
        assert!(cause(&packet, "validation_plan_valid").contains(words));
    };
    agrees(&registered("2026-09-21"), "at the start");
    fails(registered("2026-09-21T00:00:01Z"), "after the start");
    fails(registered("someday"), "ISO 8601");
    for manifest in [PROVIDER, CORPUS] {
        // The day as it is written counts here, and not the instant.
        agrees(&registered("2026-09-20T12:00Z").set(manifest, "/date", "2026-09-20T01:00Z"), "the same day");
        fails(registered("2026-09-21T00:00+14:00").set(manifest, "/date", "2026-09-20T23:00Z"), "later day");
    }
}

#[test]
fn the_spellings_of_a_window() {
    let with_window = |since: Value, until: Value| {
        Draft::default().set(PROVIDER, "/collection_window", json!({ "since": since, "until": until }))
    };
    let same =
        [json!(SINCE), json!(SINCE as u64), json!(" 1789948800 "), json!("1.7899488e9"), json!(SINCE + 5e-7)];
    for since in same.into_iter().chain([json!("2026-09-21"), json!("2026-09-21T02:00+02:00")]) {
        agrees(&with_window(since.clone(), json!(UNTIL)), since);
    }
    let differs = ["corpus_provider_windows_align", "validation_plan_valid"];
    // Digits alone are seconds, never a compact date, and a window may end in the future.
    for (since, until) in [(json!(SINCE + 1e-5), json!(UNTIL)), (json!("20260921"), json!("2999-01-01"))] {
        agrees(&with_window(since.clone(), until).failing(&differs), since);
    }
    for since in [json!(true), json!("inf"), json!("nan"), Value::Null, json!(UNTIL), json!(UNTIL + 1.0)] {
        agrees(
            &with_window(since.clone(), json!(UNTIL))
                .failing(&differs)
                .failing(&["provider_export_manifest_valid"]),
            since,
        );
    }
}
