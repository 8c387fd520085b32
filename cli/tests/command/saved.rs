//! Files as editors and shells save them.

use crate::{DIGEST_KEY, Folder, sample, sample_command};
use kryverify_vectors::mint::json::reversed;
use kryverify_vectors::mint::{Notary, base64, sha256};
use serde_json::Value;

pub fn encodings(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{FEFF}{}", text.replace("\r\n", "\n").replace('\n', "\r\n"));
    [
        format!("\u{FEFF}{text}").into(),
        format!("{}\r\n\r\n", &windows[3..]).into(),
        text.replace('\r', "").trim_end().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

fn layouts(text: &str) -> Vec<Vec<u8>> {
    let Ok(value) = serde_json::from_str::<Value>(text) else { return Vec::new() };
    let tabs = format!("{value:#}").replace("\n  ", "\n\t");
    [value.to_string(), tabs, format!("{:#}", reversed(&value))].map(Vec::from).into()
}

#[test]
fn every_text_file_gives_the_same_output_however_it_was_saved() {
    let files = [
        ("attestation", "savings.json"),
        ("attestation", "savings.anchor.json"),
        ("pdr", "pdr.txt"),
        ("nep413", "wallet-message.json"),
        ("merkle", "merkle-proof.json"),
        ("receipt", "receipt.txt"),
        ("receipt", "jwks.json"),
        ("receipt", "policy.json"),
        ("webhook", "jwks.json"),
        ("webhook", "webhook-headers.txt"),
    ];
    for (format, name) in files {
        let (args, text) = (sample_command(format), sample(name));
        let clean = Folder::new().run(&args);
        clean.says(0, "VERDICT: VALID");
        for bytes in encodings(&text).into_iter().chain(layouts(&text)) {
            assert_eq!(Folder::new().with(name, bytes).run(&args), clean, "{name}");
        }
    }
}

#[test]
fn replies_and_escrow_locks_too() {
    let replies = [("pdr", "pdr.txt", "pdr_b64"), ("receipt", "receipt.txt", "receipt")];
    for (format, name, member) in replies {
        for bytes in encodings(&format!("{{\n  \"{member}\": \"{}\"\n}}\n", sample(name).trim())) {
            Folder::new().with(name, bytes).run(&sample_command(format)).says(0, "VERDICT: VALID");
        }
    }
    let [lock, settled] = [(4, 7, 0), (9, 8, 7)]
        .map(|(kind, seq, parent)| Notary::new(1).internal(kind, sha256(sample("work.txt")), seq, parent));
    let args = [sample_command("pdr"), vec!["--escrow-lock=lock".into()]].concat();
    for bytes in encodings(&base64(lock)) {
        Folder::new().with("pdr.txt", &settled).with("lock", bytes).run(&args).says(0, "NEAR_ESCROW_SETTLED");
    }
}

#[test]
fn keys_and_signatures_may_be_pasted_from_a_saved_file() {
    let (signature, agent_key) = ([0x51; 64], [0x52; 32]);
    let binding = sha256([&sha256(sample("work.txt"))[..], &signature, &agent_key].concat());
    let folder = Folder::new().with("pdr.txt", Notary::new(1).external(4, binding));
    let saved = |text: &str| format!("\u{FEFF}{text}\r\n");
    let (key, agent_key, mut wrapped) =
        (saved(&sample("notary.key")), saved(&hex::encode(agent_key)), base64(signature));
    wrapped.insert(76, '\n');
    let agent = ["--agent-key", &agent_key, "--agent-sig", &wrapped];
    folder
        .run(&[&["pdr", "pdr.txt", "--work", "work.txt", "--key", &key], &agent[..]].concat())
        .says(0, "No signature by the agent was verified");

    let mut args = sample_command("receipt");
    *args.last_mut().unwrap() = saved(DIGEST_KEY);
    folder.run(&args).says(0, "VERDICT: VALID");
}

#[test]
fn a_raw_pdr_is_not_taken_for_text() {
    let notary = Notary::new(1);
    let record = notary.external(3, sha256(sample("work.txt")));
    let with_marks = |number: u8| {
        notary.resign(&record, |payload| {
            payload[111..119].copy_from_slice(&[b'\r', b'\n', 0xFF, 0xFE, 0xEF, 0xBB, 0xBF, number])
        })
    };
    let ends_in_a_newline = (0..=255).map(with_marks).find(|record| record.ends_with(b"\n")).unwrap();
    Folder::new().with("pdr.txt", ends_in_a_newline).run(&sample_command("pdr")).says(0, "0d0afffeefbbbf");
}

#[test]
fn where_bytes_are_signed_or_hashed_the_refusal_names_the_cause() {
    for (format, name) in [("webhook", "webhook-body.json"), ("receipt", "value.txt")] {
        let [with_mark, with_crlf, _, utf16, _] = encodings(&sample(name));
        let with_newline = format!("{}\n", sample(name)).into();
        let saved = [
            (with_mark, "this file starts with a byte-order mark"),
            (with_crlf, "this file ends with CRLF"),
            (with_newline, "this file ends with a newline"),
            (utf16, "this file is in UTF-16"),
        ];
        for (bytes, cause) in saved {
            Folder::new().with(name, bytes).run(&sample_command(format)).says(1, cause);
        }
    }
    for bytes in layouts(&sample("webhook-body.json")).into_iter().skip(1) {
        Folder::new().with("webhook-body.json", bytes).run(&sample_command("webhook")).says(1, "indentation");
    }
    for bytes in encodings(&sample("work.txt")) {
        let cause = format!("SHA-256 is {}, in which line endings", hex::encode(sha256(&bytes)));
        Folder::new().with("work.txt", bytes).run(&sample_command("pdr")).says(1, &cause);
    }
}

#[test]
fn headers_may_follow_a_request_line_and_only_others_may_be_folded() {
    let run = |before: &str, after: &str| {
        let headers = format!("{before}{}{after}", sample("webhook-headers.txt"));
        Folder::new().with("webhook-headers.txt", headers).run(&sample_command("webhook"))
    };
    run("POST /ckrets HTTP/1.1\r\nVia: a,\r\n b\r\n", "Via: c\r\n").says(0, "VERDICT: VALID");
    run("\r\n", "\r\n{\n  \"id\": 7\n}\n").says(0, "VERDICT: VALID");
    run("", " more\r\n").says(1, "line_break");
    run("", "webhook-id : evt_8\r\n").says(1, "repeated_header");
    run("Via: a,\n b\n", "prose\n").says(1, "see webhook-headers.txt: line 8");
}
