//! Key sets: who earns tables and who keeps them, their memory, rotation, and that no verdict depends on any of that.

use kryverify::host::{HeapKeyCache, IssuerKeys, NotaryKeys, PdrVerifier, ReceiptVerifier};
use kryverify::receipt::{Jwks, KeyUse};
use kryverify::signature::{Ed25519Key, Es256Key, KEY_CACHE_BUDGET, KeyCache, Slot, TableMemory};
use kryverify::{Reason, pdr};
use kryverify_vectors::mint::{Ckrets, Notary, sha256};
use kryverify_vectors::suites;
use serde_json::json;

struct Issuer {
    signers: Vec<Ckrets>,
    jwks: String,
    receipts: Vec<String>,
}

impl Issuer {
    fn new(kids: u32) -> Self {
        let signers = Vec::from_iter((0..kids).map(Ckrets::numbered));
        let jwks =
            json!({ "keys": Vec::from_iter(signers.iter().map(|signer| signer.jwk("sig"))) }).to_string();
        Self { receipts: signers.iter().map(|signer| signer.receipt(1)).collect(), signers, jwks }
    }

    fn keys(&self) -> IssuerKeys {
        IssuerKeys::new(self.jwks.as_bytes()).unwrap()
    }

    fn key(&self, kid: usize) -> Es256Key {
        let name = self.signers[kid].jwk("sig")["kid"].take();
        Jwks::parse(self.jwks.as_bytes()).unwrap().key(name.as_str().unwrap(), KeyUse::Receipts).unwrap()
    }

    fn use_kid(&self, keys: &IssuerKeys, kid: usize, times: usize) {
        let outcomes =
            keys.verifier(Ckrets::ISSUER).verify_batch(&vec![self.receipts[kid].as_bytes(); times]);
        assert!(outcomes.iter().all(Result::is_ok));
    }
}

fn notary_key(notary: &Notary) -> Ed25519Key {
    Ed25519Key::from_bytes(&notary.key()).unwrap()
}

#[test]
fn tables_start_small_and_grow_with_use() {
    let issuer = Issuer::new(2);
    let keys = issuer.keys();
    let sizes = [1, 1, 50, 2100].map(|times| {
        issuer.use_kid(&keys, 0, times);
        keys.cache().window_bits(&issuer.key(0))
    });
    assert_eq!(sizes, [None, Some(4), Some(8), Some(11)]);
    assert_eq!(keys.cache().window_bits(&issuer.key(1)), None);
}

#[test]
fn forged_records_and_unknown_kids_earn_nothing() {
    let (issuer, outsider) = (Issuer::new(2), Ckrets::numbered(99));
    let keys = issuer.keys();
    issuer.use_kid(&keys, 0, 3);
    let before = keys.cache().memory_used();
    let forged = [0, 1].map(|kid| outsider.sign(issuer.signers[kid].header(), Ckrets::claims(1)));
    for token in forged.iter().chain([&outsider.receipt(1)]) {
        let verifier = keys.verifier(Ckrets::ISSUER);
        assert!(verifier.verify_batch(&[token.as_bytes(); 100]).iter().all(Result::is_err));
        assert!((0..100).all(|_| verifier.verify(token.as_bytes()).is_err()));
    }
    let sizes = [0, 1].map(|kid| keys.cache().window_bits(&issuer.key(kid)));
    assert_eq!((sizes, keys.cache().memory_used()), ([Some(4), None], before));

    let keys = NotaryKeys::new([notary_key(&Notary::new(1))]);
    let forged = Notary::new(2).external(3, [0; 32]);
    assert!(keys.verifier().verify_batch(&[&forged[..]; 100]).iter().all(Result::is_err));
    assert_eq!(keys.cache().memory_used(), 0);
}

#[test]
fn a_key_that_has_gone_quiet_gives_way_to_one_in_use() {
    let issuer = Issuer::new(5);
    let keys = issuer.keys();
    let largest =
        || Vec::from_iter((0..5).filter(|&kid| keys.cache().window_bits(&issuer.key(kid)) == Some(11)));
    [2300, 2100, 2300, 2300, 2300]
        .into_iter()
        .enumerate()
        .for_each(|(kid, times)| issuer.use_kid(&keys, kid, times));
    assert_eq!(largest(), [0, 1, 2, 3]);
    issuer.use_kid(&keys, 4, 4100);
    assert_eq!(largest(), [0, 2, 3, 4]);
    issuer.use_kid(&keys, 1, 2);
    assert_eq!(keys.cache().window_bits(&issuer.key(1)), Some(8));
}

