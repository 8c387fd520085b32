//! No part of an artifact is taken on trust.

use crate::{check, refused, rewritten};
use kryverify::{Reason, Verdict};
use kryverify_tests::{corpus, packet::read_folder};
use kryverify_vectors::mint::packet::{Draft, Files, forged};
use kryverify_vectors::suites::packet::newer_draft;
use serde_json::{Value, json};

/// Every scalar and every empty array or object, by its pointer.
fn leaves(value: &Value, pointer: String, found: &mut Vec<String>) {
    let children: Vec<_> = match value {
        Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), member)).collect(),
        Value::Array(elements) => elements.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect(),
        _ => Vec::new(),
    };
    if children.is_empty() {
        found.push(pointer.clone());
    }
    for (key, child) in children {
        leaves(child, format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")), found);
    }
}

fn changed(leaf: &Value) -> Value {
    match leaf {
        Value::Bool(flag) => json!(!flag),
        Value::Number(number) => {
            number.as_i64().map_or(json!(number.as_f64().unwrap() + 0.0001), |it| json!(it + 1))
        }
        Value::String(text) => json!(format!("{text}x")),
        Value::Null => json!(0),
        _ => json!(["x"]),
    }
}

/// Changes each leaf in turn. One under `derives_more` may be refused at what it derives.
fn every_changed_leaf_is_named(files: &Files, derives_more: &[&str]) {
    let mut pointers = Vec::new();
    leaves(&serde_json::from_slice(&files["artifact.json"]).unwrap(), String::new(), &mut pointers);
    assert!(pointers.len() > 400 && check(&forged(files, |_| ())).is_ok());
    for pointer in pointers {
        let is_wording =
            ["/detail", "/note", "/reasons/", "/errors/"].iter().any(|part| pointer.contains(part));
        if is_wording || pointer.ends_with("/artifact_hash") {
            continue;
        }
        let outcome = check(&forged(files, |artifact| {
            let leaf = artifact.pointer_mut(&pointer).unwrap();
            *leaf = changed(leaf);
        }));
        let Err(rejection) = outcome else { panic!("{pointer} can be changed") };
        assert_eq!(rejection.verdict(), Verdict::Invalid, "{pointer}: {rejection}");
        let is_named =
            [pointer.clone(), format!("{pointer}/0")].iter().any(|it| rejection.pointer() == Some(it));
        assert!(
            is_named || derives_more.iter().any(|part| pointer.starts_with(part)),
            "{pointer}: {rejection}"
        );
    }
}

#[test]
fn in_a_passing_packet() {
    every_changed_leaf_is_named(&Draft::default().build(), &["/command_inputs/", "/tool_manifest/files/"]);
}

#[test]
fn in_a_packet_with_blockers_and_an_unmatched_receipt() {
    let mut draft = Draft::default().with("replay_pass_rate", 0.9).failing(&["validation_plan_valid"]);
    draft.rows = Some(vec![[2600, 91_000]]);
    every_changed_leaf_is_named(&draft.build(), &["/command_inputs/", "/tool_manifest/files/"]);
}

#[test]
fn in_the_references_own_packets() {
    let Some(folder) = corpus("packets") else { return };
    for name in ["pass_aggregate_list", "pass_holdout"] {
        every_changed_leaf_is_named(&read_folder(&folder.join(name)), &["/command_inputs/"]);
    }
}

#[test]
fn under_the_newer_rules() {
    let mut unmatched = newer_draft().failing(&["validation_plan_valid"]);
    unmatched.row_ids[1] = 9;
    for draft in [newer_draft(), unmatched] {
        every_changed_leaf_is_named(&draft.build(), &["/command_inputs/", "/tool_manifest/files/"]);
    }
}

#[test]
fn in_the_corpus_of_the_newer_rules() {
    let Some(folder) = corpus("packets-0.1.16") else { return };
    for name in ["pass_request_ids", "pass_aggregate_exact", "cache_anthropic", "gate_id_reasons"] {
        every_changed_leaf_is_named(
            &read_folder(&folder.join(name)),
            &["/command_inputs/", "/tool_manifest/files/"],
        );
    }
}

