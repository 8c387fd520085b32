//! Per-request matching under the newer rules: by request id, and on a row's uncached prompt.

use crate::agrees;
use crate::reconciliation::bare;
use kryverify::packet::UnmatchedReason::{self, *};
use kryverify::packet::{ClaimId, ClaimStatus, MatchingBasis, Packet, ShipScope, Unmatched};
use kryverify_vectors::mint::packet::{Draft, SINCE};
use kryverify_vectors::mint::sha256_hex;
use serde_json::{Value, json};

fn reasons(packet: &Packet) -> Vec<UnmatchedReason> {
    packet.unmatched.receipts().iter().map(|receipt| receipt.reason).collect()
}

/// One receipt and one row of the same counts, each with these members.
fn pair(receipt: &Value, row: &Value) -> Draft {
    let mut draft = bare(&[[5, 7]], &[[5, 7]]).newer().without_ids();
    for (input, place, members) in [("t1_manifest", "/receipts/0", receipt), ("provider_export", "/0", row)] {
        for (key, value) in members.as_object().unwrap() {
            draft = draft.set(input, &format!("{place}/{key}"), value.clone());
        }
    }
    draft
}

#[test]
fn the_ways_in_which_a_receipt_names_its_request() {
    let digest = sha256_hex("é-1");
    let receipts = [
        (json!({ "provider_request_id": "é-1" }), None),
        (json!({ "provider_request_id": "é-1", "provider_request_id_sha256": digest }), None),
        (json!({ "detail": "a//openrouter:é-1/openrouter:é-1\u{1F}b" }), None),
        (json!({ "detail": "/openrouter: /openrouter:/openrouter:é-1" }), None),
        (json!({ "detail": ["/openrouter:other"], "provider_request_id": "é-1" }), None),
        (json!({ "detail": "/OpenRouter:é-1 openrouter:é-1" }), Some(MissingReceiptId)),
        (json!({ "detail": ["/open", "router:é-1"] }), Some(MissingReceiptId)),
        (json!({ "detail": "/openrouter:" }), Some(InvalidReceiptId)),
        (json!({ "detail": { "a": { "/openrouter:é-1": 1 } } }), Some(InvalidReceiptId)),
        (json!({ "detail": "/openrouter:é-1/openrouter:é-2" }), Some(InvalidReceiptId)),
        (
            json!({ "provider_request_id": null, "provider_request_id_sha256": digest }),
            Some(InvalidReceiptId),
        ),
        (json!({ "provider_request_id": "" }), Some(InvalidReceiptId)),
        (json!({ "provider_request_id": "é-1\u{A0}" }), Some(InvalidReceiptId)),
        (json!({ "provider_request_id": "\u{1C}é-1" }), Some(InvalidReceiptId)),
        (json!({ "provider_request_id_sha256": digest.to_uppercase() }), Some(InvalidReceiptId)),
        (json!({ "provider_request_id_sha256": digest[2..] }), Some(InvalidReceiptId)),
        (json!({ "provider_request_id_sha256": format!("{digest}00") }), Some(InvalidReceiptId)),
        (json!({ "provider_request_id": "é 1" }), Some(NoMatchingProviderId)),
    ];
    for (receipt, reason) in receipts {
        let packet = agrees(&pair(&receipt, &json!({ "id": "é-1" })), &receipt);
        assert_eq!(reasons(&packet), reason.as_slice(), "{receipt}");
    }
}

#[test]
fn the_ways_in_which_a_row_does() {
    let rows = [
        (json!({ "request_id": "a" }), None),
        (json!({ "id": "a", "request_id": "a" }), None),
        (json!({ "id": "a", "request_id": "b" }), Some(InvalidProviderId)),
        (json!({ "id": "a", "request_id": null }), Some(InvalidProviderId)),
        (json!({ "id": 1 }), Some(InvalidProviderId)),
        (json!({ "usage/id": "a", "generation_id": "a" }), Some(MissingProviderId)),
    ];
    for (row, reason) in rows {
        let packet = agrees(&pair(&json!({ "provider_request_id": "a" }), &row), &row);
        assert_eq!(reasons(&packet), reason.as_slice(), "{row}");
    }
}

