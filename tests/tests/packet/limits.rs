//! Workspace, the work budget, and input that is broken at random.

use crate::{agrees, check, refused};
use kryverify::packet::{self, Options};
use kryverify::{Reason, Verdict};
use kryverify_tests::packet::entries;
use kryverify_vectors::mint::packet::{Draft, Kind, NOW, Request, forged};
use kryverify_vectors::suites::packet::newer_draft;
use serde_json::json;

#[test]
fn a_short_workspace_gives_no_verdict_and_a_size_that_is_enough() {
    let honest = Draft::default().build();
    let lie = forged(&honest, |artifact| artifact["savings_report"]["records"] = json!(6));
    for files in [honest, lie, newer_draft().build(), newer_draft().without_ids().build()] {
        let verify =
            |size| packet::verify(entries(&files), &Options::at(NOW), &mut vec![0xA5; size]).map(drop);
        let verdict = verify(packet::workspace_size(entries(&files)));
        assert_ne!(verdict.clone().err().map(|rejection| rejection.verdict()), Some(Verdict::NotChecked));
        for size in (0..100_000).step_by(499) {
            let outcome = verify(size);
            let needed = outcome.as_ref().err().and_then(|rejection| rejection.failure.workspace_needed);
            assert_eq!(needed.map_or(outcome, verify), verdict, "{size}");
        }
    }
}

#[test]
fn the_densest_export_fits_the_size_that_is_asked_for() {
    let mut draft = Draft::default().failing(&["provider_export_manifest_valid", "validation_plan_valid"]);
    draft.rows = Some(vec![[0, 0]; 100_000]);
    agrees(&draft.text("provider_export", format!("[{}]", ["{}"; 100_000].join(","))), "empty rows");
}

#[test]
fn matching_above_tolerance_0_has_a_budget() {
    // Every receipt is close to every row in its prompt, and to none in its completion.
    let mut draft = Draft::new(vec![Request::new("c", Kind::Displacement, [0, 1_000_000]); 5001]);
    draft.rows = Some(Vec::from_iter((0..20_000).map(|prompt| [prompt, 0])));
    let draft = draft.failing(&["validation_plan_valid"]);
    agrees(&draft, "tolerance 0");
    refused(check(&draft.with("tolerance", 20_000).build()), Reason::WorkBudget, "provider_export.json");
}

#[test]
fn a_token_count_beyond_64_bits_is_not_checked() {
    let files =
        Draft::default().text("provider_export", r#"[{"prompt_tokens":18446744073709551616}]"#).build();
    refused(check(&files), Reason::InputTooLarge, "provider_export.json");
    let with_its_cache = r#"[{"input_tokens":18446744073709551615,"cache_read_input_tokens":1}]"#;
    let files = Draft::default().newer().text("provider_export", with_its_cache).build();
    refused(check(&files), Reason::InputTooLarge, "provider_export.json");
}

#[test]
fn no_broken_input_makes_it_panic() {
    let (mut random, packets) =
        (fastrand::Rng::with_seed(1), [Draft::default().build(), newer_draft().build()]);
    let inputs =
        ["usage_log", "attestation", "t1_manifest", "provider_export", "corpus_manifest", "buyer_feedback"];
    for round in 0..1200 {
        let honest = random.choice(&packets).unwrap();
        let input = inputs[round % inputs.len()];
        let name = honest.keys().find(|name| name.split('.').next() == Some(input)).unwrap();
        let mut text = honest[name].clone();
        let at = random.usize(..text.len() - 3);
        let piece =
            random.choice(["", "0", "-1e308", "\"", "\\ud800", "[]", "null", "é", "\":{},\"", " "]).unwrap();
        text.splice(at..at + random.usize(..3), piece.bytes());

        // The file's record is made to match, so that its contents are reached.
        let record = json!({ "path": name, "sha256": kryverify_vectors::mint::sha256_hex(&text), "bytes": text.len() });
        let mut files = forged(honest, |artifact| match input {
            "buyer_feedback" => artifact["review_evidence"][input]["file"] = record,
            _ => artifact["inputs"][input] = record,
        });
        files.insert(name.clone(), text);
        let reason = check(&files).err().map(|rejection| rejection.failure.reason);
        assert!(
            matches!(reason, None | Some(Reason::ArtifactMismatch | Reason::BadUsageLog)),
            "{round}: {reason:?}"
        );
    }
}

#[test]
fn receipts_of_one_prompt_length_stay_within_the_budget() {
    // Walking all the rows of that length for each receipt would take 27,000 squared steps.
    let request = |number: u64| Request::new("c", Kind::Displacement, [1000, 10 + 3 * number]);
    let mut draft = Draft::new((0..27_000).map(request).collect()).with("tolerance", 1);
    draft.rows.as_mut().unwrap().reverse();
    assert_eq!(agrees(&draft, "one prompt length").independent_agreement, Some(1.0));
}

#[test]
fn a_workspace_may_start_at_any_address() {
    let (files, mut buffer) = (Draft::default().build(), vec![0xA5; 1 << 18]);
    for start in 0..8 {
        packet::verify(entries(&files), &Options::at(NOW), &mut buffer[start..]).unwrap();
    }
}

#[test]
fn a_long_string_is_read_to_its_end() {
    // In lower case `İ` grows by half, and an escaped quote must not be taken for the end of the string.
    for (piece, count) in [("İ", 300), ("İ", 1500), ("İ", 40_000), ("\"İ", 40_000)] {
        let padded = |end: &str| format!("{}{end}", piece.repeat(count));
        let with_source = |end| Draft::default().set("legal_review", "/legal_limitations/0", padded(end));
        agrees(&with_source("done"), count);
        agrees(&with_source("TODO").failing(&["legal_review_valid"]), count);
        let prompt = Draft::demo().set("usage_log", "/0/id", padded(" PROMPT: x"));
        agrees(&prompt.failing(&["usage_log_public_packet_safe"]), count);
    }
}
