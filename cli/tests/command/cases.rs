//! The project's vectors.

use crate::{Folder, sample};
use kryverify_vectors::case::Case;
use kryverify_vectors::mint::base64;
use kryverify_vectors::suites;

fn double(digits: &[u8]) -> f64 {
    f64::from_be_bytes(hex::FromHex::from_hex(digits).unwrap())
}

/// The command for a case, with its files in `folder`.
pub fn command(format: &str, case: &Case, mut folder: Folder) -> (Folder, Vec<String>) {
    let mut args = vec![format.into(), "input".into()];
    for (field, value) in case.fields() {
        let option = field.replace('_', "-");
        let (option, text) = match field {
            "key" if format == "pdr" => ("key", hex::encode(value)),
            "other_key" => ("key", hex::encode(value)),
            "payment_types" => ("payment", Vec::from_iter(value.iter().map(u8::to_string)).join(",")),
            "asked_message" | "asked_callback_url" => {
                (&option["asked-".len()..], String::from_utf8(value.into()).unwrap())
            }
            "work_hash" | "agent_key" | "root" | "old_root" => (&*option, hex::encode(value)),
            "asked_leaf" => ("leaf", hex::encode(value)),
            "offer" => ("offer", double(value).to_string()),
            "agent_signature" => ("agent-sig", base64(value)),
            "nonce" => ("nonce", base64(value)),
            "key" | "issuer" | "subject" | "recipient" | "size" | "tok" | "digest_key" | "url" | "now"
            | "typ" | "profile" | "party" | "old_size" => {
                (&*option, String::from_utf8(value.into()).unwrap())
            }
            "anchor" | "jwks" | "policy" | "escrow_lock" | "headers" | "value" | "registry"
            | "registry_anchor" | "signer" | "council" => {
                folder = folder.with(field, value);
                (if field == "value" { "value-file" } else { &*option }, field.into())
            }
            "signature" if format == "attestation" => {
                folder = folder.with(field, value);
                (field, field.into())
            }
            _ => continue,
        };
        args.extend([format!("--{option}"), text]);
    }
    args.extend(case.get("allow_legacy").map(|_| "--allow-legacy".into()));
    if let multipliers @ [_, ..] = &case.all("multiplier").map(double).collect::<Vec<_>>()[..] {
        folder = folder.with("multipliers", serde_json::json!({ "multipliers": multipliers }).to_string());
        args.extend(["--multipliers".into(), "multipliers".into()]);
    }
    if case.get("header_name").is_some() {
        // A file holds a line break only by folding.
        let fold = |value: &[u8]| String::from_utf8_lossy(value).replace('\n', "\n folded").into_bytes();
        let line = |(name, value)| [name, b": ".as_slice(), &fold(value), b"\n"].concat();
        let lines: Vec<_> = case.all("header_name").zip(case.all("header_value")).flat_map(line).collect();
        folder = folder.with("headers", lines);
        args.extend(["--headers".into(), "headers".into()]);
    }
    // The command checks a registry only beside an attestation.
    (folder.with("input", case.get("input").unwrap_or(sample("savings.json").as_bytes())), args)
}

#[test]
fn every_case_gets_its_verdict_reason_and_exit_status() {
    let suites = [
        ("attestation", suites::attestation::cases()),
        ("attestation", suites::authorship::cases()),
        ("attestation", suites::registry::cases()),
        ("pdr", suites::pdr::cases()),
        ("nep413", suites::nep413::cases()),
        ("merkle", suites::merkle::cases()),
        ("receipt", suites::receipt::cases()),
        ("webhook", suites::webhook::cases()),
    ];
    for (format, case) in
        suites.iter().flat_map(|(format, cases)| cases.iter().map(move |case| (format, case)))
    {
        let (folder, args) = command(format, case, Folder::new());
        let (verdict, reason) = (case.text("verdict").unwrap(), case.text("reason").unwrap());
        let status = match verdict {
            "VALID" => 0,
            "NOT_CHECKED" => 2,
            _ => 1,
        };
        let (ran, json) = (folder.run(&args), folder.json(&args));
        assert!(ran.stdout.ends_with(&format!("\nVERDICT: {verdict}\n")), "{}: {ran:?}", case.name());
        assert_eq!(json.report()["reason"], reason, "{}", case.name());
        assert_eq!([ran.status, json.status], [status; 2], "{}", case.name());
    }
}
