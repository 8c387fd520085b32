//! Which rules a packet is held to.

use crate::{agrees, check, refused};
use kryverify::packet::{Gates, RuleSet};
use kryverify::{Reason, Verdict};
use kryverify_tests::{corpus, packet::read_folder};
use kryverify_vectors::mint::packet::{Draft, Files, forged};
use serde_json::{Value, json};

const ARTIFACT: &str = "artifact.json";

fn without(files: &Files, pointers: &[&str]) -> Files {
    forged(files, |artifact| {
        for (parent, key) in pointers.iter().map(|pointer| pointer.rsplit_once('/').unwrap()) {
            artifact.pointer_mut(parent).and_then(Value::as_object_mut).unwrap().remove(key).unwrap();
        }
    })
}

#[test]
fn a_packet_says_which_rules_it_was_held_to() {
    let [older, newer] = [Draft::default(), Draft::default().newer()].map(|draft| agrees(&draft, "honest"));
    assert_eq!((older.rules, older.prompt_cache), (RuleSet::Kry0_1_2, None));
    assert_eq!((newer.rules, newer.prompt_cache.unwrap().unpriced_calls), (RuleSet::Kry0_1_16, 4));
    let checks = kryverify::packet::Gate::ALL.map(|gate| newer.gates.checks(gate).count());
    assert_eq!(checks.iter().sum::<usize>(), Gates::CHECKS);
}

#[test]
fn either_mark_of_the_newer_rules_is_enough_to_be_held_to_them() {
    let files = Draft::demo().newer().build();
    let removals: [&[&str]; 2] =
        [&["/assurance_scopes"], &["/savings_report/prompt_cache", "/savings_report/source_assurance"]];
    for removed in removals {
        let rejection = refused(check(&without(&files, removed)), Reason::ArtifactMismatch, ARTIFACT);
        assert_eq!((rejection.rules, rejection.pointer()), (Some(RuleSet::Kry0_1_16), Some(removed[0])));
    }
}

#[test]
fn a_shape_that_neither_set_covers_is_not_checked() {
    let (older, newer) = (Draft::demo().build(), Draft::demo().newer().build());
    let packets = [
        (
            without(&newer, &["/assurance_scopes", "/savings_report/source_assurance"]),
            "/savings_report/prompt_cache",
        ),
        (
            forged(&older, |artifact| artifact["savings_report"]["prompt_cache"] = json!(null)),
            "/savings_report/prompt_cache",
        ),
        (
            without(&Draft::default().newer().build(), &["/research_assessment/reconcile/token_consistency"]),
            "/research_assessment/reconcile",
        ),
        (forged(&older, |artifact| artifact["signature"] = json!("")), "/signature"),
        (
            forged(&newer, |artifact| artifact["savings_report"]["batches"] = json!(0)),
            "/savings_report/batches",
        ),
    ];
    for (files, pointer) in packets {
        let rejection = refused(check(&files), Reason::UnknownPacketRules, ARTIFACT);
        assert_eq!(
            (rejection.verdict(), rejection.pointer(), rejection.rules),
            (Verdict::NotChecked, Some(pointer), None)
        );
    }
}

#[test]
fn the_known_toolchain_has_its_own_rules_whatever_the_shape() {
    let Some(folder) = corpus("packets") else { return };
    let files = read_folder(&folder.join("pass_holdout"));
    for key in ["assurance_scopes", "signature"] {
        let lie = forged(&files, |artifact| artifact[key] = json!({}));
        assert_eq!(refused(check(&lie), Reason::ArtifactMismatch, ARTIFACT).rules, Some(RuleSet::Kry0_1_2));
    }
}

#[test]
fn the_declared_veracity_is_copied_whatever_it_is() {
    for veracity in [json!(null), json!("high"), json!({ "veracity_floor": 7 })] {
        let draft = Draft::demo().newer().set("attestation", "/veracity", veracity.clone());
        agrees(&draft.failing(&["attestation_verifies"]), veracity);
    }
}