#[test]
fn a_mismatch_shows_the_saved_and_the_derived_value() {
    let files = Draft::default().build();
    let plan = "/corpus_manifest/summary/validation_plan";
    let cases = [
        ("/savings_report", "records", Some(json!(6)), "6", "5"),
        ("/savings_report", "records", Some(json!([5])), "an array", "5"),
        ("/savings_report", "records", None, "absent", "present"),
        ("/savings_report", "strict_baseline", Some(json!(0)), "0", "false"),
        ("/savings_report/by_class", "search", None, "absent", "present"),
        ("/savings_report/by_class", "unused", Some(json!({})), "an object", "absent"),
        (
            "",
            "ship_scope",
            Some(json!("do_not_ship")),
            "\"do_not_ship\"",
            "\"external_verified_savings_candidate\"",
        ),
        ("/gates", "endorsed", Some(json!(true)), "true", "absent"),
        (plan, "provider", Some(json!("Other")), "\"Other\"", "\"Example Inference\""),
        (plan, "provider", None, "absent", "present"),
        (plan, "added", Some(json!(1)), "1", "absent"),
    ];
    for (parent, key, value, saved, derived) in cases {
        let lie = forged(&files, |artifact| {
            let object = artifact.pointer_mut(parent).unwrap().as_object_mut().unwrap();
            object.remove(key);
            object.extend(value.map(|value| (key.into(), value)));
        });
        let rejection = refused(check(&lie), Reason::ArtifactMismatch, "artifact.json");
        let place = (rejection.pointer(), rejection.saved(), rejection.derived());
        assert_eq!(place, (Some(&*format!("{parent}/{key}")), Some(saved), Some(derived)));
    }
}

#[test]
fn long_values_are_shown_where_they_differ() {
    let memo = |ending: &str| format!("{}{ending}", "the mémo ".repeat(20));
    let files = Draft::default().set("legal_review", "/evidence_source", memo("of May")).build();
    let in_artifact = forged(&files, |artifact| {
        artifact["review_evidence"]["legal_review"]["summary"]["evidence_source"] = json!(memo("of June"));
    });
    let in_report = rewritten(&files, "finops_report.md", |report| report.replace("of May", "of June"));
    for rejection in [in_artifact, in_report].map(|files| check(&files).unwrap_err()) {
        assert!(rejection.saved().unwrap().contains("of June"), "{rejection}");
        assert!(rejection.derived().unwrap().contains("of May"), "{rejection}");
    }
}

#[test]
fn a_false_record_of_an_unchanged_file_is_the_artifacts_fault() {
    for pointer in ["/inputs/usage_log", "/inputs/usage_log/path"] {
        let lie =
            forged(&Draft::demo().build(), |artifact| *artifact.pointer_mut(pointer).unwrap() = Value::Null);
        assert_eq!(refused(check(&lie), Reason::ArtifactMismatch, "artifact.json").pointer(), Some(pointer));
    }
}

#[test]
fn numbers_compare_by_value_and_wording_is_free() {
    let respelled = forged(&Draft::default().build(), |artifact| {
        artifact["savings_report"]["records"] = json!(5.0);
        artifact["savings_report"]["saved_kry"] = json!(189_966);
        artifact["review_evidence"]["buyer_feedback"]["summary"]["buyer_materiality"]["plausible_monthly_savings_usd"] =
            json!(1250.0);
        artifact["gates"]["product"]["checks"][0]["detail"] = json!("any words");
    });
    check(&respelled).unwrap();
}

#[test]
fn both_copies_of_the_hash_must_be_fresh() {
    let files = Draft::default().build();
    let hash = hex::encode(check(&files).unwrap().artifact_hash);
    let pointers = ["/artifact_hash", "/claim_evidence_manifest/artifact/artifact_hash"];
    for (copy, pointer) in pointers.into_iter().enumerate() {
        let stale = rewritten(&files, "artifact.json", |text| {
            let (at, _) = text.match_indices(&hash).nth(copy).unwrap();
            [&text[..at], &"0".repeat(64), &text[at + 64..]].concat()
        });
        assert_eq!(
            refused(check(&stale), Reason::ArtifactHashMismatch, "artifact.json").pointer(),
            Some(pointer)
        );
    }
}

#[test]
fn a_failure_under_an_unknown_toolchain_says_so() {
    let lie = forged(&Draft::default().build(), |artifact| artifact["ship_scope"] = json!("do_not_ship"));
    assert!(check(&lie).unwrap_err().to_string().ends_with("unknown toolchain, whose rules may differ"));
}

#[test]
fn settings_must_be_in_range() {
    let files = Draft::demo().build();
    let settings = [
        ("corpus", json!("Real")),
        ("mode", json!("per_request")),
        ("tolerance", json!(0.0)),
        ("tolerance", json!(-1)),
        ("tolerance_pct", json!(-0.5)),
        ("since", json!("2026-09-21")),
        ("until", json!(true)),
        ("replay_pass_rate", json!(1.5)),
        ("strict", json!(true)),
    ];
    for (key, value) in settings {
        let lie = forged(&files, |artifact| artifact["command_inputs"][key] = value);
        let rejection = refused(check(&lie), Reason::BadSetting, "artifact.json");
        assert_eq!(rejection.pointer(), Some(&*format!("/command_inputs/{key}")));
    }
}
