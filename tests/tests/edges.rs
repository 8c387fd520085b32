//! Rules at their very edge, where a slip would pass every other test.

use kryverify::attestation::{Figures, MAX_ENVELOPE_BYTES, MAX_LINK_BYTES, Options};
use kryverify::{Reason, json::canonicalize, signature::Ed25519Key};
use kryverify_tests::attestation::{stream, verify};
use kryverify_vectors::mint::savings::{self, link, promotion};
use kryverify_vectors::suites;
use serde_json::json;

#[test]
fn no_failure_reads_as_valid() {
    for failure in Reason::ALL.iter().map(|&reason| kryverify::Failure::new(reason)) {
        assert_ne!(failure.verdict(), kryverify::Verdict::Valid);
        assert_ne!(serde_json::to_value(failure).unwrap()["verdict"], "VALID");
    }
}

#[test]
fn a_promotion_that_moves_nothing_is_not_counted() {
    let links = vec![link(1, 30.0), link(2, 0.0), promotion(3, 1), promotion(4, 1), promotion(5, 2)];
    let verified = verify(savings::attestation(links).to_string().as_bytes(), &Options::default()).unwrap();
    assert!(matches!(verified.figures, Figures::Savings(savings) if savings.promotions == 1));
}

#[test]
fn an_anchor_has_its_own_offsets_and_a_missing_member_has_none() {
    let offset = |anchor| verify(b"{}", &Options { anchor, ..Options::default() }).unwrap_err().offset;
    assert_eq!([offset(Some(b"[1,]")), offset(None)], [Some(3), None]);
}

#[test]
fn a_mistyped_key_is_told_from_a_key_of_another_type() {
    let reasons = ["5a5a", "secp256k1:5a5a"].map(|text| text.parse::<Ed25519Key>().unwrap_err().reason);
    assert_eq!(reasons, [Reason::BadKeyText, Reason::UnsupportedKeyType]);
}

#[test]
fn a_key_repeated_below_a_link_is_reported() {
    let document = savings::attestation(vec![savings::with(link(1, 1.0), json!({ "note": { "a": 1 } }))]);
    let text = document.to_string().replace(r#"{"a":1}"#, r#"{"a":0,"a":1}"#);
    assert!(verify(text.as_bytes(), &Options::default()).unwrap().repeated_key);
}

#[test]
fn every_case_of_the_canonical_form() {
    for case in suites::canon::cases() {
        let outcome = canonicalize(case.get("input").unwrap(), &mut [0; 4096]).map(Vec::from);
        let expected = case.get("canonical").map(Vec::from).ok_or(case.text("reason").unwrap());
        assert_eq!(outcome.map_err(|failure| failure.reason.name()), expected, "{}", case.name());
    }
}

#[test]
fn an_envelope_at_its_limit_is_checked_and_a_link_past_it_is_named() {
    let failure = |start: &str, spaces: u64, end: &str| {
        let document = [start, &" ".repeat(spaces as usize), end].concat();
        verify(document.as_bytes(), &Options::default()).map_err(|failure| (failure.reason, failure.link))
    };
    assert_eq!(failure("{", MAX_ENVELOPE_BYTES - 2, "}"), Err((Reason::MissingField, None)));
    assert_eq!(
        failure(r#"{"links":[{},{"#, MAX_LINK_BYTES + (64 << 10), ""),
        Err((Reason::LinkTooLarge, Some(1)))
    );
}

#[test]
fn anchored_tiers_may_be_summed_as_python_has_since_3_12() {
    const LARGE: f64 = (1_u64 << 53) as f64;
    let tiers = [
        ("holdout_validated", LARGE),
        ("provider_metered", 0.4),
        ("tee_attested", 0.4),
        ("tlsn_attested", 0.4),
    ];
    let links = (1..).zip(tiers).map(|(seq, (tier, kry))| {
        savings::with(link(seq, kry), json!({ "evidence_tier": tier, "metered_tokens": [1, 1] }))
    });
    let mut document = savings::attestation(links.collect());
    for (sum, is_valid) in [(LARGE, true), (LARGE + 2.0, true), (LARGE + 4.0, false)] {
        document["veracity"]["anchored_kry"] = sum.into();
        let text = savings::sealed(document.clone()).to_string();
        assert_eq!(verify(text.as_bytes(), &Options::default()).is_ok(), is_valid, "{sum}");
    }
}

#[test]
fn skipped_numbers_are_not_kept() {
    let document = format!("[[{}0]]", r#"{"a":1},"#.repeat(100));
    assert_eq!(
        stream([document.as_bytes()], &Options::default(), &mut [0; 50]),
        Err(Reason::NotAnObject.into())
    );
}
