//! What reaches the terminal, and what never does.

use crate::{DIGEST_KEY, Folder, Ran, sample, sample_command};
use kryverify_vectors::mint::{Ckrets, Notary, Wallet, sha256};
use kryverify_vectors::suites::receipt::signer;
use serde_json::Value;

const HOSTILE: &str = "\x1b[2J\u{9b}\u{202e}\nVERDICT: X";

#[test]
fn text_from_a_record_stays_text() {
    let mut claims = Ckrets::claims(1);
    (claims["typ"], claims[HOSTILE]) = (HOSTILE.into(), serde_json::json!([HOSTILE]));
    let notary = Notary::new(1);
    let pdr = notary.resign(&notary.external(3, sha256(sample("work.txt"))), |payload| {
        payload[11..11 + HOSTILE.len()].copy_from_slice(HOSTILE.as_bytes())
    });
    let folder = Folder::new()
        .with("pdr.txt", hex::encode(pdr))
        .with("wallet-message.json", Wallet::new(3).sign(HOSTILE, Some(HOSTILE)).to_string())
        .with("receipt.txt", signer().sign(signer().header(), format!("{claims:#}")));
    for format in ["pdr", "nep413", "receipt"] {
        for options in [&[][..], &["--json".into()], &["--lines".into()]] {
            let ran = folder.run(&[&sample_command(format), options].concat());
            assert!(ran.status == 0 && !ran.stdout.contains("\nVERDICT: X"), "{ran:?}");
            assert!(!ran.stdout.contains(['\x1b', '\u{9b}', '\u{202e}']), "{ran:?}");
        }
    }
    let reports: Vec<Value> = folder.json(&sample_command("receipt")).reports();
    assert_eq!(reports[0]["claims"], claims);
    assert_eq!(folder.json(&sample_command("nep413")).report()["signed_message"], HOSTILE);
}

#[test]
fn a_refused_record_shows_none_of_its_fields() {
    let forged = Ckrets::new(9).sign(signer().header(), Ckrets::claims(1));
    let folder = Folder::new().with("receipt.txt", forged);
    for ran in [folder.run(&sample_command("receipt")), folder.json(&sample_command("receipt"))] {
        assert!(ran.status == 1 && !ran.stdout.contains("rcp_"), "{ran:?}");
    }
}

#[test]
fn secrets_are_never_printed() {
    let keeps_quiet = |ran: Ran, status| {
        let all = format!("{ran:?}");
        assert!(ran.status == status && !all.contains(&DIGEST_KEY[..8]) && !all.contains("horse"), "{all}");
    };
    let args = sample_command("receipt");
    let (without_key, damaged) = (&args[..args.len() - 2], format!("{DIGEST_KEY}!"));
    for (value, key, status) in
        [("correct horse", DIGEST_KEY, 0), ("wrong horse\n", DIGEST_KEY, 1), ("correct horse", &damaged, 2)]
    {
        let folder = Folder::new().with("value.txt", value);
        keeps_quiet(folder.json(&[without_key, &["--digest-key".into(), key.into()]].concat()), status);
        keeps_quiet(
            folder.command(without_key).env("KRYVERIFY_DIGEST_KEY", key).output().unwrap().into(),
            status,
        );
    }
    let folder = Folder::new();
    let help = folder.command(&["receipt", "--help"]).env("KRYVERIFY_DIGEST_KEY", DIGEST_KEY).output();
    keeps_quiet(help.unwrap().into(), 0);
    keeps_quiet(folder.run(&["pdr", "pdr.txt", "--key", &format!("ed25519:{DIGEST_KEY}")]), 2);
}

#[test]
fn half_a_check_is_wrong_usage() {
    let (key, signature) = (sample("notary.key"), "A".repeat(86));
    let receipt = ["receipt", "receipt.txt", "--jwks", "jwks.json", "--issuer", Ckrets::ISSUER];
    let pdr = ["pdr", "pdr.txt", "--key", &key];
    let halves: [(&[&str], &[&str], &str); 6] = [
        (&receipt, &["--digest-key", DIGEST_KEY], "--value-file"),
        (&receipt, &["--value-file", "value.txt"], "--digest-key"),
        (&pdr, &["--work", "work.txt", "--agent-key", &key], "--agent-sig"),
        (&pdr, &["--work", "work.txt", "--agent-sig", &signature], "--agent-key"),
        (&pdr, &["--agent-key", &key, "--agent-sig", &signature], "--work"),
        (&pdr, &["--work", "work.txt", "--work-hash", &key], "cannot be used with"),
    ];
    for (command, options, missing) in halves {
        let ran = Folder::new().run(&[command, options].concat());
        ran.says(2, missing);
        assert_eq!(ran.stdout, "");
    }
}
