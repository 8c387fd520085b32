//! Receipts, key sets and policies: every signature path and every workspace gives one verdict.

#![no_main]

use kryverify::Failure;
use kryverify::receipt::{self, Expected, Jwks, KeyUse, Receipt};
use kryverify::signature::{Es256Key, Prepared, Slot};
use kryverify_fuzz::seed::{Seed, pick, seed};
use kryverify_fuzz::{BATCH, check_with_less, choices, fields, given, prepare};
use kryverify_vectors::case::Case;
use kryverify_vectors::{mint::Ckrets, suites};
use std::sync::LazyLock;

static SIGNER: LazyLock<Ckrets> = LazyLock::new(suites::receipt::signer);
static KEY: LazyLock<Prepared<Es256Key, Vec<Slot<Es256Key>>>> = LazyLock::new(|| {
    let jwks = suites::receipt::jwks().to_string();
    prepare(Jwks::parse(jwks.as_bytes()).unwrap().key("key-5", KeyUse::Receipts).unwrap())
});

libfuzzer_sys::fuzz_target!(init: seed(&["receipt"], seeds), |input: &[u8]| run(input));

/// The case as it is, and its claims unsigned.
fn seeds(case: &Case) -> Vec<Seed> {
    let signed = pick(case, &["input", "jwks", "tok", "digest_key", "value", "policy"]);
    let unsigned =
        [&[vec![]], &signed[1..], &[SIGNER.header().to_string().into()], &pick(case, &["claims"])].concat();
    vec![signed, unsigned]
}

fn run(input: &[u8]) {
    let [token, jwks, tok, digest_key, value, policy, header, claims] = fields(input);
    let mut random = choices(input);
    let dig = receipt::dig(digest_key, value).ok();
    let pol =
        receipt::pol(policy, &mut vec![0; kryverify::json::canonical_workspace_size(policy.len())]).ok();
    let expected = Expected {
        issuer: Ckrets::ISSUER,
        tok: given(tok),
        dig: dig.as_ref().map(|dig| &dig[..]),
        pol: pol.as_ref().map(|pol| &pol[..]),
    };
    let Ok(jwks) = Jwks::parse(jwks) else { return };
    // Claims are read only under a good signature, so without a token we sign them.
    let sign = || SIGNER.sign(String::from_utf8_lossy(header), String::from_utf8_lossy(claims)).into_bytes();
    let spelled = &given(token).map_or_else(sign, Vec::from)[..];
    let buffer = &mut vec![0; spelled.len()];
    let decoded = receipt::decode(spelled, buffer);
    assert!(decoded.iter().all(|token| !token.iter().any(u8::is_ascii_whitespace)));
    let token = decoded.ok().filter(|_| random.bool()).unwrap_or(spelled);

    let workspace = &mut vec![0; receipt::workspace_size(BATCH * token.len())];
    let prepared =
        |workspace: &mut [u8]| text(receipt::verify_prepared(token, &jwks, &KEY, &expected, workspace));
    let outcome = prepared(&mut workspace[..receipt::workspace_size(token.len())]);
    match random.u8(..32) {
        0 => {
            let batch = receipt::verify_batch([token; BATCH], &jwks, &KEY, &expected, workspace);
            assert_eq!(Vec::from_iter(batch.map(text)), vec![outcome; BATCH]);
        }
        1..4 => assert_eq!(text(receipt::verify(token, &jwks, &expected, workspace)), outcome),
        _ => check_with_less(&outcome, random.usize(..=token.len()), prepared),
    }
}

fn text(outcome: Result<Receipt, Failure>) -> Result<Vec<u8>, Failure> {
    outcome.map(|receipt| receipt.claims().text().into())
}