/// `RECORDS=1000000 cargo test --release --test key_sets` is the full run.
#[test]
fn a_thousand_kids_stay_within_the_budget_and_the_main_key_keeps_its_table() {
    let records: usize = std::env::var("RECORDS").map_or(12_000, |count| count.parse().unwrap());
    let (issuer, mut random) = (Issuer::new(1000), fastrand::Rng::with_seed(1));
    let (keys, main_key) = (issuer.keys(), issuer.key(0));
    issuer.use_kid(&keys, 0, 2100);
    for number in 0..records {
        // A quarter are under the main key. Of the others, some are much used, and which ones drifts.
        let other = (number / 500 + (random.f64().powi(4) * 999.0) as usize) % 999 + 1;
        let receipt = &issuer.receipts[if number % 4 == 0 { 0 } else { other }];
        keys.verifier(Ckrets::ISSUER).verify(receipt.as_bytes()).unwrap();
    }
    assert_eq!(keys.cache().window_bits(&main_key), Some(11));
    assert!((8 << 20..=KEY_CACHE_BUDGET).contains(&keys.cache().memory_used()));
}

#[test]
fn every_shelf_fits_the_budget() {
    fn most_memory<K: kryverify::signature::Key + kryverify::signature::Cacheable>() -> usize {
        let mut slots = 0;
        let cache = HeapKeyCache::<K>::new(|shelf| {
            slots += shelf;
            Vec::new()
        });
        size_of_val(&cache) + slots * size_of::<kryverify::signature::Slot<K>>()
    }
    assert!(most_memory::<Ed25519Key>().max(most_memory::<Es256Key>()) <= KEY_CACHE_BUDGET);
}

#[test]
fn a_key_that_was_rotated_out_is_refused_at_once_and_keeps_its_tables() {
    let (issuer, other) = (Issuer::new(1), r#"{"keys": []}"#);
    let keys = issuer.keys();
    let reason = || {
        keys.verifier(Ckrets::ISSUER)
            .verify(issuer.receipts[0].as_bytes())
            .err()
            .map(|error| error.failure.reason)
    };
    std::thread::scope(|scope| {
        scope.spawn(|| (0..500).for_each(|_| assert!(matches!(reason(), None | Some(Reason::UnknownKid)))));
        for _ in 0..100 {
            keys.rotate(other.as_bytes()).unwrap();
            assert_eq!(reason(), Some(Reason::UnknownKid));
            keys.rotate(issuer.jwks.as_bytes()).unwrap();
            assert_eq!(keys.rotate(b"<html>").unwrap_err().reason, Reason::BadJwks);
            assert_eq!(reason(), None);
        }
    });
    assert_eq!(keys.cache().window_bits(&issuer.key(0)), Some(8));
}

#[test]
fn the_signer_of_a_pdr_is_found_among_any_number_of_keys_from_any_thread() {
    let notaries = Vec::from_iter((0..140).map(Notary::new));
    let trusted = Vec::from_iter(notaries[1..].iter().map(notary_key));
    let keys = NotaryKeys::new(trusted.clone());
    let check = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut record = |number: u8| {
            notaries[random.choice([0, 1, 1, 1, 70, 139, 139, 139]).unwrap()].external(3, sha256([number]))
        };
        let records = Vec::from_iter((0..60).map(&mut record));
        let records = Vec::from_iter(records.iter().map(Vec::as_slice).chain([&b"no record"[..]]));
        let expected = PdrVerifier::new(&trusted).verify_batch(&records);
        assert_eq!(Vec::from_iter(records.iter().map(|record| keys.verifier().verify(record))), expected);
        assert_eq!(keys.verifier().verify_batch(&records), expected);
    };
    std::thread::scope(|scope| (0..2).for_each(|seed| _ = scope.spawn(move || check(seed))));
    let no_keys = pdr::verify_signature_cached(&notaries[0].external(3, [0; 32]), &[], keys.cache());
    assert_eq!(no_keys.unwrap_err().reason, Reason::BadArgument);
}

#[test]
fn an_indexed_jwks_gives_the_verdicts_of_the_plain_one() {
    for case in suites::receipt::cases() {
        let (input, jwks, issuer) =
            (case.get("input").unwrap(), case.get("jwks").unwrap(), case.text("issuer").unwrap());
        let plain = Jwks::parse(jwks).map(|jwks| vec![ReceiptVerifier::new(jwks, issuer).verify(input); 20]);
        assert_eq!(
            IssuerKeys::new(jwks).map(|keys| keys.verifier(issuer).verify_batch(&[input; 20])),
            plain,
            "{}",
            case.name()
        );
    }
}

