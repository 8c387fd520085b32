//! Reading the usage log, and the savings that it gives.

use crate::{agrees, check, refused};
use kryverify::Reason;
use kryverify_vectors::mint::packet::{Draft, Kind, Request, random_requests};

const OPUS: &str = "or/anthropic/claude-opus-4.8";

/// A demo whose log has this text, and must mean these requests.
fn demo(log: &str, requests: &[Request]) -> Draft {
    let mut draft = Draft::demo().text("usage_log", log.replace("OPUS", OPUS));
    draft.requests = requests.into();
    draft
}

#[test]
fn the_spellings_of_one_cache_hit() {
    let records = [
        r#""class":"c","model":"OPUS","cached":" YES ","output_tokens":100"#,
        r#""tag":"c","request_class":"","model_name":"OPUS","cache_hit":1.0,"tokens_completion":100.9"#,
        r#""class":"c","avoided_model":"x-Opus","model":"gh","cache_hit":"1","usage":{"output_tokens":" 1_00 "},"output_tokens":7"#,
        r#""class":"c","model":"OPUS","cached":true,"holdout":"no","completion_tokens":0,"native_tokens_completion":"1e2""#,
        r#""class":"d","class":"\u0063","model":"OPUS","cached":true,"holdout":null,"output_tokens":100"#,
    ];
    for record in records {
        agrees(&demo(&format!("{{{record}}}"), &[Request::new("c", Kind::CacheHit, [0, 100])]), record);
    }
}

const HIT: &str = r#"{"class":"c","model":"OPUS","cached":true,"output_tokens":100}"#;

