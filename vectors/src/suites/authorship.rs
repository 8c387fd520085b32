//! Signed attestations. `README.md` lists the fields.

use crate::case::Case;
use crate::mint::author::{Author, council_file, policy};
use crate::mint::json::{indented, reversed};
use crate::mint::savings::{self, link, with};
use crate::mint::{action, base64, sha256_hex};
use serde_json::{Value, json};

/// Most cases use the smallest keys, to keep the file small.
pub const AUTHOR: Author = Author { level: 44, seed: 1 };
/// The council of the cases, of whom two must sign.
pub const COUNCIL: [Author; 3] = [AUTHOR, Author { seed: 2, ..AUTHOR }, Author { seed: 3, ..AUTHOR }];
/// A key that no case trusts.
pub const OUTSIDER: Author = Author { seed: 9, ..AUTHOR };

/// The attestation that most cases sign.
pub fn document() -> Vec<u8> {
    savings::attestation(vec![link(1, 10.0)]).to_string().into()
}

/// The files for `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let (author, (_, savings)) = (Author { level: 65, seed: 1 }, super::attestation::samples().remove(0));
    let (policy, file) = (policy(&COUNCIL, 2), |value| (indented(&value) + "\n").into_bytes());
    vec![
        ("signer.pub", author.key_file().into()),
        ("savings.sig.json", file(author.signature_file(&savings))),
        ("savings.council.json", file(council_file(&savings, &policy, &COUNCIL[1..]))),
        ("council.json", file(policy)),
    ]
}

/// Every case of `authorship.txt`.
pub fn cases() -> Vec<Case> {
    [one_signer(), key_files(), councils(), policies()].concat()
}

fn signed(name: &str, document: &[u8], file: &Value) -> Case {
    Case::new(name).with("input", document).with("signature", file.to_string())
}

fn valid(case: Case, file: &Value, signers: &[Author]) -> Case {
    let text = |member: &str| file[member].as_str().unwrap().to_string();
    let count = |member: &str| file[member].as_u64().unwrap_or(1).to_string();
    let case = case.expect("VALID", "verified").with("unchecked", "anchor");
    let case = case.with("scheme", text("scheme")).with("alg", text("alg"));
    let case = case.with("threshold", count("threshold")).with("council_size", count("council_size"));
    signers.iter().fold(case, |case, signer| {
        let name =
            if file["signatures"].is_null() { String::new() } else { format!("member {}", signer.seed) };
        case.with("fingerprint", signer.fingerprint()).with("name", name)
    })
}

