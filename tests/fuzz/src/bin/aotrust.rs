//! PDRs, keys, wallet messages and Merkle replies: only what was minted is valid, on every signature path.

#![no_main]

use fastrand::Rng;
use kryverify::signature::{Ed25519Key, Prepared, Slot, Verifier};
use kryverify::{merkle, nep413, pdr};
use kryverify_fuzz::seed::{Seed, pick, seed};
use kryverify_fuzz::{BATCH, choices, fields, given, prepare};
use kryverify_vectors::case::Case;
use kryverify_vectors::mint::{Notary, Tree, Wallet, sha256};
use kryverify_vectors::suites;
use std::sync::LazyLock;

type Tables = Prepared<Ed25519Key, Vec<Slot<Ed25519Key>>>;

static NOTARY: LazyLock<Notary> = LazyLock::new(|| Notary::new(1));
static NOTARY_KEY: LazyLock<Tables> =
    LazyLock::new(|| prepare(Ed25519Key::from_bytes(&NOTARY.key()).unwrap()));
static WALLET: LazyLock<Wallet> = LazyLock::new(|| Wallet::new(3));
static WALLET_KEY: LazyLock<Tables> = LazyLock::new(|| prepare(WALLET.key().parse().unwrap()));
static TREE: LazyLock<(Tree, [u8; 32])> = LazyLock::new(|| (Tree::new(7), Tree::new(7).root()));

libfuzzer_sys::fuzz_target!(init: seed(&["pdr", "nep413", "merkle"], seeds), |input: &[u8]| run(input));

fn seeds(case: &Case) -> Vec<Seed> {
    vec![pick(case, &["input", "issuer", "subject", "escrow_lock"]), pick(case, &["key"])]
}

fn run(input: &[u8]) {
    let ([text, issuer, subject, lock], mut random) = (fields(input), choices(input));
    if let Ok(record) = pdr::decode(text, &mut [0; pdr::MAX_LEN]) {
        let hash = &sha256(text);
        let agent = random.bool().then_some(pdr::Agent { signature: &[0; 64], key: hash });
        let expected = pdr::Expected {
            issuer: given(issuer),
            subject: given(subject),
            work: (random.u8(..4) == 0).then_some(pdr::Work { hash, agent }),
            escrow_lock: pdr::EscrowLock::verify(lock, &*NOTARY_KEY).ok(),
        };
        check_pdr(record, &expected, &mut random);
    }
    check_message(text, &mut random);
    check_proof(text);
    if let Ok(key) = Ed25519Key::decode(text) {
        assert_eq!(Ed25519Key::from_bytes(&key), str::from_utf8(text).unwrap().parse());
    }
}

fn check_pdr(record: &[u8], expected: &pdr::Expected, random: &mut Rng) {
    let Ok(fields) = pdr::parse_unverified(record) else { return };
    let (key, signed) = (&*NOTARY_KEY, NOTARY.resign(record, |_| {}));
    assert_eq!(pdr::verify(record, key, &pdr::Expected::default()).is_ok(), record == signed);
    let verified = pdr::verify(&signed, key, &pdr::Expected::default()).unwrap();
    assert_eq!(verified.fields().payment_type(), fields.payment_type());

    let keys = [*WALLET_KEY.key(), *key.key()];
    assert_eq!(pdr::verify_any(&signed, keys, expected), verified.check(expected));

    let outcomes = [pdr::verify(record, key.key(), expected), verified.check(expected)];
    let len = if random.u8(..8) == 0 { BATCH } else { 2 };
    let batch = pdr::verify_batch([record, &signed].into_iter().cycle().take(len), key, expected);
    assert!(batch.eq(outcomes.into_iter().cycle().take(len)));
}

fn check_message(document: &[u8], random: &mut Rng) {
    let key = &*WALLET_KEY;
    let challenge = nep413::Challenge {
        message: (random.u8(..4) == 0).then_some(suites::nep413::MESSAGE),
        nonce: random.bool().then_some(&Wallet::NONCE),
        callback_url: (random.u8(..4) == 0).then_some(suites::nep413::CALLBACK),
        ..nep413::Challenge::new(Wallet::RECIPIENT)
    };
    let plain = nep413::verify_reply(document, key.key(), &challenge);
    assert_eq!(nep413::verify_reply(document, key, &challenge).err(), plain.err());
    let len = if random.u8(..8) == 0 { BATCH } else { 1 };
    let batch = nep413::verify_reply_batch(vec![document; len], key, challenge);
    assert_eq!(Vec::from_iter(batch.map(Result::err)), vec![plain.err(); len]);

    let Ok(verified) = plain else { return };
    let signed = verified.payload();
    let (message, url) = (signed.message.to_string(), signed.callback_url.map(|url| url.to_string()));
    assert!(challenge.message.is_none_or(|asked| asked == message));
    assert!(challenge.callback_url.is_none() || challenge.callback_url == url.as_deref());
    let (nonce, recipient, callback_url) = (signed.nonce, Wallet::RECIPIENT, url.as_deref());
    let payload = nep413::Payload { message: &*message, nonce, recipient, callback_url };
    assert_eq!(nep413::verify(&payload, &WALLET.signature(&message, callback_url), key), Ok(()));
}

fn check_proof(reply: &[u8]) {
    let (Tree { leaves }, root) = &*TREE;
    let tree = merkle::Tree { root: *root, size: leaves.len() as u64 };
    for included in [merkle::verify_json(reply, &tree), merkle::verify_leaf_json(reply, &leaves[5], &tree)]
        .iter()
        .flatten()
    {
        assert_eq!(*included.leaf(), leaves[included.index() as usize]);
    }
    // A reply may state any older tree, and only a true one can be proven.
    let from = serde_json::from_slice::<serde_json::Value>(reply).unwrap_or_default()["from"].clone();
    let root = from["root"].as_str().and_then(kryverify::host::decode_bytes);
    if let Some(older) = root.zip(from["size"].as_u64()).map(|(root, size)| merkle::Tree { root, size })
        && merkle::verify_consistency_json(reply, &older, &tree).is_ok()
    {
        assert_eq!(older.root, Tree::new(older.size).root());
    }
}
