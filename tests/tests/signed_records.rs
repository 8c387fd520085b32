//! Signed records through the Rust API. The command's tests run the vectors and the rest of the corpus.

use base64ct::{Base64UrlUnpadded, Encoding};
use kryverify::receipt::{self, Jwks, KeyUse, webhook};
use kryverify::signature::{Ed25519Key, Key, Prepared, Slot, Verifier};
use kryverify::{Failure, Reason, json, merkle, pdr};
use kryverify_tests::real_records;
use kryverify_vectors::mint::{Ckrets, Notary, Tree, sha256};
use kryverify_vectors::suites;
use serde_json::{Value, json};

fn prepare<K: Key>(key: K) -> Prepared<K, Vec<Slot<K>>> {
    Prepared::new(key, vec![Slot::default(); Slot::<K>::needed(6)]).unwrap()
}

/// The record itself, then the record with each one of its bits flipped.
fn with_flips(record: &[u8]) -> Vec<Vec<u8>> {
    let flipped = |bit: usize| {
        let mut record = record.to_vec();
        record[bit / 8] ^= 1 << (bit % 8);
        record
    };
    [record.to_vec()].into_iter().chain((0..8 * record.len()).map(flipped)).collect()
}

#[track_caller]
fn only_the_first_is_valid<T>(outcomes: &[Result<T, Failure>]) {
    let valid: Vec<_> = (0..outcomes.len()).filter(|&place| outcomes[place].is_ok()).collect();
    assert_eq!(valid, [0]);
}

#[test]
fn flipping_any_bit_of_a_pdr_is_refused_alike_on_every_path() {
    let (notary, work, expected) = (Notary::new(1), sha256("work"), pdr::Expected::default());
    let key = Ed25519Key::from_bytes(&notary.key()).unwrap();
    let prepared = prepare(key);
    let external = [2, 3, 4].map(|version| notary.external(version, work));
    for record in external.into_iter().chain([notary.internal(1, work, 7, 0)]) {
        let records = with_flips(&record);
        let plain: Vec<_> = records.iter().map(|record| pdr::verify(record, &key, &expected)).collect();
        only_the_first_is_valid(&plain);
        assert!(records.iter().map(|record| pdr::verify(record, &prepared, &expected)).eq(plain.clone()));
        assert!(pdr::verify_batch(&records, &prepared, &expected).eq(plain));
    }
}

#[test]
fn flipping_any_bit_of_a_receipt_is_refused_alike_on_every_path() {
    let (jwks, expected) = (suites::receipt::jwks().to_string(), receipt::Expected::issuer(Ckrets::ISSUER));
    let jwks = Jwks::parse(jwks.as_bytes()).unwrap();
    let prepared = prepare(jwks.key("key-5", KeyUse::Receipts).unwrap());
    let tokens = with_flips(suites::receipt::signer().receipt(1).as_bytes());
    let workspace = &mut vec![0; receipt::workspace_size(tokens.concat().len())];
    let plain: Vec<_> =
        tokens.iter().map(|token| receipt::verify(token, &jwks, &expected, workspace).map(drop)).collect();
    only_the_first_is_valid(&plain);
    for (token, plain) in tokens.iter().zip(&plain) {
        assert_eq!(receipt::verify_prepared(token, &jwks, &prepared, &expected, workspace).map(drop), *plain);
    }
    let batch =
        receipt::verify_batch(tokens.iter().map(Vec::as_slice), &jwks, &prepared, &expected, workspace);
    assert!(batch.map(|receipt| receipt.map(drop)).eq(plain));
}

#[test]
fn flipping_any_bit_of_a_delivery_is_refused() {
    let (signer, now) = (suites::webhook::signer(), suites::webhook::CREATED);
    let jwks = suites::receipt::jwks().to_string();
    let jwks = Jwks::parse(jwks.as_bytes()).unwrap();
    let prepared = prepare(jwks.key("key-6", KeyUse::Webhooks).unwrap());
    let sent = signer.deliver(json!({"id": Ckrets::EVENT_ID}), &signer.parameters(now, now));
    let values = sent.headers.iter().map(|(_, value)| value.as_bytes());
    let parts: Vec<_> = [Ckrets::URL.as_bytes(), sent.body.as_bytes()].into_iter().chain(values).collect();
    for place in 0..parts.len() {
        let verify = |part: &Vec<u8>| {
            let parts = [&parts[..place], &[part], &parts[place + 1..]].concat();
            let headers = sent.headers.iter().map(|(name, _)| name.as_bytes()).zip(parts[2..].to_vec());
            let delivery = webhook::Delivery { url: parts[0], body: parts[1], headers };
            webhook::verify_prepared(delivery, &jwks, &prepared, now).map(drop)
        };
        only_the_first_is_valid(&with_flips(parts[place]).iter().map(verify).collect::<Vec<_>>());
    }
}

