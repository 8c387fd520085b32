//! Registries and signatures beside an attestation: the issuer's own files, and messages that name the file at fault.

use crate::{Folder, sample};
use kryverify_tests::{corpus, corpus_lines};
use serde_json::json;

const SIGNED: &str = "attestation savings.json --signature savings.sig.json --signer signer.pub";
const SETTLED: &str = "attestation savings.json --registry registry.jsonl";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn the_issuers_registries_and_signatures() {
    for name in ["kry-registry", "kry-signatures"] {
        for case in corpus_lines(&format!("{name}/cases.ndjson")) {
            let args =
                Vec::from_iter(case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()));
            let ran: crate::Ran =
                Folder::new().command(&args).current_dir(corpus(name).unwrap()).output().unwrap().into();
            let is_valid = case["verdict"] == "VALID";
            assert_eq!(
                [ran.status == 0, ran.stdout.ends_with("VERDICT: VALID\n")],
                [is_valid; 2],
                "{case}: {ran:?}"
            );
            assert!(
                !ran.stdout.contains("unreadable") || case["id"] == "missing_registry_alone",
                "{case}: {ran:?}"
            );
        }
    }
}

#[test]
fn the_notarys_consistency_proof() {
    let Some(path) = corpus("merkle-consistency.json") else { return };
    let reply: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let [old_root, root] = ["from", "to"].map(|tree| reply[tree]["root"].as_str().unwrap());
    let (folder, inclusion) =
        (Folder::new().with("proof", reply.to_string()), format!("merkle proof --root {root} --size 237"));
    folder.run(&words(&format!("{inclusion} --old-root {old_root} --old-size 236"))).says(0, "only grew");
    folder.run(&words(&format!("{inclusion} --old-root {root} --old-size 236"))).says(1, "from.root");
    folder.run(&words(&inclusion)).says(1, "give --old-root and --old-size");
}

#[test]
fn one_report_holds_all_that_was_checked() {
    let all =
        format!("{SIGNED} --anchor savings.anchor.json --registry registry.jsonl --party acme --offer 5");
    let report = Folder::new().json(&words(&all)).report();
    assert_eq!(report["unchecked"], json!(["registry_anchor"]));
    assert_eq!(
        [&report["signature"]["alg"], &report["offer"]["settled"]],
        [&json!("ML-DSA-65"), &json!(300.25)]
    );
    let anchored =
        Folder::new().json(&words(&format!("{all} --registry-anchor registry.anchor.json"))).report();
    assert_eq!([&anchored["unchecked"], &anchored["registry"]["entries"]], [&json!([]), &json!(3)]);
}

#[test]
fn a_refusal_names_the_file_and_the_cause() {
    let (registry, key) = (sample("registry.jsonl"), sample("signer.pub"));
    let with = |name, text: &str| Folder::new().with(name, text);
    let torn = with("registry.jsonl", &registry[..registry.len() - 9]).run(&words(SETTLED));
    torn.says(1, "ends before its JSON value does");
    torn.says(1, "see registry.jsonl: line 3: a registry has one whole JSON object on each line");
    assert_eq!(with("registry.jsonl", "\n\r\n[]").json(&words(SETTLED)).report()["line"], 3);
    let anchored = format!("{SETTLED} --registry-anchor registry.anchor.json");
    with("registry.jsonl", registry.lines().next().unwrap())
        .run(&words(&anchored))
        .says(1, "see registry.anchor.json: the anchor has 300.25 for \"acme\", and the registry 100");
    Folder::new().run(&words(&SETTLED.replace("registry.jsonl", "absent"))).says(2, "see absent: ");
    Folder::new().run(&words(&format!("{SETTLED} --party acme --offer 1e9"))).says(1, "300.25 is settled");
    Folder::new().run(&words(&format!("{SETTLED} --party Acme --offer 1"))).says(0, "no entry for the party");

    with("signer.pub", &key[4..]).run(&words(SIGNED)).says(2, "see signer.pub: this key has 1949 bytes");
    with("savings.sig.json", &sample("savings.council.json")).run(&words(SIGNED)).says(2, "give --council");
    with("savings.sig.json", &sample("savings.sig.json").replace("DSA-65", "DSA-87"))
        .run(&words(SIGNED))
        .says(1, "see signer.pub: this key has 1952 bytes");
    with("savings.council.json", &sample("savings.council.json").replacen("\"fingerprint", "\"lost", 1))
        .run(&words("attestation savings.json --signature savings.council.json --council council.json"))
        .says(1, "1 signed, and 2 must");
    with("savings.sig.json", "{").run(&words(SIGNED)).says(1, "see savings.sig.json");
    with("savings.json", &(sample("savings.json") + "\n")).run(&words(SIGNED)).says(1, "saved again");
    Folder::new().run(&words(&SIGNED.replace("signer.pub", "absent"))).says(2, "see absent: ");
}

#[test]
fn nothing_that_is_named_goes_unchecked() {
    for options in [
        "--party acme --offer 1",
        "--registry-anchor registry.anchor.json",
        "--registry registry.jsonl --party acme",
        "--registry registry.jsonl --offer 1",
        "--signature savings.sig.json",
        "--signer signer.pub",
        "--council council.json",
        "--signature savings.sig.json --signer signer.pub --council council.json",
    ] {
        Folder::new().run(&words(&format!("attestation savings.json {options}"))).says(2, "Usage:");
    }
}
