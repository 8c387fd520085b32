//! The options and the messages of the signed formats. `cases` has their verdicts.

use crate::{Folder, sample, sample_command};
use kryverify_vectors::mint::{Ckrets, Notary, Wallet, base64, sha256};
use serde_json::json;

fn with(format: &str, more: &[&str]) -> Vec<String> {
    sample_command(format).into_iter().chain(more.iter().map(|word| word.to_string())).collect()
}

#[test]
fn notary_keys_come_as_text_or_in_files_and_each_record_names_its_own() {
    let [first, second, third] = [1, 2, 3].map(|seed| hex::encode(Notary::new(seed).key()));
    let record = |line: u8| base64(Notary::new(1 + line % 4).external(3, sha256([line]))) + "\n";
    let folder = Folder::new()
        .with("keys", format!("\u{FEFF}# Ours\r\n{first}\r\n\r\n0x{second} # until March\r\n"))
        .with("records", (0..80).map(record).collect::<String>());
    let ran = folder.json(&["pdr", "records", "--lines", "--key", "keys", "--key", &third]);
    let signers = [json!(first), json!(second), json!(third), json!(null)];
    assert!(ran.reports().iter().map(|report| &report["key"]).eq(signers.iter().cycle().take(80)), "{ran:?}");

    let run = |keys: &str| Folder::new().with("keys", keys).run(&["pdr", "pdr.txt", "--key", "keys"]);
    run(&format!("{first}\n{}\n", &second[1..])).says(2, "see keys: line 2");
    run("# none\n").says(2, "see keys: it holds no key");
    folder.run(&["pdr", "pdr.txt", "--key", "absent.key"]).says(2, "nor is there a file of that name");
}