#[test]
fn a_prepared_key_counts_only_if_the_key_set_holds_it() {
    let [trusted, retired] = [5, 9].map(Ckrets::new);
    let key_sets = [&trusted, &retired].map(|signer| json!({"keys": [signer.jwk("sig")]}).to_string());
    let [jwks, old_jwks] = key_sets.each_ref().map(|text| Jwks::parse(text.as_bytes()).unwrap());
    let prepared = prepare(old_jwks.key("key-9", KeyUse::Receipts).unwrap());
    let tokens = [trusted.receipt(1), retired.receipt(2), retired.sign(trusted.header(), Ckrets::claims(3))];
    let (expected, workspace) = (receipt::Expected::issuer(Ckrets::ISSUER), &mut [0; 8192]);
    let reasons = [None, Some(Reason::UnknownKid), Some(Reason::SignatureMismatch)];
    for (token, reason) in tokens.iter().zip(reasons) {
        let outcome = receipt::verify_prepared(token.as_bytes(), &jwks, &prepared, &expected, workspace);
        assert_eq!(outcome.err().map(|failure| failure.reason), reason);
    }
    let batch =
        receipt::verify_batch(tokens.iter().map(String::as_bytes), &jwks, &prepared, &expected, workspace);
    assert!(batch.map(|outcome| outcome.err().map(|failure| failure.reason)).eq(reasons));
}

#[test]
fn a_short_workspace_is_not_checked_and_names_a_size_that_is_enough() {
    let (signer, jwks) = (suites::receipt::signer(), suites::receipt::jwks().to_string());
    let (jwks, expected) = (Jwks::parse(jwks.as_bytes()).unwrap(), receipt::Expected::issuer(Ckrets::ISSUER));
    // The shortest members there are need the most room for their names.
    let densest = signer.sign(signer.header(), format!(r#"{{{}"":0}}"#, r#""":0,"#.repeat(2000)));
    for (token, with_room) in [(signer.receipt(1), None), (densest, Some(Reason::RepeatedMember))] {
        let with = |size| receipt::verify(token.as_bytes(), &jwks, &expected, &mut vec![0; size]).err();
        for size in [0, 60, 200, token.len() * 3 / 4] {
            let enough = with(size).and_then(|failure| failure.workspace_needed).unwrap_or(size);
            assert_eq!(with(enough).map(|failure| failure.reason), with_room);
        }
        assert_eq!(with(0).unwrap().reason, Reason::WorkspaceTooSmall);
    }
}

#[test]
fn a_path_proves_its_own_leaf_at_its_own_index_and_no_other() {
    for size in 1..=33 {
        let minted = Tree::new(size);
        let tree = merkle::Tree { root: minted.root(), size };
        for (index, leaf) in minted.leaves.iter().enumerate() {
            let path = minted.path(index);
            let proven: Vec<_> =
                (0..=size).filter(|&at| merkle::verify(leaf, at, &path, &tree).is_ok()).collect();
            assert_eq!(proven, [index as u64]);
        }
    }
}

fn bytes(value: &Value) -> &[u8] {
    value.as_str().unwrap().as_bytes()
}

#[test]
fn the_worked_digests_of_the_ckrets_specification() {
    for record in real_records("ckrets-dig") {
        let dig = receipt::dig(bytes(&record["digest_key"]), bytes(&record["value"]));
        assert_eq!(dig.unwrap(), bytes(&record["dig"]));
    }
    for record in real_records("ckrets-pol") {
        let members = ["ttl", "reveals", "passphrase", "audience"].map(|name| (name, record[name].clone()));
        let policy = format!("{:#}", Value::from_iter(members));
        let pol = receipt::pol(policy.as_bytes(), &mut vec![0; json::canonical_workspace_size(policy.len())]);
        assert_eq!(pol.unwrap(), bytes(&record["pol"]));
    }
}

#[test]
fn keys_and_signatures_from_other_jose_libraries() {
    let key_of = |record: &Value| {
        let mut key = record["jwk"].clone();
        key["kid"] = "theirs".into();
        Jwks::parse(json!({"keys": [key]}).to_string().as_bytes())?.key("theirs", KeyUse::Receipts)
    };
    for record in real_records("p256-jwk") {
        let short = if record["x_len"] == 32 { "y" } else { "x" };
        assert_eq!(key_of(&record), Err(Reason::CoordinateLength.in_field(short)));
    }
    for record in real_records("es256-jws") {
        let (signed, signature) = record["jws"].as_str().unwrap().rsplit_once('.').unwrap();
        let signature = Base64UrlUnpadded::decode_vec(signature).unwrap().try_into().unwrap();
        let key = key_of(&record).unwrap();
        assert_eq!(key.verify(&[signed.as_bytes()], &signature), Ok(()));
        assert_eq!(prepare(key).verify(&[signed.as_bytes()], &signature), Ok(()));
    }
}
