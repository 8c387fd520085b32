//! The plain, prepared, cached and batch paths give the answers of `verify_strict` and of `p256`.

mod ed25519;
mod es256;
mod key_text;

use kryverify::host::HeapKeyCache;
use kryverify::signature::{Cacheable, Key, Prepared, Signature, Slot, Verifier};

type Signed = (Vec<u8>, Signature);

/// Copies the start of a key's tables over blank slots, and over another key's tables.
fn refuses_a_short_copy<K: Key>(key: K, other: K) {
    let blank = vec![Slot::default(); Slot::<K>::needed(4)];
    let [own, foreign] = [key, other].map(|key| {
        let mut slots = blank.clone();
        Prepared::new(key, &mut slots).unwrap();
        slots
    });
    for (before, copied) in
        [blank, foreign].iter().flat_map(|before| (0..=own.len()).map(move |n| (before, n)))
    {
        let slots = [&own[..copied], &before[copied..]].concat();
        assert_eq!(Prepared::hazmat_trust_slots(key, slots).is_ok(), copied == own.len(), "{copied}");
    }
}

/// Runs every path on the cases, compares it with `oracle`, and returns how many cases were valid.
fn agree<K: Key + Cacheable>(
    key: K,
    window_bits: impl IntoIterator<Item = usize>,
    cases: &[Signed],
    oracle: impl Fn(&[u8], &Signature) -> bool,
) -> usize {
    let plain: Vec<_> = cases.iter().map(|(message, signature)| key.verify(&[message], signature)).collect();
    for ((message, signature), plain) in cases.iter().zip(&plain) {
        assert_eq!(plain.is_ok(), oracle(message, signature), "{}", hex::encode(signature));
    }
    // The valid cases earn the key its tables on the way.
    let cache = HeapKeyCache::default();
    for ((message, signature), plain) in cases.iter().zip(&plain).cycle().take(cases.len().max(16)) {
        assert_eq!(cache.verifier(&key).verify(&[message], signature), *plain, "cached");
    }
    for bits in window_bits {
        let prepared = Prepared::with_window_bits(key, bits);
        let in_two_parts = |(message, signature): &Signed| {
            let (head, tail) = message.split_at(message.len() / 2);
            prepared.verify(&[head, tail], signature)
        };
        assert_eq!(cases.iter().map(in_two_parts).collect::<Vec<_>>(), plain, "one by one, {bits} bits");
        // A handful of cases would be checked one by one, so they are repeated until they make a batch.
        let len = cases.len().max(128);
        let batch = cases.iter().cycle().take(len).map(|(message, signature)| (&message[..], signature));
        let expected: Vec<_> = plain.iter().copied().cycle().take(len).collect();
        assert_eq!(prepared.verify_batch(batch).collect::<Vec<_>>(), expected, "in a batch, {bits} bits");
    }
    plain.iter().filter(|verdict| verdict.is_ok()).count()
}

/// More cases than two batches hold, or as many as `SIGNATURES` says. Every third has one bit flipped, in its message
/// or its signature.
fn honest_and_damaged(rng: &mut fastrand::Rng, sign: impl Fn(&[u8]) -> Signature) -> Vec<Signed> {
    let case = |index| {
        let mut message = vec![0; rng.usize(1..300)];
        rng.fill(&mut message);
        let mut signature = sign(&message);
        if index % 3 == 0 {
            let bytes = if rng.bool() { &mut message[..] } else { &mut signature[..] };
            bytes[rng.usize(..bytes.len())] ^= 1 << rng.u8(..8);
        }
        (message, signature)
    };
    (0..std::env::var("SIGNATURES").map_or(300, |count| count.parse().unwrap())).map(case).collect()
}

fn random_bytes<const N: usize>(rng: &mut fastrand::Rng) -> [u8; N] {
    std::array::from_fn(|_| rng.u8(..))
}

fn join(first: &[u8], second: &[u8]) -> Signature {
    [first, second].concat().try_into().unwrap()
}
