//! What a packet's directory may hold, and where its inputs may lie.

use crate::{agrees, check, refused, rewritten};
use kryverify::Reason;
use kryverify::packet::{self, Entry, EntryKind, MAX_DATA_LEN, MAX_DOCUMENT_LEN, Options, Packet, Rejection};
use kryverify_tests::packet::{entries, verify};
use kryverify_vectors::mint::packet::{Draft, Files, NOW, forged};
use serde_json::{Value, json};

const UNREAD: EntryKind = EntryKind::Unread { len: 1 };

/// Verifies the files with these entries added, each in place of any file of its name.
fn check_with(files: &Files, others: &[(&str, EntryKind)]) -> Result<Packet, Rejection> {
    let mut entries = entries(files);
    entries.retain(|entry| others.iter().all(|(name, _)| name.as_bytes() != entry.name));
    entries.extend(others.iter().map(|&(name, kind)| Entry { name: name.as_bytes(), kind }));
    verify(&entries, NOW)
}

#[test]
fn only_an_external_packet_may_hold_nothing_else() {
    let (external, demo) = (Draft::default().build(), Draft::demo().build());
    let strays = [
        ("notes.txt", UNREAD, Reason::UnboundEntry),
        (".hidden", UNREAD, Reason::UnboundEntry),
        ("empty", EntryKind::Directory, Reason::UnboundEntry),
        ("latest", EntryKind::Symlink, Reason::NotAFile),
        ("pipe", EntryKind::Special, Reason::NotAFile),
    ];
    for (name, kind, reason) in strays {
        refused(check_with(&external, &[(name, kind)]), reason, name);
        check_with(&demo, &[(name, kind)]).unwrap();
    }
}

#[test]
fn inputs_may_lie_in_nested_directories_that_hold_nothing_else() {
    let files = Draft::default().with("usage_log", "logs/2026/usage.jsonl").build();
    let leading = [("logs", EntryKind::Directory), ("logs/2026", EntryKind::Directory)];
    check_with(&files, &leading).unwrap();
    for stray in [("logs/2026/old.jsonl", UNREAD), ("logs/202", EntryKind::Directory)] {
        refused(check_with(&files, &[leading[0], leading[1], stray]), Reason::UnboundEntry, stray.0);
    }
    refused(check_with(&files, &[("logs", EntryKind::Symlink)]), Reason::NotAFile, "logs");
}

#[test]
fn every_file_must_be_a_regular_one_that_was_read() {
    for files in [Draft::default().build(), Draft::demo().build()] {
        for name in files.keys() {
            for kind in [EntryKind::Symlink, EntryKind::Special, EntryKind::Directory] {
                refused(check_with(&files, &[(name, kind)]), Reason::NotAFile, name);
            }
            refused(check_with(&files, &[(name, UNREAD)]), Reason::Unreadable, name);
            let oversized = EntryKind::Unread { len: MAX_DATA_LEN as u64 + 1 };
            refused(check_with(&files, &[(name, oversized)]), Reason::InputTooLarge, name);
        }
    }
    let oversized = vec![b' '; MAX_DOCUMENT_LEN + 1];
    let review = [("legal_review.json", EntryKind::File(&oversized))];
    refused(check_with(&Draft::default().build(), &review), Reason::InputTooLarge, "legal_review.json");
}

#[test]
fn a_missing_file_is_named() {
    let files = Draft::default().build();
    for name in files.keys() {
        let mut fewer = files.clone();
        fewer.remove(name);
        let reason = if name == "artifact.json" { Reason::Unreadable } else { Reason::PacketFileMissing };
        refused(check(&fewer), reason, name);
    }
    refused(check(&Draft::demo().lose("usage_log").build()), Reason::PacketFileMissing, "usage_log.jsonl");
}

#[test]
fn a_packet_that_is_not_external_needs_no_checklist_or_report() {
    let mut files = Draft::demo().build();
    files.retain(|name, _| name != "finops_report.md" && name != "reviewer_checklist.json");
    check(&files).unwrap();
}

#[test]
fn no_packet_may_hold_a_private_file() {
    let files = Draft::demo().build();
    for name in ["kry_data", "Mint.JSONL", "old/ledger.json", "decay.json", "a.KRY_MINT_LOG.bak"] {
        refused(check_with(&files, &[(name, UNREAD)]), Reason::PrivateFile, name);
    }
    check_with(&files, &[("my_ledger.json", UNREAD)]).unwrap();
    refused(
        check(&Draft::demo().with("mint_log", "mint_log.jsonl").build()),
        Reason::PrivateFile,
        "mint_log.jsonl",
    );
}

