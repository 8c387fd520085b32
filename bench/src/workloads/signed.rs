//! Signed records to time. `input` repeats, once for each of the `units` records, and each gets the `verdict`.
//!
//! `mode` says what to time:
//!
//! | `mode` | The timed work |
//! |---|---|
//! | `plain` | One call for each record, from the key's bytes or the JWKS |
//! | `prepared` | One call for each record, under a key that was prepared beforehand with `window_bits` |
//! | `batch` | One call for all the records, under such a key |
//! | `set` | Making a key set of every `key`, or of the JWKS, and then one call for each record |
//! | `prepare` | Preparing that key, and nothing else |
//!
//! A case with an ES256 key names it in `kid`. A PDR's `input` is raw, so `--lines` needs it in base64. Where
//! there are several keys, `signer` has one byte for each record: the position of its key, which only the peers are told.

use kryverify_vectors::case::Case;
use kryverify_vectors::mint::{Ckrets, Notary, Tree, Wallet, sha256};
use serde_json::json;

const MANY: usize = 30_000;
const ED25519_WINDOW_BITS: &str = "10";
const ES256_WINDOW_BITS: &str = "11";
const NOW: u64 = 1_798_761_600;

/// A secret's byte, which is neither 0 nor so large that repeating it passes P-256's order.
fn secret(seed: u64) -> u8 {
    (seed % 250) as u8 + 1
}

fn timed<T: AsRef<[u8]>>(shared: &Case, name: &str, mode: &str, verdict: &str, inputs: &[T]) -> Case {
    let case = Case::new(&format!("{name} {mode}")).with("mode", mode).with("verdict", verdict);
    let fields = shared.fields().skip(1).chain(inputs.iter().map(|input| ("input", input.as_ref())));
    fields.fold(case.with("units", inputs.len().to_string()), |case, (name, value)| case.with(name, value))
}

/// The cases of a format that has batches. A forged record is refused only by its signature.
fn in_every_mode<T: AsRef<[u8]>>(
    shared: &Case,
    honest: impl Fn(usize) -> T,
    forged: impl Fn(usize) -> T,
) -> Vec<Case> {
    let [honest, forged]: [Vec<T>; 2] = [(0..MANY).map(honest).collect(), (0..MANY).map(forged).collect()];
    vec![
        timed(shared, "one valid", "plain", "VALID", &honest[..1]),
        timed(shared, "one invalid", "plain", "INVALID", &forged[..1]),
        timed(shared, "key", "prepare", "VALID", &honest[..1]),
        timed(shared, "many valid", "prepared", "VALID", &honest),
        timed(shared, "many valid", "batch", "VALID", &honest),
        timed(shared, "many invalid", "batch", "INVALID", &forged),
    ]
}

/// The cases of a format that has key sets. `under` gives the fields that name so many keys, and `sign` a record by one of them.
fn under_sets<T: AsRef<[u8]>>(
    seed: u64,
    under: impl Fn(u8) -> Case,
    sign: impl Fn(u8, usize) -> T,
) -> Vec<Case> {
    let mut random = fastrand::Rng::with_seed(seed);
    let case = |name: &str, keys, signers: Vec<u8>| {
        let records = Vec::from_iter(signers.iter().zip(0..).map(|(&signer, number)| sign(signer, number)));
        timed(&under(keys).with("signer", signers), name, "set", "VALID", &records)
    };
    let mut any_of_three = |count| Vec::from_iter((0..count).map(|_| random.u8(..3)));
    vec![
        case("50 under three keys", 3, any_of_three(50)),
        case("5000 under three keys", 3, any_of_three(5000)),
        case("5000 under one of three keys", 3, vec![2; 5000]),
        case("many after 40 other keys", 41, (0..MANY).map(|number| number.min(40) as u8).collect()),
    ]
}

/// PDRs of version 3.
pub fn pdr(seed: u64) -> Vec<Case> {
    let [notary, forger] = [0, 1].map(|other| Notary::new(secret(seed) + other));
    let shared = Case::new("").with("key", notary.key()).with("window_bits", ED25519_WINDOW_BITS);
    let work = |number| sha256(format!("{seed} {number}"));
    let notaries = Vec::from_iter((0..41).map(|other| Notary::new(secret(seed).wrapping_add(other))));
    let under = |keys: u8| {
        notaries[..keys.into()].iter().fold(Case::new(""), |case, notary| case.with("key", notary.key()))
    };
    [
        in_every_mode(
            &shared,
            |number| notary.external(3, work(number)),
            |number| forger.external(3, work(number)),
        ),
        under_sets(seed, under, |signer, number| notaries[usize::from(signer)].external(3, work(number))),
    ]
    .concat()
}

