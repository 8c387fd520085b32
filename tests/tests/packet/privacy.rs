//! The scan for private text, which is located and never shown.

use crate::{CORPUS, PROVIDER, agrees, cause, check, refused, rewritten};
use kryverify::Reason;
use kryverify::packet::MAX_REPORT_LEN;
use kryverify::report::to_json;
use kryverify_vectors::mint::packet::{Draft, Files, Kind, Request, forged};
use serde_json::{Value, json};

const SAFE_LOG: &str = "usage_log_public_packet_safe";
const SECRET: &str = "swordfish";

fn in_review(key: &str, value: impl Into<Value>, is_private: bool) {
    let notes = json!([{ key: value.into() }]);
    let draft = Draft::default().set("outside_review", "/notes", notes.clone());
    agrees(&draft.failing(is_private.then_some("outside_review_valid").as_slice()), notes);
}

#[test]
fn keys() {
    let private =
        ["input", "Response", "System-Prompt", "chat id", "_body_", "my_prompt_texts", "xraw_requests"];
    private.into_iter().for_each(|key| in_review(key, 1, true));
    let public =
        ["systemPrompt", "input_size", "somebody", "Prompt-Tokens", "native_tokens_prompt", "chaté", ""];
    public.into_iter().for_each(|key| in_review(key, "text", false));
}

#[test]
fn strings() {
    let private = [
        "prompt: hi",
        "a RAW_RESPONSE \n= 1",
        "{\"body\" : 1}",
        "'request\":",
        "(request_payload=",
        "é-input:",
    ];
    private.into_iter().for_each(|text| in_review("note", text, true));
    let public = [
        "prompt",
        "body: 1",
        "reprompt: 1",
        "my_prompt: 1",
        "éinput: 1",
        "\"body\" = 1",
        "prompt': 1",
        "12:30",
    ];
    public.into_iter().for_each(|text| in_review("note", text, false));
    in_review("list", json!([1, ["output=1"]]), true);
}

#[test]
fn the_log_and_the_export_allow_text_only_under_listed_keys() {
    let cases = [
        ("user", json!("ann"), [false, false]),
        ("extra", json!({}), [false, false]),
        ("latency", json!(0.25), [true, true]),
        ("Request-ID", json!("r1"), [true, true]),
        ("tag", json!("a"), [true, false]),
        ("finish_reason", json!("stop"), [false, true]),
        ("native_tokens_prompt", json!(1), [true, false]),
        ("id", json!("prompt: hi"), [false, false]),
    ];
    let files = [("usage_log", SAFE_LOG), ("provider_export", "provider_export_manifest_valid")];
    for (key, value, are_public) in cases {
        for ((input, check), is_public) in files.into_iter().zip(are_public) {
            let draft = Draft::default().set(input, &format!("/1/{key}"), value.clone());
            agrees(&draft.failing((!is_public).then_some(check).as_slice()), (input, key));
        }
    }
}

#[test]
fn the_newer_rules_hold_usage_details_to_their_forms() {
    // Whether it is public in the log and the export, and then in any other file.
    let cases = [
        ("input_tokens_details", json!({ "cached_tokens": 1, "cache_write_tokens": 0 }), [true, true]),
        ("Output-Tokens-Details", json!({ "reasoning_tokens": 1 }), [true, true]),
        ("prompt_tokens_details", json!({ "audio_tokens": null, "cached_tokens": 2 }), [true, true]),
        ("prompt_tokens_details", json!({}), [true, true]),
        ("prompt_tokens_details", json!(null), [false, false]),
        ("prompt_tokens_details", json!({ "Cached_tokens": 1 }), [false, false]),
        ("input_tokens_details", json!({ "cached_tokens": null }), [false, false]),
        ("input_tokens_details", json!({ "cached_tokens": 1.0 }), [false, false]),
        ("input_tokens_details", json!({ "cached_tokens": { "cached_tokens": 1 } }), [false, false]),
        ("input_tokens_details", json!({ "audio_tokens": 1 }), [false, false]),
        ("output_tokens_details", json!(3), [false, false]),
        ("completion_tokens_details", json!({}), [false, false]),
        ("service_tier", json!("priority_on_demand"), [true, true]),
        ("service_tier", json!("Standard"), [false, true]),
        ("speed", json!(null), [true, true]),
        ("speed", json!(1), [false, true]),
        ("inference_geo", json!(["us"]), [false, true]),
        ("context_window", json!("200k-1M"), [true, true]),
        ("cache_creation", json!({ "ephemeral_5m_input_tokens": 1 }), [true, true]),
        ("cache_creation", json!({ "note": "text" }), [false, true]),
        ("usage", json!({ "speed": "slow" }), [false, true]),
    ];
    for (key, value, [in_data, elsewhere]) in cases {
        let files = [
            ("usage_log", "/2/usage", SAFE_LOG, in_data),
            ("provider_export", "/1/usage", "provider_export_manifest_valid", in_data),
            ("outside_review", "", "outside_review_valid", elsewhere),
        ];
        for (input, place, check, is_public) in files {
            let draft = Draft::default().newer().set(input, &format!("{place}/{key}"), value.clone());
            agrees(&draft.clone().failing((!is_public).then_some(check).as_slice()), (input, key, &value));
            // The scan goes on after such a value.
            agrees(
                &draft.set(input, &format!("{place}/chat"), 1).failing(&[check]),
                (input, key, "then a chat"),
            );
        }
    }
    let older = Draft::default().set("usage_log", "/2/service_tier", "standard");
    agrees(&older.failing(&[SAFE_LOG]), "the older rules know none of these");
}

