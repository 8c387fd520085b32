//! Records that others signed.

use crate::Folder;
use base64ct::{Base64, Encoding};
use kryverify_tests::{corpus_lines, real_records};
use serde_json::{Value, json};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The corpus says only that these are refused. Each must also name its own cause.
fn cause(id: &str) -> &'static str {
    match id.split_once('/').unwrap().1 {
        "other_work" => "work_mismatch",
        "other_binding" => "binding_mismatch",
        "v4_work_alone" => "agent_needed",
        "other_key" | "rail_edited" | "no_envelope" | "signed_by_neighbour" => "signature_mismatch",
        "scheme_2" => "signature_scheme",
        "v3_at_238_bytes" | "v2_at_239_bytes" | "cut" => "pdr_length",
        "empty" => "empty_input",
        "s_plus_order" => "signature_out_of_range",
        "other_digest" => "value_mismatch",
        "digest_absent" => "nothing_to_compare",
        "other_tok" => "token_mismatch",
        "other_policy" => "policy_mismatch",
        "no_jti" | "no_kid" => "missing_field",
        "two_issuers" => "repeated_member",
        "unknown_kid" => "unknown_kid",
        "crit" => "critical_header",
        "alg_mislabelled" => "wrong_algorithm",
        "der" => "der_signature",
        "padded" => "bad_base64",
        "four_parts" => "not_a_jws",
        "off_curve_key" => "key_off_curve",
        "other_curve_label" | "receipt_key" => "unsuitable_key",
        "too_old" => "too_old",
        "too_new" => "too_new",
        "other_tag" => "header_shape",
        "other_event_id" => "event_id_mismatch",
        "body_edited" => "body_mismatch",
        "header_twice" => "repeated_header",
        _ => panic!("no cause is listed for {id}"),
    }
}

fn files_and_args(case: &Value) -> (Folder, Vec<&str>) {
    let add = |folder: Folder, (name, content): (&String, &Value)| match content.as_str() {
        Some(content) => folder.with(name, content),
        None => folder.with(name, Base64::decode_vec(text(&content["base64"])).unwrap()),
    };
    let folder = case["files"].as_object().unwrap().iter().fold(Folder::new(), add);
    (folder, case["args"].as_array().unwrap().iter().map(text).collect())
}

#[test]
fn field_cases() {
    for case in corpus_lines("field-cases.ndjson") {
        let ((folder, args), id) = (files_and_args(&case), text(&case["id"]));
        let (ran, report) = (folder.run(&args), folder.json(&args).report());
        match text(&case["verdict"]) {
            "REFUSED" => assert_ne!(report["verdict"], "VALID", "{id}"),
            verdict => assert_eq!(report["verdict"], verdict, "{id}: {report}"),
        }
        assert_eq!(ran.status == 0, case["verdict"] == "VALID", "{id}");
        if let Some(words) = case["says"].as_array() {
            assert!(words.iter().any(|word| ran.stdout.to_lowercase().contains(text(word))), "{id}: {ran:?}");
        }
        for (name, expected) in case["json"].as_object().into_iter().flatten() {
            match expected.as_array().filter(|names| !names.is_empty()) {
                Some(names) => {
                    let printed = report[name].as_array().unwrap();
                    assert!(names.iter().all(|name| printed.contains(name)), "{id}: {report}");
                }
                None => assert_eq!(&report[name], expected, "{id}"),
            }
        }
    }
}

#[test]
fn signed_cases() {
    for case in corpus_lines("signed-cases.ndjson") {
        let (folder, args) = files_and_args(&case);
        let (id, is_valid) = (text(&case["id"]), case["verdict"] == "VALID");
        assert_eq!(
            folder.json(&args).report()["reason"],
            if is_valid { "verified" } else { cause(id) },
            "{id}"
        );
        let ran = folder.run(&args);
        assert_eq!([ran.status == 0, ran.stdout.ends_with("VERDICT: VALID\n")], [is_valid; 2], "{id}");
        assert!(!ran.stdout.contains('\x1b'), "{id}");
    }
}

/// Runs `args` on `input`, expects the record's verdict, and returns the report.
fn check(record: &Value, input: impl ToString, args: &[&str]) -> Value {
    let report = Folder::new().with("input", input.to_string()).json(&[args, &["input"]].concat()).report();
    assert_eq!(report["verdict"], text(&record["expected"]).to_uppercase(), "{}", record["name"]);
    report
}

#[test]
fn mainnet_pdrs_and_their_fields() {
    let external =
        [("payment_anchor_type", "payment_type"), ("timestamp_utc", "timestamp"), ("issuer_id", "issuer")];
    for record in [real_records("pdr-external"), real_records("pdr-internal")].concat() {
        let report =
            check(&record, text(&record["pdr_b64"]), &["pdr", "--key", text(&record["notary_pubkey_hex"])]);
        let mut compared = 0;
        for (name, expected) in record.as_object().unwrap() {
            let ours = external.iter().find(|(theirs, _)| theirs == name).map_or(&**name, |(_, ours)| ours);
            if let Some(printed) = report.get(ours) {
                assert_eq!(printed, expected, "{name}");
                compared += 1;
            }
        }
        assert!(compared >= 8, "{report}");
    }
}

#[test]
fn published_merkle_proofs() {
    for record in real_records("merkle-inclusion") {
        let reply = json!({
            "merkle_leaf": record["leaf"], "merkle_index": record["index"],
            "merkle_tree_size": record["tree_size"], "merkle_proof": record["path"],
        });
        let size = record["tree_size"].to_string();
        check(&record, reply, &["merkle", "--root", text(&record["root"]), "--size", &size]);
    }
}

#[test]
fn wallet_signatures() {
    for record in real_records("nep413") {
        let message = json!({
            "message": record["message"], "nonce": record["nonce_b64"], "recipient": record["recipient"],
            "callbackUrl": record["callback_url"], "publicKey": record["public_key"],
            "signature": record["signature"],
        });
        let [key, recipient, nonce] =
            ["public_key_hex", "recipient", "nonce_b64"].map(|name| text(&record[name]));
        let report =
            check(&record, message, &["nep413", "--key", key, "--recipient", recipient, "--nonce", nonce]);
        assert!(["verified", "signature_mismatch"].contains(&text(&report["reason"])), "{report}");
    }
}
