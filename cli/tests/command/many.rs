//! Many records in one run: enough of them to bring in prepared keys, batches and threads.

use crate::saved::encodings;
use crate::{Folder, Ran, sample, sample_command};
use kryverify_vectors::mint::{Ckrets, Notary, Wallet, base64, sha256};
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

/// The sample's command, on other inputs.
pub fn on(format: &str, inputs: &[impl AsRef<str>]) -> Vec<String> {
    let mut args = sample_command(format);
    args.splice(1..2, inputs.iter().map(|input| input.as_ref().into()));
    args
}

/// Records and the reason that each must get.
fn mixed(format: &str) -> Vec<(String, &'static str)> {
    let pdr = |seed| base64(Notary::new(seed).external(3, sha256(sample("work.txt"))));
    let message = Wallet::new(3).sign("Pay Ann", None).to_string();
    let [signer, successor, stranger] = [5, 7, 9].map(Ckrets::new);
    match format {
        "pdr" => vec![
            (pdr(1), "verified"),
            (pdr(2), "signature_mismatch"),
            ("no record!".into(), "not_a_pdr"),
            (base64(Notary::new(1).external(2, [0; 32])), "work_mismatch"),
            (json!({"pdr_b64": pdr(1)}).to_string(), "verified"),
        ],
        "nep413" => vec![
            (message.replace("Ann", "Eve"), "signature_mismatch"),
            ("{".into(), "unexpected_end"),
            (message, "verified"),
        ],
        _ => vec![
            (signer.receipt(1), "verified"),
            (successor.receipt(2), "verified"),
            (successor.sign(signer.header(), Ckrets::claims(3)), "signature_mismatch"),
            (stranger.receipt(4), "unknown_kid"),
            (json!({"receipt": signer.receipt(5)}).to_string(), "verified"),
            (json!({"receipt": successor.receipt(6)}).to_string(), "verified"),
            ("a.b".into(), "not_a_jws"),
        ],
    }
}

fn with_two_keys() -> Folder {
    Folder::new()
        .with("jwks.json", json!({"keys": ([5, 7].map(|seed| Ckrets::new(seed).jwk("sig")))}).to_string())
}

fn places_and_reasons(ran: &Ran, place: &str) -> Vec<String> {
    ran.reports().iter().map(|report| format!("{} {}", report[place], report["reason"])).collect()
}

#[test]
fn each_line_keeps_its_own_verdict_and_number() {
    for format in ["pdr", "nep413", "receipt"] {
        let kinds = mixed(format);
        for (count, jobs) in [(7, "--jobs=1"), (100, "--jobs=3"), (700, "--jobs=1"), (3500, "--jobs=2")] {
            let records = kinds.iter().cycle().take(count);
            let text: String = records.clone().map(|(record, _)| format!("{record}\n \n")).collect();
            let ran = with_two_keys().with("all", text).json(&on(format, &["all", "--lines", jobs]));
            let expected =
                records.zip((1..).step_by(2)).map(|((_, reason), line)| format!("{line} {reason:?}"));
            assert_eq!(places_and_reasons(&ran, "line"), expected.collect::<Vec<_>>(), "{format} {count}");
            assert_eq!(ran.status, 1);
        }
    }
}

#[test]
fn each_file_keeps_its_own_verdict_and_an_unreadable_one_stops_no_other() {
    for format in ["pdr", "nep413", "receipt"] {
        let records: Vec<_> = mixed(format).into_iter().cycle().take(60).collect();
        let mut names: Vec<_> = (0..records.len()).map(|number| number.to_string()).collect();
        let mut files: Vec<_> = names.iter().cloned().zip(&records).collect();
        let folder = files.iter().fold(with_two_keys(), |folder, (name, (text, _))| folder.with(name, text));
        let absent = (String::new(), "unreadable");
        files.insert(1, ("absent".into(), &absent));
        names.insert(1, "absent".into());
        let ran = folder.json(&on(format, &names));
        let expected: Vec<_> =
            files.iter().map(|(name, (_, reason))| format!("{name:?} {reason:?}")).collect();
        assert_eq!((places_and_reasons(&ran, "file"), ran.status), (expected, 2));
    }
}

#[test]
fn lines_read_the_same_however_they_were_saved() {
    let (text, args) = (format!("{0}\n{0}", sample("pdr.txt")), on("pdr", &["all", "--lines"]));
    for bytes in encodings(&text) {
        let ran = Folder::new().with("all", bytes).run(&args);
        let valid = "VALID: 2027-01-01T00:00:00Z X402_BASE";
        assert_eq!(ran.stdout, format!("all:1: {valid}\nall:3: {valid}\n"));
        ran.says(0, "2 of 2 VALID");
    }
}

#[test]
fn no_record_is_no_success() {
    for text in ["", "\n\r\n", "\u{FEFF}"] {
        Folder::new().with("all", text).run(&on("pdr", &["all", "--lines"])).says(2, "holds no record");
    }
}

#[test]
fn a_line_is_answered_before_the_next_arrives() {
    let folder = Folder::new();
    let mut command = folder.command(&on("receipt", &["-", "--lines"]));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for line in 1..=20 {
        child.stdin.as_ref().unwrap().write_all(sample("receipt.txt").as_bytes()).unwrap();
        let expected = format!("-:{line}: VALID: 2027-01-01T00:00:00Z reveal rcp_00000001");
        assert_eq!(answers.next().unwrap().unwrap(), expected);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_fault_that_all_inputs_share_is_the_verdict_of_each() {
    let faults = [
        ("attestation", "savings.anchor.json", "absent", "unreadable", "see absent"),
        ("pdr", "work.txt", "absent", "unreadable", "see absent"),
        ("pdr", &sample("notary.key"), "mine", "bad_key_text", "--key"),
        ("nep413", &sample("wallet.key"), "secp256k1:1", "unsupported_key_type", "--key"),
        ("receipt", "jwks.json", "policy.json", "bad_jwks", "see policy.json"),
        ("receipt", "policy.json", "jwks.json", "bad_policy", "see jwks.json"),
        ("receipt", "value.txt", "absent", "unreadable", "see absent"),
        ("webhook", "webhook-headers.txt", "absent", "unreadable", "see absent"),
    ];
    let folder = Folder::new();
    for (format, good, bad, reason, place) in faults {
        let spoil = |args: Vec<String>| -> Vec<_> {
            args.into_iter().map(|arg| if arg == good.trim() { bad.into() } else { arg }).collect()
        };
        let args = spoil(sample_command(format));
        let ran = folder.run(&args);
        ran.says(2, place);
        assert!(ran.stdout.ends_with("\nVERDICT: NOT_CHECKED\n"), "{ran:?}");
        assert_eq!(folder.json(&args).report()["reason"], reason);
        if format != "webhook" {
            let ran = folder.json(&spoil(on(format, &["a", "b", "--lines"])));
            assert_eq!(
                places_and_reasons(&ran, "file"),
                ["a", "b"].map(|file| format!("{file:?} {reason:?}"))
            );
            assert_eq!(ran.status, 2);
        }
    }
}
