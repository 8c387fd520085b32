//! Input that is large, too large or endless, and output that nobody reads.

use crate::many::on;
use crate::{Folder, Ran, sample, sample_command};
use kryverify_vectors::mint::{Ckrets, Wallet};
use kryverify_vectors::suites::{receipt, webhook};
use serde_json::json;
use std::io::{self, Read};
use std::process::Stdio;

/// Feeds one byte until the command stops reading, which it must do long before 1 GiB.
fn fed_without_end(args: &[String], byte: u8) -> Ran {
    let folder = Folder::new();
    let mut command = folder.command(args);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let fed = io::copy(&mut io::repeat(byte).take(1 << 30), child.stdin.as_mut().unwrap());
    assert_eq!(fed.map_err(|error| error.kind()), Err(io::ErrorKind::BrokenPipe), "{args:?}");
    child.wait_with_output().unwrap().into()
}

#[test]
fn endless_input_is_refused_in_place_of_any_file() {
    for format in ["pdr", "nep413", "merkle", "receipt", "webhook"] {
        let args = sample_command(format);
        for place in
            (0..args.len()).filter(|&place| args[place].ends_with(".txt") || args[place].ends_with(".json"))
        {
            let mut args = args.clone();
            args[place] = "-".into();
            fed_without_end(&args, b' ').says(2, "the limit is");
        }
    }
    for byte in [b'A', b'\n'] {
        fed_without_end(&on("receipt", &["-", "--lines"]), byte).says(2, "the limit is");
    }
}

#[test]
fn a_line_over_the_limit_stops_no_other() {
    for len in [(1 << 20) + 1, 5 << 20] {
        let text = format!("{0}{1}\n{0}", sample("pdr.txt"), "A".repeat(len));
        let reports = Folder::new().with("all", text).json(&on("pdr", &["all", "--lines"])).reports();
        let reasons: Vec<_> = reports.iter().map(|report| &report["reason"]).collect();
        assert_eq!(reasons, ["verified", "input_too_large", "verified"]);
        assert_eq!(reports[2]["line"], 3);
    }
}

#[test]
fn records_and_key_sets_far_above_64_kib_verify() {
    let padding = "p".repeat(256 << 10);
    let mut claims = Ckrets::claims(1);
    (0..20_000).for_each(|number| claims[number.to_string()] = 0.into());
    let mut jwks = receipt::jwks();
    jwks["keys"].as_array_mut().unwrap().splice(0..0, (0..10_000).map(|kid| json!({"kid": kid.to_string()})));
    let parameters = webhook::signer().parameters(webhook::CREATED, webhook::CREATED);
    let delivery = webhook::signer().deliver(json!({"id": Ckrets::EVENT_ID, "note": padding}), &parameters);
    let folder = Folder::new()
        .with("jwks.json", jwks.to_string())
        .with("receipt.txt", receipt::signer().sign(receipt::signer().header(), claims))
        .with("wallet-message.json", Wallet::new(3).sign(&padding, None).to_string())
        .with("webhook-headers.txt", delivery.header_lines())
        .with("webhook-body.json", delivery.body);
    for format in ["nep413", "receipt", "webhook"] {
        assert_eq!(folder.json(&sample_command(format)).report()["verdict"], "VALID");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new().with("all", sample("pdr.txt").repeat(5000));
    let canon = vec!["canon".into(), "savings.json".into()];
    for args in
        [on("pdr", &["all", "--lines"]), sample_command("receipt"), sample_command("attestation"), canon]
    {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(folder.command(&args).stdout(writer).output().unwrap());
        // Another test's child may hold the pipe open for a moment, and let a short output through.
        assert!(ran.stderr.is_empty() && ran.status != 1, "{ran:?}");
    }
}
