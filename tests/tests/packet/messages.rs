//! What a refusal or a failed check tells its reader.

use crate::{agrees, cause, check, refused, rewritten};
use kryverify::Reason;
use kryverify_vectors::mint::packet::{Draft, forged};
use serde_json::json;

#[test]
fn a_cause_names_its_input_its_place_and_what_is_wanted() {
    let legal =
        |draft: Draft| cause(&agrees(&draft.failing(&["legal_review_valid"]), "legal"), "legal_review_valid");
    let edited = |pointer, value| legal(Draft::default().set("legal_review", pointer, value));
    assert_eq!(
        edited("/legal_claim_checks/carbon_language_checked", json!(false)),
        "legal_review.legal_claim_checks.carbon_language_checked: is not true"
    );
    assert_eq!(
        edited("/reviewed_claims", json!(["external_verified_savings"])),
        "legal_review.reviewed_claims: lacks the entry tradeable_token"
    );
    let not_json = legal(Draft::default().text("legal_review", "[1,?]"));
    assert!(not_json.starts_with("legal_review: ") && not_json.ends_with(" (byte 3)"), "{not_json}");
}

#[test]
fn a_broken_attestation_is_named_with_the_link_and_the_field() {
    let draft = Draft::demo().set("attestation", "/links/0/kry_minted", "much");
    let cause = cause(&agrees(&draft.failing(&["attestation_verifies"]), "text"), "attestation_failed");
    assert!(cause.starts_with("attestation.links[0].kry_minted: "), "{cause}");
}

#[test]
fn a_check_that_is_falsely_passed_is_refused_with_its_cause() {
    let files = Draft::default().set("legal_review", "/evidence_source", "TBD").build();
    let message = refused(check(&files), Reason::ArtifactMismatch, "artifact.json").to_string();
    assert!(message.contains("(legal_review.evidence_source: is a generic placeholder)"), "{message}");
}

#[test]
fn only_a_line_of_the_report_is_called_a_line() {
    let message = check(&rewritten(&Draft::demo().build(), "artifact.json", |_| "7".into())).unwrap_err();
    assert!(message.to_string().contains(": the root is 7"), "{message}");
}

#[test]
fn a_file_that_is_not_checked_is_not_blamed_on_the_toolchain() {
    let export = r#"[{"prompt_tokens":18446744073709551616}]"#;
    let files = Draft::default().text("provider_export", export).build();
    assert!(!refused(check(&files), Reason::InputTooLarge, "provider_export.json").unknown_toolchain);
}

#[test]
fn a_value_is_shown_from_its_start_unless_it_differs_late() {
    // The opening quote is the first byte that is alike.
    for (alike, lead) in [(96, '"'), (97, '…')] {
        let memo = |ending| format!("{}{ending}", "m".repeat(alike - 1));
        let files = Draft::default().set("legal_review", "/evidence_source", memo('a')).build();
        let lie = forged(&files, |artifact| {
            artifact["review_evidence"]["legal_review"]["summary"]["evidence_source"] = json!(memo('b'));
        });
        assert!(check(&lie).unwrap_err().saved().unwrap().starts_with(lead), "{alike}");
    }
}

#[test]
fn a_long_value_is_cut_and_ends_in_an_ellipsis() {
    let lie = forged(&Draft::demo().build(), |artifact| artifact["ship_scope"] = json!("x".repeat(200)));
    assert_eq!(check(&lie).unwrap_err().saved().unwrap(), format!("\"{}…", "x".repeat(123)));
}

#[test]
fn a_changed_input_is_described_as_it_is_and_then_as_it_was_recorded() {
    let files = Draft::demo().build();
    let recorded = files["usage_log.jsonl"].len();
    let longer = check(&rewritten(&files, "usage_log.jsonl", |text| format!("{text}\n"))).unwrap_err();
    let sizes = format!("its size in bytes is {}, but the artifact has {recorded} at", recorded + 1);
    assert!(longer.to_string().contains(&sizes), "{longer}");
    let edited =
        check(&rewritten(&files, "usage_log.jsonl", |text| text.replace("48000", "98000"))).unwrap_err();
    assert!(
        edited.to_string().contains(&format!("its SHA-256 is {}", edited.derived().unwrap())),
        "{edited}"
    );
}

#[test]
fn a_compressed_usage_log_is_named_as_one() {
    let files = Draft::demo().text("usage_log", *b"\x1F\x8B\x08\0").build();
    assert!(refused(check(&files), Reason::BadUsageLog, "usage_log.jsonl").to_string().contains("gzip"));
}