#[test]
fn a_record_that_is_no_object_is_scanned_before_the_newer_rules_drop_it() {
    let draft = Draft::demo().newer();
    let log = String::from_utf8(draft.build()["usage_log.jsonl"].clone()).unwrap();
    agrees(&draft.text("usage_log", log + r#""prompt: hi""#).failing(&[SAFE_LOG]), "a string");
}

#[test]
fn dropped_records_repeated_keys_and_escapes_are_scanned_too() {
    let log = String::from_utf8(Draft::demo().build()["usage_log.jsonl"].clone()).unwrap();
    let deep = |levels| format!(r#"{{"usage":{}{{"ts":1}}{}}}"#, "[".repeat(levels), "]".repeat(levels));
    agrees(&Draft::demo().text("usage_log", log.clone() + &deep(61)), "64 levels");
    let lines =
        [r#"{"id":"prompt: a","id":"b"}"#, r#"{"pr\u006fmpt":1}"#, r#"{"id":"prompt\u003a a"}"#, &deep(62)];
    for line in lines {
        let packet = agrees(&Draft::demo().text("usage_log", log.clone() + line).failing(&[SAFE_LOG]), line);
        let cause = cause(&packet, SAFE_LOG);
        let offset: usize = cause.split(['(', ')', ' ']).rev().nth(1).unwrap().parse().unwrap();
        assert!((log.len()..log.len() + line.len()).contains(&offset), "{cause}");
    }
}

#[test]
fn an_external_packet_has_no_private_text_in_the_files_that_no_gate_scans() {
    for input in ["t1_manifest", PROVIDER, CORPUS] {
        let files = Draft::default().set(input, "/note", format!("prompt: {SECRET}")).build();
        let name = format!("{input}.json");
        let offset = refused(check(&files), Reason::PrivateText, &name).failure.offset.unwrap();
        assert!(files[&name][offset as usize..].starts_with(b"prompt: "));
    }
    agrees(&Draft::demo().set("t1_manifest", "/note", "prompt: hi"), "a demo");
}

#[test]
fn a_class_is_no_private_key() {
    let files = Draft::new(vec![Request::new("chat", Kind::Displacement, [10, 9000])]).build();
    let lie =
        forged(&files, |artifact| artifact["savings_report"]["by_class"]["chat"]["tier"] = json!("best"));
    let message = check(&lie).unwrap_err().to_string();
    assert!(message.contains(r#"/by_class/chat/tier is "best""#), "{message}");
}

#[test]
fn private_text_reaches_no_message() {
    let private = format!("{SECRET}, then prompt: hi");
    let review = |pointer, value: Value| {
        Draft::default().set("legal_review", pointer, value).failing(&["legal_review_valid"]).build()
    };
    let lie = |files: &Files, pointer: &str, value: Value| {
        forged(files, |artifact| *artifact.pointer_mut(pointer).unwrap() = value)
    };
    let summary = "/review_evidence/legal_review/summary";
    let (in_text, honest) = (review("/evidence_source", json!(private)), Draft::default().build());
    let (in_key, chat) = (
        review("/legal_claim_checks/chat", json!({ SECRET: 1 })),
        format!("{summary}/legal_claim_checks/chat"),
    );
    let packets = [
        lie(&in_text, &format!("{summary}/evidence_source"), json!("a memo")),
        lie(
            &review("/legal_claim_checks/chat", json!([SECRET])),
            &format!("{summary}/legal_claim_checks/chat/0"),
            json!(""),
        ),
        lie(&in_key, &format!("{chat}/{SECRET}"), json!(2)),
        lie(&in_key, &chat, json!({})),
        lie(&in_key, &chat, json!({ SECRET: 1, format!("{SECRET}2"): 1 })),
        lie(
            &review("/legal_claim_checks/by_class", json!({ "chat": SECRET })),
            &format!("{summary}/legal_claim_checks/by_class/chat"),
            json!(""),
        ),
        lie(&honest, "/ship_scope", json!(private)),
        lie(&honest, "/ship_scope", json!(format!("{SECRET}{} prompt: hi", " ".repeat(600)))),
        lie(&honest, "/gates/kill", json!({ &private: 1 })),
        lie(&honest, "/gates/kill", json!({ "transcript": SECRET })),
        forged(&honest, |artifact| artifact["prompt"] = json!(SECRET)),
        rewritten(&honest, "finops_report.md", |report| format!("{report}{private}")),
        rewritten(&honest, "usage_log.jsonl", |log| format!("{log}{private}")),
        in_text,
    ];
    for (index, files) in packets.iter().enumerate() {
        let outcome = check(files);
        let message = outcome.as_ref().err().map(ToString::to_string).unwrap_or_default();
        let shown = message + to_json(&outcome, &mut [0; MAX_REPORT_LEN]).unwrap();
        assert!(!shown.contains(SECRET), "{index}: {shown}");
    }
}