#[test]
fn half_a_character_is_no_id() {
    // The minter's JSON cannot hold one, so the text differs from the draft in that alone.
    for (key, bad, half) in
        [("provider_request_id", " ", r"\ud800"), ("detail", "/openrouter:", r"\/openrouter:\udc00")]
    {
        let draft = pair(&json!({ key: bad }), &json!({ "id": "\u{FFFD}" }));
        let draft = draft.respell("t1_manifest", &format!(r#""{bad}""#), &format!(r#""{half}""#));
        assert_eq!(reasons(&agrees(&draft, key)), [InvalidReceiptId]);
    }
}

#[test]
fn matching_agrees_with_the_obvious_way_with_ids_or_without() {
    let mut random = fastrand::Rng::with_seed(16);
    for round in 0..400 {
        let range = random.u64(2..6);
        let mut tokens =
            || Vec::from_iter((0..random.usize(1..30)).map(|_| [random.u64(..range), random.u64(1..range)]));
        let (receipts, rows) = (tokens(), tokens());
        let mut draft = bare(&receipts, &rows).newer().without_ids().with("tolerance", random.u64(..2));
        for (at, [prompt, completion]) in rows.into_iter().enumerate().filter(|(at, _)| at % 3 != round % 4) {
            let read = random.u64(..=prompt);
            let usage = json!({
                "input_tokens": prompt - read, "cache_read_input_tokens": read, "output_tokens": completion,
            });
            draft = draft.set("provider_export", &format!("/{at}/usage"), usage);
        }
        if random.bool() {
            let mut ids = || Vec::from_iter((0..random.usize(..60)).map(|_| random.usize(..40)));
            (draft.receipt_ids, draft.row_ids) = (ids(), ids());
            draft = draft.set("provider_export", "/0/request_id", "gen-0");
        }
        agrees(&draft, round);
    }
}

#[test]
fn only_kept_receipts_decide_the_basis_and_the_duplicates() {
    let second_only = bare(&[[1, 1], [2, 2]], &[[2, 2]]).newer().with("since", SINCE + 2.0);
    let (mut on_counts, mut by_id) = (second_only.clone().without_ids(), second_only);
    (on_counts.receipt_ids, by_id.receipt_ids) = (vec![0], vec![0, 0]);
    for (draft, basis) in [(on_counts, MatchingBasis::TokenCountsOnly), (by_id, MatchingBasis::RequestId)] {
        let packet = agrees(&draft, basis);
        assert_eq!((packet.matching_basis, packet.unmatched.count()), (Some(basis), 0));
    }
}

#[test]
fn equal_token_counts_alone_support_no_external_claim() {
    let outcome = |draft: Draft| {
        let packet = agrees(&draft, "the basis");
        (packet.ship_scope, packet.claim(ClaimId::ProviderReconciled))
    };
    let on_counts = Draft::default().newer().without_ids();
    assert_eq!(outcome(Draft::default().newer()), (ShipScope::External, ClaimStatus::Allowed));
    assert_eq!(outcome(on_counts.clone().aggregate()), (ShipScope::External, ClaimStatus::Allowed));
    assert_eq!(outcome(on_counts), (ShipScope::Internal, ClaimStatus::Blocked));
}

#[test]
fn an_aggregate_needs_no_ids_once_it_is_assessed() {
    let aggregate = bare(&[[5, 7]], &[[5, 7]]).newer().without_ids().aggregate();
    agrees(&aggregate.clone().with("until", SINCE + 1.0), "no receipts");
    agrees(&aggregate.clone().text("provider_export", "null"), "a null export");
    agrees(&aggregate.lose("provider_export").failing(&["reconciliation_assessment_error"]), "a lost export");
    agrees(&Draft::demo().newer().aggregate(), "no export");
}

#[test]
fn all_unmatched_receipts_are_counted_and_the_first_are_placed() {
    let mut draft = bare(&[[1, 1]; 30], &[[1, 2]]).newer();
    draft.receipt_ids.truncate(26);
    let ids = [json!("prompt: hi"), json!(7), json!("x".repeat(40))];
    for (at, id) in ids.into_iter().enumerate() {
        draft = draft.set("t1_manifest", &format!("/receipts/{}/receipt_id", at + 1), id);
    }
    let (unmatched, manifest) =
        (agrees(&draft, "thirty").unmatched.clone(), &draft.build()["t1_manifest.json"]);
    let counts = [(MissingReceiptId, 4), (TokenMismatch, 1), (NoMatchingProviderId, 25)];
    assert_eq!((Vec::from_iter(unmatched.by_reason()), unmatched.count()), (counts.into(), 30));
    let ids = Vec::from_iter(unmatched.receipts().iter().map(|receipt| receipt.id()));
    assert_eq!(
        (&ids[..4], ids.len()),
        (&[Some("KRY-00000001"), None, None, None][..], Unmatched::MAX_LISTED)
    );
    let second = &manifest[unmatched.receipts()[1].offset as usize..];
    assert!(second.strip_prefix(b"{").unwrap().trim_ascii_start().starts_with(br#""receipt_id": "prompt"#));
}
