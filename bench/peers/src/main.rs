//! `kryverify-peers FOLDER [FILTER]` times aws-lc on the signatures of the PDR and receipt workloads.
//!
//! It gets the lightest job there is: the keys are parsed, and every record taken apart and matched with its key, before the clock starts.

use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED, ED25519, ParsedPublicKey};
use base64ct::{Base64UrlUnpadded, Encoding};
use kryverify_bench::timing;
use kryverify_vectors::case::Case;

/// A message and its signature.
type Signed = [Vec<u8>; 2];

fn pdrs(case: &Case) -> (Vec<ParsedPublicKey>, Vec<Signed>) {
    let signed = case.all("input").map(|record| {
        let (payload, signature) = record.split_at(record.len() - 64);
        [[b"\x9d\x01\x00\x80", &(payload.len() as u32).to_le_bytes(), payload].concat(), signature.into()]
    });
    (case.all("key").map(|key| ParsedPublicKey::new(&ED25519, key).unwrap()).collect(), signed.collect())
}

fn receipts(case: &Case) -> (Vec<ParsedPublicKey>, Vec<Signed>) {
    let decode = |text: &str| Base64UrlUnpadded::decode_vec(text).unwrap();
    let signed = case.all("input").map(|token| {
        let (message, signature) = str::from_utf8(token).unwrap().rsplit_once('.').unwrap();
        [message.into(), decode(signature)]
    });
    let jwks: serde_json::Value = serde_json::from_slice(case.get("jwks").unwrap()).unwrap();
    let parse = |key: &serde_json::Value| {
        let [x, y] = ["x", "y"].map(|name| decode(key[name].as_str().unwrap()));
        ParsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, [vec![4], x, y].concat()).unwrap()
    };
    (jwks["keys"].as_array().unwrap().iter().map(parse).collect(), signed.collect())
}

fn time(format: &str, take_apart: fn(&Case) -> (Vec<ParsedPublicKey>, Vec<Signed>)) {
    let has_bare_signatures =
        |case: &&Case| case.text("mode") != Some("prepare") && !case.name().contains("bodies");
    for case in timing::cases(format).iter().filter(has_bare_signatures) {
        let signers = case.get("signer").unwrap_or(&[0]).iter().cycle();
        let ((keys, signed), is_valid) = (take_apart(case), case.text("verdict") == Some("VALID"));
        timing::report("aws-lc", format, case, || {
            for ([message, signature], &signer) in signed.iter().zip(signers.clone()) {
                assert_eq!(keys[usize::from(signer)].verify_sig(message, signature).is_ok(), is_valid);
            }
        });
    }
}

fn main() {
    time("pdr", pdrs);
    time("receipt", receipts);
}
