//! The packets that the reference tool built.

use kryverify::packet::MAX_REPORT_LEN;
use kryverify::report::to_json;
use kryverify_tests::corpus;
use kryverify_tests::packet::read_folder;
use serde_json::Value;

/// Our reason for the first of the reference's failure codes.
fn reason_for(code: &Value) -> &[&str] {
    match code.as_str() {
        Some("artifact_hash") => &["artifact_hash_mismatch"],
        Some("body") => &["artifact_mismatch", "input_changed"],
        Some("checklist_mismatch") => &["checklist_mismatch"],
        Some("input_path") => &["bad_input_path"],
        Some("privacy") => &["private_text"],
        Some("report_mismatch") => &["report_mismatch"],
        Some("report_missing") => &["packet_file_missing"],
        Some("unbound_entry") => &["unbound_entry"],
        // The reference lets a private file pass in a packet that is not external.
        Some("private_file") | None => &["private_file"],
        Some(unknown) => panic!("unknown code {unknown}"),
    }
}

#[test]
fn every_corpus_packet_gets_its_verdict_scope_gates_and_claims() {
    check_corpus("packets", "kry 0.1.2");
}

#[test]
fn so_does_every_packet_under_the_newer_rules() {
    check_corpus("packets-0.1.16", "kry 0.1.16");
}

fn check_corpus(name: &str, rules: &str) {
    let Some(folder) = corpus(name) else { return };
    let expected: Value =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let cases = expected["cases"].as_object().unwrap();
    assert!(!cases.is_empty());
    for (name, case) in cases {
        let outcome = crate::check(&read_folder(&folder.join(name)));
        let report: Value =
            serde_json::from_str(to_json(&outcome, &mut [0; MAX_REPORT_LEN]).unwrap()).unwrap();
        assert_eq!(report["verdict"], case["verdict"], "{name}: {report}");
        assert_eq!(report["rules"], rules, "{name}");
        if outcome.is_err() {
            assert!(
                reason_for(&case["failures"][0]).contains(&report["reason"].as_str().unwrap()),
                "{name}: {report}"
            );
            continue;
        }
        let keys = ["ship_scope", "gates", "claims", "external_blockers", "reconcile_verdict", "readiness"];
        for key in keys.into_iter().chain(["independent_agreement"]) {
            assert_eq!(report[key], case[key], "{name}: {key}");
        }
        assert_eq!(report["savings"]["saved_kry"], case["saved_kry"], "{name}");
        assert_eq!(
            report["known_toolchain"],
            rules == "kry 0.1.2" && name != "bad_other_toolchain",
            "{name}"
        );
    }
}

#[test]
fn a_log_that_claims_more_than_the_export_bills_is_valid_and_weak() {
    let Some(folder) = corpus("packet-unconfirmed") else { return };
    let packet = crate::check(&read_folder(&folder)).unwrap();
    assert!(packet.weaknesses.metered_beyond_export);
    assert_eq!(
        (packet.metered.logged_completion_tokens, packet.metered.confirmed_total_tokens),
        (40_000_000_275, 4205)
    );
}