#[test]
fn a_refused_payment_or_event_is_named() {
    let folder = Folder::new();
    folder.run(&with("pdr", &["--payment", "near_direct", "--payment", "X402_BASE"])).says(0, "VALID");
    folder.run(&with("pdr", &["--payment", "NEAR_DIRECT"])).says(1, "it is X402_BASE");
    folder.run(&with("pdr", &["--payment", "CASH"])).says(2, "one of UNPAID, NEAR_DIRECT");
    folder.run(&with("receipt", &["--typ", "create"])).says(1, r#"it is "reveal""#);
}

#[test]
fn a_bad_escrow_lock_is_named_with_its_fault() {
    let internal =
        |seed, kind, seq, parent| Notary::new(seed).internal(kind, sha256(sample("work.txt")), seq, parent);
    let run = |lock: &[u8], more: &[&str]| {
        let args = with("pdr", &[&["--escrow-lock", "lock"], more].concat());
        Folder::new().with("pdr.txt", internal(1, 9, 8, 7)).with("lock", lock).run(&args)
    };
    run(sample("pdr.txt").as_bytes(), &[]).says(1, "see lock: it is an external record of type X402_BASE");
    run(&internal(1, 4, 7, 0)[..100], &[]).says(1, "193 in the internal form of version 3: see lock");
    run(&internal(2, 4, 7, 0), &[]).says(1, "another key signed it: see lock");
    run(&internal(2, 4, 7, 0), &["--key", &hex::encode(Notary::new(2).key())]).says(1, "escrow_mismatch");
}

#[test]
fn a_key_that_the_jwks_lacks_is_named_as_text() {
    let signer = Ckrets::new(5);
    let mut header = signer.header();
    header["kid"] = "next\u{1b}[2J".into();
    let folder = Folder::new().with("receipt.txt", signer.sign(header, Ckrets::claims(1)));
    folder.run(&sample_command("receipt")).says(1, r#"the kid is "next\u{1b}[2J""#);
    Folder::new()
        .with("jwks.json", r#"{"keys":[]}"#)
        .run(&sample_command("webhook"))
        .says(1, r#"the kid is "key-6""#);
}

#[test]
fn a_broken_key_is_named_with_its_file_and_a_compressed_body_as_such() {
    let folder = Folder::new().with("jwks.json", sample("jwks.json").replace(r#""x": ""#, r#""x": "AAAA"#));
    folder.run(&sample_command("receipt")).says(2, r#"see jwks.json: the kid is "key-5""#);
    folder.run(&sample_command("webhook")).says(2, r#"see jwks.json: the kid is "key-6""#);
    let folder = Folder::new().with("webhook-body.json", b"\x1F\x8B\x08");
    folder.run(&sample_command("webhook")).says(1, "this file is compressed");
}

#[test]
fn padding_and_a_second_record_are_named() {
    let padded = sample("receipt.txt").replacen('.', "=.", 1);
    Folder::new()
        .with("receipt.txt", padded)
        .run(&sample_command("receipt"))
        .says(1, "this token has `=` padding");
    for (format, name) in [("pdr", "pdr.txt"), ("receipt", "receipt.txt"), ("nep413", "wallet-message.json")]
    {
        Folder::new().with(name, sample(name).repeat(2)).run(&sample_command(format)).says(1, "give --lines");
    }
}

#[test]
fn a_wallet_reply_asks_for_the_option_that_it_lacks() {
    let nonce = hex::encode(Wallet::NONCE);
    let reply = Wallet::new(3).reply("Hello", Some("https://app.example/"));
    let run = |more: &[&str]| {
        Folder::new().with("wallet-message.json", reply.to_string()).run(&with("nep413", more))
    };
    run(&[]).says(2, "give the --message");
    run(&["--message", "Hello"]).says(2, "give the --nonce");
    run(&["--message", "Hello", "--nonce", &nonce]).says(1, "--callback-url gives it");
    let wrong_url = run(&["--message", "Hello", "--nonce", &nonce, "--callback-url", "https://eve.example/"]);
    assert!(wrong_url.status == 1 && !wrong_url.stdout.contains("no callback"), "{wrong_url:?}");
}

#[test]
fn what_is_unchecked_shows_in_every_form_of_output() {
    let key = sample("notary.key");
    let commands = [
        (vec!["pdr", "pdr.txt", "--key", &key].into_iter().map(String::from).collect(), "work"),
        (sample_command("nep413"), "nonce"),
        (sample_command("receipt")[..6].to_vec(), "secret"),
    ];
    for (args, name) in commands {
        let folder = Folder::new();
        folder.run(&args).says(0, "note: No ");
        folder.run(&[&args[..], &args[1..2]].concat()).says(0, &format!("(unchecked: {name})"));
        assert_eq!(folder.json(&args).report()["unchecked"], json!([name]));
    }
}

#[test]
fn the_library_serializes_each_result_as_the_command_prints_it() {
    use kryverify::receipt::{Jwks, webhook::Delivery};
    use kryverify::{host, merkle, nep413};

    let (jwks, signer) = (sample("jwks.json"), Ckrets::new(5));
    let jwks = Jwks::parse(jwks.as_bytes()).unwrap();
    let mut claims = Ckrets::claims(1);
    claims["more"] = json!([null, true, -7, 2.5, u64::MAX, {"\"": []}]);
    let folder = Folder::new().with("receipt.txt", signer.sign(signer.header(), &claims));
    let check = |args: &[String], serialized: serde_json::Result<serde_json::Value>| {
        let mut printed = folder.json(args).report();
        printed.as_object_mut().unwrap().remove("file");
        assert_eq!((serialized.unwrap(), &printed["verdict"]), (printed.clone(), &json!("VALID")));
    };

    let keys = host::decode_keys(sample("notary.key").as_bytes()).unwrap();
    let record = host::PdrVerifier::new(&keys).verify(sample("pdr.txt").as_bytes());
    check(&sample_command("pdr")[..4], serde_json::to_value(record.unwrap()));

    let (key, document) =
        (host::decode_keys(sample("wallet.key").as_bytes()).unwrap()[0], sample("wallet-message.json"));
    let reply =
        host::verify_wallet_reply(document.as_bytes(), &key, &nep413::Challenge::new(Wallet::RECIPIENT));
    check(&sample_command("nep413"), serde_json::to_value(reply.unwrap()));

    let tree = merkle::Tree { root: host::decode_bytes(&sample("merkle-root.txt")).unwrap(), size: 7 };
    let leaf = merkle::verify_json(sample("merkle-proof.json").as_bytes(), &tree);
    check(&sample_command("merkle"), serde_json::to_value(leaf.unwrap()));

    let token = signer.sign(signer.header(), &claims);
    let receipt = host::ReceiptVerifier::new(jwks.clone(), Ckrets::ISSUER).verify(token.as_bytes());
    check(&sample_command("receipt")[..6], serde_json::to_value(receipt.unwrap()));

    let (headers, body) =
        (host::split_headers(sample("webhook-headers.txt").as_bytes()).unwrap(), sample("webhook-body.json"));
    let delivery = Delivery { url: Ckrets::URL.as_bytes(), headers, body: body.as_bytes() };
    let event = host::verify_webhook(delivery, &jwks, 1_798_761_600);
    check(&sample_command("webhook"), serde_json::to_value(event.unwrap()));
}