#[test]
fn an_external_packet_names_no_mint_log() {
    agrees(&Draft::demo().with("mint_log", "receipts.jsonl"), "a demo");
    let external = Draft::default().with("mint_log", "receipts.jsonl").build();
    let rejection = refused(check(&external), Reason::PrivateFile, "artifact.json");
    assert_eq!(rejection.pointer(), Some("/command_inputs/mint_log"));
}

#[test]
fn only_an_external_artifact_must_be_named_artifact_json() {
    for (draft, reason) in [(Draft::demo(), None), (Draft::default(), Some(Reason::BadInputPath))] {
        let mut files = draft.build();
        let artifact = files.remove("artifact.json").unwrap();
        files.insert("out.json".into(), artifact);
        let outcome = packet::verify(
            entries(&files),
            &Options { now: NOW, artifact: b"out.json" },
            &mut vec![0; 1 << 20],
        );
        assert_eq!(outcome.err().map(|rejection| rejection.failure.reason), reason);
    }
}

#[test]
fn a_path_stays_inside_the_packet() {
    let files = Draft::demo().build();
    for path in
        [json!("/etc/hosts"), json!("../x"), json!("a/../../x"), json!(""), json!("."), json!(7), Value::Null]
    {
        let lie = forged(&files, |artifact| artifact["command_inputs"]["usage_log"] = path);
        let rejection = refused(check(&lie), Reason::BadInputPath, "artifact.json");
        assert_eq!(rejection.pointer(), Some("/command_inputs/usage_log"));
    }
}

#[test]
fn a_path_may_take_a_detour_but_not_through_a_symlink() {
    let detour = "./sub/..//usage.jsonl";
    let mut files = Draft::demo().with("usage_log", detour).build();
    let log = files.remove(detour).unwrap();
    files.insert("usage.jsonl".into(), log);
    check_with(&files, &[("sub", EntryKind::Directory)]).unwrap();
    refused(check_with(&files, &[("sub", EntryKind::Symlink)]), Reason::NotAFile, "sub");
}

#[test]
fn a_name_that_is_listed_twice_is_a_bad_argument() {
    let files = Draft::demo().build();
    let twice = [entries(&files), vec![Entry::file(b"usage_log.jsonl", b"")]].concat();
    refused(verify(&twice, NOW), Reason::BadArgument, "usage_log.jsonl");
}

#[test]
fn saving_a_file_again_matters_only_where_its_bytes_are_hashed() {
    type Resave = fn(&str) -> String;
    let forms: [(Resave, &str); 4] = [
        (|text| text.replace('\n', "\r\n"), "CRLF"),
        (|text| format!("\u{FEFF}{text}"), "byte-order mark"),
        (|text| format!("{text}\n"), "final newline"),
        (|text| text.trim_end().into(), "final newline"),
    ];
    let files = Draft::default().build();
    for (name, (resave, cause)) in files.keys().flat_map(|name| forms.map(|form| (name, form))) {
        let outcome = check(&rewritten(&files, name, resave));
        if ["artifact.json", "reviewer_checklist.json", "finops_report.md"].contains(&name.as_str()) {
            outcome.unwrap();
        } else {
            assert!(
                refused(outcome, Reason::InputChanged, name).hint.unwrap().contains(cause),
                "{name}: {cause}"
            );
        }
    }
}

#[test]
fn leftovers_are_listed_in_order_unless_they_are_inputs() {
    let files = Draft::default().with("usage_log", "logs/._usage.jsonl").build();
    let others = [("logs/.DS_Store", UNREAD), ("logs", EntryKind::Directory), ("._", UNREAD)];
    let packet = check_with(&files, &others).unwrap();
    assert_eq!(Vec::from_iter(packet.ignored.names()), ["._", "logs/.DS_Store"]);
    let changed = rewritten(&files, "logs/._usage.jsonl", |text| format!("{text}\n"));
    refused(check(&changed), Reason::InputChanged, "logs/._usage.jsonl");
    let only_leftovers = [("notes", EntryKind::Directory), ("notes/.DS_Store", UNREAD)];
    refused(check_with(&files, &only_leftovers), Reason::UnboundEntry, "notes");
}

#[test]
fn any_number_of_leftovers_is_counted_and_fits_the_report() {
    let names = Vec::from_iter((0..500).map(|number| format!("._{number:03}{}", "\u{1}".repeat(200))));
    let others = Vec::from_iter(names.iter().rev().map(|name| (name.as_str(), UNREAD)));
    let draft = Draft::demo().set("attestation", "/receipts", 9).failing(&["attestation_verifies"]);
    let packet = check_with(&draft.build(), &others).unwrap();
    assert_eq!(packet.ignored.count(), 500);
    assert_eq!(Vec::from_iter(packet.ignored.names()), names[..4]);
    // The checks that pass here would add less than 4 KiB if they failed.
    kryverify::report::to_json(&packet, &mut [0; packet::MAX_REPORT_LEN - 4096]).unwrap();
}