#[test]
fn what_the_record_beside_it_counts_as() {
    let paid = |class, tokens| Some(Request::new(class, Kind::Paid, [0, tokens]));
    let free = Some(Request::new("m", Kind::Free, [0, 0]));
    let records = [
        (r#"{"model":"m","output_tokens":50,"cache_hit":null,"cached":true}"#, paid("m", 50)),
        (r#"{"model":"m","avoided_model":"a","served_model":"a","output_tokens":true}"#, paid("a", 1)),
        (r#"{"model":"m","output_tokens":-5}"#, free.clone()),
        (r#"{"model":"m","output_tokens":"many"}"#, free.clone()),
        (r#"{"model":"m","output_tokens":"inf"}"#, free),
        (
            r#"{"model":"m","holdout":"TRUE","cached":true,"output_tokens":9}"#,
            Some(Request::new("m", Kind::PaidHoldout, [0, 9])),
        ),
        (r#"{"model":"","output_tokens":50}"#, None),
        (r#"{"model":"m","cached":2}"#, None),
        (r#"{"model":"m","holdout":"maybe"}"#, None),
    ];
    for (record, counts_as) in records {
        let requests =
            Vec::from_iter([Request::new("c", Kind::CacheHit, [0, 100])].into_iter().chain(counts_as));
        agrees(&demo(&format!("{HIT}\n{record}"), &requests), record);
    }
}

#[test]
fn the_newer_rules_drop_what_has_the_wrong_type_and_count_only_integers() {
    let call = |kind, tokens| Some(Request::new("c", kind, [0, tokens]));
    let members = [
        (r#""usage":null"#, None),
        (r#""model":7"#, None),
        (r#""class":["c"]"#, None),
        (r#""avoided_model":7"#, None),
        (r#""served_model":0"#, None),
        (r#""cached":1.0"#, None),
        (r#""holdout":0.0"#, None),
        (r#""avoided_model":0,"served_model":null,"cached":-0,"output_tokens":50"#, call(Kind::Paid, 50)),
        (r#""served_model":"","holdout":1,"output_tokens":50"#, call(Kind::PaidHoldout, 50)),
        (r#""cached":true,"completion_tokens":0,"output_tokens":50"#, call(Kind::CacheHit, 0)),
        (r#""cached":true,"completion_tokens":null,"output_tokens":50"#, call(Kind::CacheHit, 0)),
        (r#""cached":true,"output_tokens":50.0"#, call(Kind::CacheHit, 0)),
        (r#""cached":true,"output_tokens":"50""#, call(Kind::CacheHit, 0)),
        (r#""cached":true,"output_tokens":true"#, call(Kind::CacheHit, 0)),
    ];
    let records =
        members.map(|(members, kind)| (format!(r#"{{"class":"c","model":"OPUS",{members}}}"#), kind));
    let no_objects = ["7", "null", r#""text""#, "[{}]"].map(|record| (record.to_string(), None));
    for (record, counts_as) in records.into_iter().chain(no_objects) {
        let requests = Vec::from_iter(call(Kind::CacheHit, 100).into_iter().chain(counts_as));
        agrees(&demo(&format!("{HIT}\n{record}"), &requests).newer(), record);
    }
}

#[test]
fn under_the_newer_rules_a_count_that_no_double_holds_is_a_malformed_log() {
    let log = HIT.replace("100", &"9".repeat(309));
    let files = demo(&log, &[Request::new("c", Kind::CacheHit, [0, 100])]).newer().build();
    refused(check(&files), Reason::BadUsageLog, "usage_log.jsonl");
}

#[test]
fn the_forms_of_a_log() {
    let hits = vec![Request::new("c", Kind::CacheHit, [0, 100]); 2];
    for separator in ["\n", "\r\n", "\r", "\n \t\n\n", "\u{C}", "\u{1E}", "\u{85}", "\u{2028}"] {
        agrees(&demo(&[HIT, HIT].join(separator), &hits), separator);
    }
    agrees(&demo(&format!("\u{FEFF} [{HIT},\n{HIT}]\n"), &hits), "an array");
    for empty in ["", " \n", "[]"] {
        agrees(&demo(empty, &[]).failing(&["usage_log_has_records", "positive_savings"]), empty);
    }
}

#[test]
fn a_malformed_log_is_named_with_the_place() {
    let lines =
        ["{", "7", "{} {}", r#"{"model":"m","usage":null}"#, r#"{"model":7}"#, r#"{"ts":NaN}"#, "\u{FEFF}{}"];
    for line in lines {
        let files = demo(&format!("{HIT}\n{line}"), &[Request::new("c", Kind::CacheHit, [0, 100])]).build();
        let rejection = refused(check(&files), Reason::BadUsageLog, "usage_log.jsonl");
        assert!(rejection.failure.offset > Some(HIT.len() as u64) && rejection.hint.is_some(), "{rejection}");
    }
}

#[test]
fn thirty_holdouts_validate_a_class() {
    for (paid, free, validated_kry) in [(29, 0, 0.0), (30, 0, 886.49), (15, 15, 331.54), (0, 30, 0.0)] {
        let mut draft = Draft::default();
        draft.requests.push(Request::new("measured", Kind::CacheHit, [0, 1000]));
        for (kind, count) in [(Kind::PaidHoldout, paid), (Kind::FreeHoldout, free)] {
            draft.requests.extend(vec![Request::new("measured", kind, [0, 10]); count]);
        }
        assert_eq!(agrees(&draft, (paid, free)).savings.holdout_validated_kry, validated_kry);
    }
}

#[test]
fn mixed_traffic_and_odd_class_names() {
    for seed in 0..4 {
        let mut requests = random_requests(1300, 100, &mut fastrand::Rng::with_seed(seed));
        requests.extend(
            ["é", "😀", "\u{FFFF}", "a/b~", "\"", "chat"].map(|name| Request::new(name, Kind::Paid, [1, 1])),
        );
        let older = Draft::new(requests);
        let [older, newer] = [older.clone(), older.newer()].map(|draft| agrees(&draft, seed));
        assert!(older.savings.holdout_validated_kry > 0.0);
        assert_eq!(
            (newer.savings.self_reported_kry, newer.weaknesses.self_reported_share),
            (older.savings.saved_kry, 1.0)
        );
    }
}