/// Wallet messages.
pub fn nep413(seed: u64) -> Vec<Case> {
    let wallet = Wallet::new(secret(seed));
    let shared = Case::new("").with("key", wallet.key()).with("recipient", Wallet::RECIPIENT);
    let honest = |number| wallet.sign(&format!("Approve order {seed}-{number}"), None).to_string();
    let forged = |number| honest(number).replace("Approve", "Decline");
    in_every_mode(&shared.with("window_bits", ED25519_WINDOW_BITS), honest, forged)
}

fn under_jwks(signer: &Ckrets, key_use: &str) -> Case {
    let key = signer.jwk(key_use);
    let shared = Case::new("").with("kid", key["kid"].as_str().unwrap());
    shared.with("jwks", json!({"keys": [key]}).to_string()).with("window_bits", ES256_WINDOW_BITS)
}

/// Reveal receipts of about 700 bytes.
pub fn receipt(seed: u64) -> Vec<Case> {
    let [signer, forger] = [0, 1].map(|other| Ckrets::new(secret(seed) + other));
    let forged = |number| forger.sign(signer.header(), Ckrets::claims(number));
    let shared = under_jwks(&signer, "sig").with("issuer", Ckrets::ISSUER);
    let signers = Vec::from_iter((0..41).map(|other| Ckrets::numbered(41 * seed as u32 + other)));
    let under = |keys: u8| {
        let jwks =
            json!({ "keys": Vec::from_iter(signers[..keys.into()].iter().map(|signer| signer.jwk("sig"))) });
        Case::new("").with("jwks", jwks.to_string()).with("issuer", Ckrets::ISSUER)
    };
    let problem = |number| {
        json!({ "type": "https://ckrets.ai/problems/denied", "receipt": signers[0].receipt(number) })
            .to_string()
    };
    [
        in_every_mode(&shared, |number| signer.receipt(number), forged),
        under_sets(seed, under, |signer, number| signers[usize::from(signer)].receipt(number)),
        vec![timed(
            &under(1),
            "many in problem bodies",
            "set",
            "VALID",
            &Vec::from_iter((0..MANY).map(problem)),
        )],
    ]
    .concat()
}

/// Deliveries with a small body and with one of 64 KiB.
pub fn webhook(seed: u64) -> Vec<Case> {
    let signer = Ckrets::new(secret(seed));
    let case = |name, mode, verdict, padding: usize, url| {
        let body = json!({"id": Ckrets::EVENT_ID, "type": "secret.revealed", "note": "n".repeat(padding)});
        let delivery = signer.deliver(body, &signer.parameters(NOW, NOW + 300));
        let shared = under_jwks(&signer, "ckrets-event").with("url", url).with("now", NOW.to_string());
        timed(&delivery.with_headers(shared), name, mode, verdict, &[&delivery.body])
    };
    vec![
        case("small valid", "plain", "VALID", 100, Ckrets::URL),
        case("small invalid", "plain", "INVALID", 100, "https://other.example/"),
        case("small valid", "prepared", "VALID", 100, Ckrets::URL),
        case("large valid", "prepared", "VALID", 64 << 10, Ckrets::URL),
    ]
}

/// Proofs in a tree of a day's records, and in one of a million.
pub fn merkle(seed: u64) -> Vec<Case> {
    let of_size = |(name, size)| {
        let tree = Tree::new(size);
        let reply = [tree.reply((seed % size) as usize).to_string()];
        [("valid", "VALID", tree.root()), ("invalid", "INVALID", sha256(""))].map(|(kind, verdict, root)| {
            let shared = Case::new("").with("root", root).with("size", size.to_string());
            timed(&shared, &format!("{name} {kind}"), "plain", verdict, &reply)
        })
    };
    [("small", 237), ("large", 1_000_000)].into_iter().flat_map(of_size).collect()
}