#[test]
fn an_index_keeps_the_order_of_keys_that_share_a_kid_however_it_is_spelled() {
    let jwk = |number, kid: &str, key_use| {
        Ckrets::numbered(number).jwk(key_use).to_string().replace(&format!("\"kid-{number}\""), kid)
    };
    let keys = Vec::from_iter((0..40).map(|number| {
        let kid =
            [r#""b""#, r#""\u0062""#, r#""é""#, r#""\u00e9""#, r#""""#, "7", r#""ba""#][number as usize % 7];
        jwk(number, kid, if number % 3 == 0 { "ckrets-event" } else { "sig" })
    }));
    let text = format!(r#"{{"keys": [null, {{"kid":""}}, {}]}}"#, keys.join(","));
    let mut memory = vec![0; Jwks::index_size(text.len())];
    let len = Jwks::write_index(text.as_bytes(), &mut memory).unwrap();
    let (plain, indexed) = (Jwks::parse(text.as_bytes()).unwrap(), Jwks::from_index(&memory[..len]).unwrap());
    for kid in ["", "a", "b", "ba", "bb", "é", "7", "ÿ"] {
        for key_use in [KeyUse::Receipts, KeyUse::Webhooks] {
            assert_eq!(indexed.key(kid, key_use), plain.key(kid, key_use), "{kid}");
        }
    }
    assert_eq!(Jwks::from_index(&memory[..len - 1]).unwrap_err().reason, Reason::NotPrepared);
}

/// Memory that has room for one table or for none, as the shelves of a C cache with a reduced budget have.
struct Rationed(Option<Vec<Slot<Ed25519Key>>>);

impl AsRef<[Slot<Ed25519Key>]> for Rationed {
    fn as_ref(&self) -> &[Slot<Ed25519Key>] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl TableMemory<Ed25519Key> for Rationed {
    fn can_hold(&self, _: usize) -> bool {
        self.0.is_some()
    }

    fn make_room(&mut self, len: usize) -> Option<&mut [Slot<Ed25519Key>]> {
        self.0.as_mut()?.make_room(len)
    }
}

#[test]
fn a_cache_with_room_for_one_key_gives_it_to_the_key_in_use() {
    let mut tables = [Vec::new(), Vec::new()].into_iter();
    let cache = KeyCache::new(|_| Rationed(tables.next()));
    let notaries = [1, 2].map(Notary::new);
    let keys = notaries.each_ref().map(notary_key);
    let sizes_after = |used: usize, times: usize| {
        let record = notaries[used].external(3, [0; 32]);
        for _ in 0..times {
            pdr::verify(&record, &cache.verifier(&keys[used]), &Default::default()).unwrap();
        }
        keys.each_ref().map(|key| cache.window_bits(key))
    };
    assert_eq!(sizes_after(0, 5), [Some(5), None]);
    assert_eq!(sizes_after(1, 20), [None, Some(5)]);
}

#[test]
fn a_batch_ends_under_the_jwks_that_it_began_with() {
    let (issuer, other) = (Issuer::new(40), json!({ "keys": [Ckrets::numbered(99).jwk("sig")] }).to_string());
    let (keys, batch) = (issuer.keys(), Vec::from_iter(issuer.receipts.iter().map(String::as_bytes)));
    std::thread::scope(|threads| {
        let verifying = threads.spawn(|| {
            for _ in 0..20 {
                let outcomes = keys.verifier(Ckrets::ISSUER).verify_batch(&batch);
                assert!(outcomes.iter().all(|outcome| outcome.is_ok() == outcomes[0].is_ok()));
            }
        });
        while !verifying.is_finished() {
            keys.rotate(other.as_bytes()).and(keys.rotate(issuer.jwks.as_bytes())).unwrap();
        }
    });
}

#[test]
fn a_notary_whose_only_key_is_withdrawn_is_not_trusted() {
    let notary = Notary::new(1);
    let (keys, record) = (NotaryKeys::new([notary_key(&notary)]), notary.external(3, [0; 32]));
    assert!((0..10).all(|_| keys.verifier().verify(&record).is_ok()));
    keys.rotate([]);
    assert_eq!(keys.verifier().verify(&record).unwrap_err().failure.reason, Reason::BadArgument);
    assert!(keys.verifier().verify_batch(&[&record[..]; 10]).iter().all(Result::is_err));
}