fn one_signer() -> Vec<Case> {
    let (document, file) = (document(), AUTHOR.signature_file(&document()));
    let case =
        |name, document: &[u8], file: &Value| signed(name, document, file).with("signer", AUTHOR.key_file());
    let honest = |name, document: &[u8], author: Author| {
        let file = author.signature_file(document);
        valid(signed(name, document, &file).with("signer", author.key_file()), &file, &[author])
    };
    let edited =
        |name, changes, reason| case(name, &document, &with(file.clone(), changes)).expect("INVALID", reason);
    let saved_as = |name, bytes: &[u8]| case(name, bytes, &file).expect("INVALID", "not_the_signed_file");
    let signed_as_it_is = |name, bytes: &[u8]| case(name, bytes, &AUTHOR.signature_file(bytes));

    let bare =
        with(file.clone(), json!({ "scheme": "kry-pqc/v1", "signature": base64(AUTHOR.sign(&document)) }));
    let backwards = reversed(&savings::attestation(vec![link(1, 10.0)])).to_string();
    let (text, signature) =
        (String::from_utf8(document.clone()).unwrap(), file["signature"].as_str().unwrap());
    let with_newline = format!("{text}\n");
    let utf_16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let escaped = Case::new("slashes escaped, as PHP writes them").with("input", &document);
    let escaped =
        escaped.with("signature", file.to_string().replace('/', "\\/")).with("signer", AUTHOR.key_file());
    let by_outsider =
        with(OUTSIDER.signature_file(&document), json!({ "public_key": base64(OUTSIDER.key()) }));
    let with_text = |name, text: &str| {
        Case::new(name).with("input", &document).with("signature", text).with("signer", AUTHOR.key_file())
    };
    vec![
        honest("ML-DSA-44", &document, AUTHOR),
        honest("ML-DSA-65", &document, Author { level: 65, ..AUTHOR }),
        honest("ML-DSA-87", &document, Author { level: 87, ..AUTHOR }),
        honest(
            "an action log",
            action::attestation(action::producer_links(1, 1)).to_string().as_bytes(),
            AUTHOR,
        ),
        honest("members in an order that takes two passes", backwards.as_bytes(), AUTHOR),
        valid(case("the first scheme", &document, &bare), &bare, &[AUTHOR]),
        valid(escaped, &file, &[AUTHOR]),
        saved_as("a final newline added", with_newline.as_bytes()),
        saved_as("saved as UTF-16", &utf_16),
        saved_as("saved by JavaScript", text.replace(".0", "").as_bytes()),
        case(
            "the digest updated too",
            with_newline.as_bytes(),
            &with(file.clone(), json!({ "message_sha256": sha256_hex(&with_newline) })),
        )
        .expect("INVALID", "signature_mismatch"),
        case("another key, named in the file", &document, &by_outsider)
            .expect("INVALID", "signature_mismatch"),
        case("a council's signature", &document, &council_file(&document, &policy(&[AUTHOR], 1), &[AUTHOR]))
            .expect("NOT_CHECKED", "other_kind_of_signer"),
        signed_as_it_is(
            "a false attestation, truly signed",
            text.replacen("cache_hit\",", "short_circuit\",", 1).as_bytes(),
        )
        .expect("INVALID", "chain_hash_mismatch"),
        signed_as_it_is("no JSON, truly signed", b"{]").expect("PARSE_ERROR", "expected_key"),
        edited(
            "the second scheme labelled as the first",
            json!({ "scheme": "kry-pqc/v1" }),
            "signature_mismatch",
        ),
        case("an unknown scheme", &document, &json!({ "scheme": "kry-pqc/v3" }))
            .expect("NOT_CHECKED", "unknown_scheme"),
        case("an unknown alg", &document, &json!({ "scheme": "kry-pqc/v2", "alg": "Dilithium3" }))
            .expect("NOT_CHECKED", "unknown_algorithm"),
        edited("another algorithm", json!({ "alg": "ML-DSA-65" }), "algorithm_mismatch"),
        edited(
            "a digest in capitals",
            json!({ "message_sha256": sha256_hex(&document).to_uppercase() }),
            "bad_digest_text",
        ),
        edited("a short signature", json!({ "signature": signature[4..] }), "bad_ml_dsa_signature"),
        edited(
            "a signature that does not decode",
            json!({ "signature": base64([0xFF; 2420]) }),
            "signature_mismatch",
        ),
        with_text("a repeated member", r#"{"alg":"ML-DSA-44","alg":"ML-DSA-65"}"#)
            .expect("INVALID", "repeated_member"),
        with_text("a torn signature file", &file.to_string()[..99]).expect("PARSE_ERROR", "unexpected_end"),
    ]
}

fn key_files() -> Vec<Case> {
    let (file, key) = (AUTHOR.signature_file(&document()), base64(AUTHOR.key()));
    let case = |name, key: &str| signed(name, &document(), &file).with("signer", key);
    let unread = |name, key: &str, reason| {
        Case::new(name)
            .with("input", "")
            .with("signature", "")
            .with("signer", key)
            .expect("NOT_CHECKED", reason)
    };
    vec![
        valid(case("a key file saved on Windows", &format!("\u{FEFF}{key}\r\n")), &file, &[AUTHOR]),
        unread("a short key", &key[4..], "signer_key_length"),
        unread("a private key's size", &base64([1; 2560]), "signer_key_length"),
        unread("a key beyond every size", &base64([1; 2595]), "signer_key_length"),
        unread("a policy in place of a key", &policy(&COUNCIL, 2).to_string(), "bad_signer_key"),
        unread("an empty key file", "", "signer_key_length"),
        unread("a key on several lines", &format!("{}\n{}", &key[..76], &key[76..]), "bad_signer_key"),
    ]
}

fn councils() -> Vec<Case> {
    let (document, council) = (document(), policy(&COUNCIL, 2));
    let [first, second, third] = COUNCIL;
    let by = |signers: &[Author]| council_file(&document, &council, signers);
    let case = |name, file: &Value| signed(name, &document, file).with("council", council.to_string());
    let passes = |name, file: &Value, signers: &[Author]| valid(case(name, file), file, signers);
    let too_few = |name, file: &Value| case(name, file).expect("INVALID", "too_few_signers");
    let other = |name, changes| case(name, &with(by(&[]), changes)).expect("INVALID", "council_mismatch");
    let entry = |author: Author, signature: &Value| json!({ "fingerprint": author.fingerprint(), "signature": signature });
    let after = |mut entries: Vec<Value>, signers: &[Author]| {
        entries.extend(by(signers)["signatures"].as_array().unwrap().clone());
        with(by(&[]), json!({ "signatures": entries }))
    };
    let (firsts, alone) =
        (by(&[first])["signatures"][0]["signature"].clone(), second.signature_file(&document));
    let useless = vec![
        json!(7),
        json!({}),
        entry(second, &json!("?")),
        entry(second, &firsts),
        entry(OUTSIDER, &json!("")),
    ];
    let respelled = signed("a policy in another order and layout", &document, &by(&[third, first]));
    let lenient = council_file(&document, &policy(&COUNCIL, 1), &[first, second]);
    let relabelled = with(by(&[]), json!({ "signatures": lenient["signatures"] }));
    vec![
        passes("all of a council", &by(&[third, first, second]), &COUNCIL),
        passes("useless entries before good ones", &after(useless, &[first, second]), &[first, second]),
        valid(respelled.with("council", indented(&reversed(&council))), &by(&[]), &[first, third]),
        too_few("one member twice", &by(&[first, first])),
        too_few("a member and an outsider", &by(&[first, OUTSIDER])),
        too_few("one signature under two names", &after(vec![entry(second, &firsts)], &[first])),
        too_few("a lone signature reused", &after(vec![entry(second, &alone["signature"])], &[first])),
        too_few("signatures made under another threshold", &relabelled),
        other("another policy's digest", json!({ "policy_sha256": lenient["policy_sha256"] })),
        other("another threshold", json!({ "threshold": 1 })),
        other("another alg than the policy's", json!({ "alg": "ML-DSA-65" })),
        other("another size", json!({ "council_size": 2 })),
        case("one signer's file", &with(alone.clone(), json!({ "signature": "" })))
            .expect("NOT_CHECKED", "other_kind_of_signer"),
    ]
}

fn policies() -> Vec<Case> {
    let council = policy(&[AUTHOR], 1);
    let unread = |name, policy: String, reason| {
        Case::new(name)
            .with("input", "")
            .with("signature", "")
            .with("council", policy)
            .expect("NOT_CHECKED", reason)
    };
    let edited = |name, changes, reason| unread(name, with(council.clone(), changes).to_string(), reason);
    let member = |changes| json!({ "signers": [with(council["signers"][0].clone(), changes)] });
    vec![
        unread("a torn policy", "{".into(), "bad_council"),
        edited("an unknown algorithm", json!({ "alg": "ML-DSA-99" }), "bad_council"),
        edited("a threshold of 0", json!({ "threshold": 0 }), "bad_threshold"),
        edited("a threshold above the size", json!({ "threshold": 2 }), "bad_threshold"),
        edited("keys of another size", json!({ "alg": "ML-DSA-65" }), "bad_member_key"),
        edited(
            "another key's fingerprint",
            member(json!({ "fingerprint": OUTSIDER.fingerprint() })),
            "wrong_fingerprint",
        ),
        edited("65 signers", json!({ "signers": vec![0; 65] }), "too_many_signers"),
        unread("a key listed twice", policy(&[AUTHOR, AUTHOR], 2).to_string(), "repeated_signer"),
    ]
}
