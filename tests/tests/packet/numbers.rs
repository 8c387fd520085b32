//! Numbers are equal only at exactly the same value, however they are written.

use crate::{CORPUS, agrees, check, refused, rewritten};
use kryverify::Reason;
use kryverify_vectors::mint::packet::{Draft, Kind, Request, forged};
use serde_json::{Value, json};

/// The first integer that a float cannot hold, and the float that it rounds to.
const ODD: u64 = (1 << 53) + 1;
const ROUNDED: f64 = ODD as f64;

fn is_a_copy(source: Value, copy: Value) -> bool {
    let key = "plausible_monthly_savings_usd";
    let files = Draft::default()
        .set("buyer_feedback", "/buyer_materiality/plausible_monthly_savings_usd", source)
        .build();
    let copied = forged(&files, |artifact| {
        artifact["review_evidence"]["buyer_feedback"]["summary"]["buyer_materiality"][key] = copy;
    });
    check(&copied).err().is_none_or(|rejection| rejection.failure.reason != Reason::ArtifactMismatch)
}

#[test]
fn an_integer_is_not_the_float_that_it_rounds_to() {
    assert!(is_a_copy(json!(ODD - 1), json!(ROUNDED)));
    assert!(!is_a_copy(json!(ODD), json!(ROUNDED)));
    assert!(is_a_copy(json!(0), json!(-0.0)));
}

#[test]
fn a_count_has_no_fraction_and_no_further_digit() {
    let files = Draft::default().build();
    for records in [json!(5.5), json!(50), json!(0), json!("5")] {
        let lie = forged(&files, |artifact| artifact["savings_report"]["records"] = records);
        let rejection = refused(check(&lie), Reason::ArtifactMismatch, "artifact.json");
        assert_eq!(rejection.pointer(), Some("/savings_report/records"));
    }
}

#[test]
fn an_underscore_in_a_token_count_stands_between_digits() {
    for count in ["1_", "_1", "1__0", "1_.0"] {
        let record = json!({ "model": "m", "output_tokens": count });
        let mut draft = Draft::demo().text("usage_log", record.to_string());
        draft.requests = vec![Request::new("m", Kind::Free, [0, 0])];
        agrees(&draft.failing(&["positive_savings"]), count);
    }
}

#[test]
fn a_planned_tolerance_of_minus_zero_is_zero() {
    let honest = Draft::default().build();
    let manifest = str::from_utf8(&honest["corpus_manifest.json"]).unwrap();
    let signed = manifest.replace("\"tolerance\": 0", "\"tolerance\": -0");
    assert_ne!(signed, manifest);
    let files = Draft::default().text(CORPUS, signed).build();
    // The minter reads -0 as a float, where Python reads an integer.
    let report = |text: &str| text.replace("unavailable records", "0 records");
    check(&rewritten(&files, "finops_report.md", report)).unwrap();
}
