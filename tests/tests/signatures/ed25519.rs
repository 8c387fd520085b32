use crate::{Signed, agree, honest_and_damaged, join, random_bytes};
use curve25519_dalek::{EdwardsPoint, Scalar, constants::EIGHT_TORSION};
use ed25519_dalek::{Signer, SigningKey, Verifier as _, VerifyingKey};
use fastrand::Rng;
use kryverify::Reason;
use kryverify::host::HeapKeyCache;
use kryverify::signature::{Ed25519Key, Prepared, Slot, Verifier, WINDOW_BITS};
use sha2::{Digest, Sha512};
use std::sync::Arc;

fn valid_among(key: &[u8; 32], window_bits: impl IntoIterator<Item = usize>, cases: &[Signed]) -> usize {
    let oracle = VerifyingKey::from_bytes(key).unwrap();
    let key = Ed25519Key::from_bytes(key).unwrap();
    finds_the_signer(key, cases);
    agree(key, window_bits, cases, |message, signature| {
        oracle.verify_strict(message, &signature.into()).is_ok()
    })
}

/// A search among keys gives the plain verdict, whichever key it tries first, once both have earned tables.
fn finds_the_signer(key: Ed25519Key, cases: &[Signed]) {
    let other = SigningKey::from_bytes(&[0xAB; 32]);
    let keys = [Ed25519Key::from_bytes(other.verifying_key().as_bytes()).unwrap(), key];
    let (cache, by_other) = (HeapKeyCache::default(), other.sign(b"").to_bytes());
    for (round, (message, signature)) in cases.iter().cycle().take(cases.len() + 16).enumerate() {
        if round < 16 || round % 2 == 0 {
            assert_eq!(cache.find_signer(&keys, &[], &by_other), Ok(&keys[0]));
        }
        let plain = key.verify(&[message], signature).map(|()| &key);
        assert_eq!(cache.find_signer(&keys, &[message], signature), plain, "{}", hex::encode(signature));
    }
}

fn random_scalar(rng: &mut Rng) -> Scalar {
    Scalar::from_bytes_mod_order(random_bytes(rng))
}

/// Signs with any spelling of the key and of R, which need not match `secret` and `nonce`.
fn sign(rng: &mut Rng, key: &[u8; 32], secret: Scalar, r: [u8; 32], nonce: Scalar) -> Signed {
    let message = random_bytes::<16>(rng).to_vec();
    let k = Scalar::from_bytes_mod_order_wide(&Sha512::digest([&r, key, &message[..]].concat()).into());
    (message, join(&r, (nonce + k * secret).as_bytes()))
}

/// The 38 encodings whose y is p or more, and the two with a sign on an x of zero.
fn non_canonical_encodings() -> impl Iterator<Item = [u8; 32]> {
    let encode = |low: u8, middle: u8, high: u8| {
        let mut bytes = [middle; 32];
        (bytes[0], bytes[31]) = (low, high);
        bytes
    };
    let unreduced = (0xed..=0xff).flat_map(move |low| [encode(low, 0xff, 0x7f), encode(low, 0xff, 0xff)]);
    unreduced.chain([encode(1, 0, 0x80), encode(0xec, 0xff, 0xff)])
}

#[test]
fn bad_records_among_good_ones() {
    let mut rng = Rng::with_seed(1);
    let signer = SigningKey::from_bytes(&random_bytes(&mut rng));
    let cases = honest_and_damaged(&mut rng, |message| signer.sign(message).to_bytes());
    assert_eq!(valid_among(signer.verifying_key().as_bytes(), WINDOW_BITS, &cases), cases.len() * 2 / 3);
}

#[test]
fn mixed_order_keys_and_nonces() {
    let mut rng = Rng::with_seed(2);
    for key_torsion in EIGHT_TORSION {
        let secret = random_scalar(&mut rng);
        let key = (EdwardsPoint::mul_base(&secret) + key_torsion).compress().0;
        let case = |torsion: &EdwardsPoint| {
            let nonce = random_scalar(&mut rng);
            sign(&mut rng, &key, secret, (EdwardsPoint::mul_base(&nonce) + torsion).compress().0, nonce)
        };
        let cases: Vec<_> = EIGHT_TORSION.iter().cycle().take(80).map(case).collect();
        // Without the cofactor, the two torsion parts cancel about one time in eight.
        assert!((1..30).contains(&valid_among(&key, [4, 7], &cases)));
    }
}

#[test]
fn a_small_order_r_is_refused_although_the_equation_holds() {
    let mut rng = Rng::with_seed(3);
    let secret = random_scalar(&mut rng);
    let key = (EdwardsPoint::mul_base(&secret) + EIGHT_TORSION[1]).compress().0;
    let lax = VerifyingKey::from_bytes(&key).unwrap();
    for r in EIGHT_TORSION {
        let case = std::iter::repeat_with(|| sign(&mut rng, &key, secret, r.compress().0, Scalar::ZERO))
            .find(|(message, signature)| lax.verify(message, &signature.into()).is_ok())
            .unwrap();
        let refusal = Ed25519Key::from_bytes(&key).unwrap().verify(&[&case.0], &case.1).unwrap_err();
        assert_eq!(refusal.reason, Reason::SmallOrderSignature);
        assert_eq!(valid_among(&key, [4], &[case]), 0);
    }
}

#[test]
fn a_non_canonical_r_is_refused() {
    let mut rng = Rng::with_seed(4);
    let secret = random_scalar(&mut rng);
    let key = (EdwardsPoint::mul_base(&secret) + EIGHT_TORSION[1]).compress().0;
    let spellings = non_canonical_encodings().flat_map(|r| [r; 16]);
    let cases: Vec<_> = spellings.map(|r| sign(&mut rng, &key, secret, r, Scalar::ZERO)).collect();
    assert_eq!(valid_among(&key, [5], &cases), 0);
}

#[test]
fn a_key_is_refused_if_and_only_if_verify_strict_could_never_accept_it() {
    for bytes in non_canonical_encodings().chain(EIGHT_TORSION.map(|point| point.compress().0)) {
        let expected = match VerifyingKey::from_bytes(&bytes) {
            Ok(key) => key.is_weak().then_some(Reason::WeakKey),
            Err(_) => Some(Reason::KeyOffCurve),
        };
        assert_eq!(Ed25519Key::from_bytes(&bytes).err().map(|failure| failure.reason), expected);
    }
}

#[test]
fn s_at_zero_and_around_the_order() {
    let signer = SigningKey::from_bytes(&[5; 32]);
    let honest = signer.sign(b"m");
    let plus_order = |s: [u8; 32]| {
        // The order is one more than -1, so the carry starts at one.
        let mut carry = 1;
        std::array::from_fn(|i| {
            carry += u16::from(s[i]) + u16::from((-Scalar::ONE)[i]);
            let byte = carry as u8;
            carry >>= 8;
            byte
        })
    };
    let all_s = [*honest.s_bytes(), [0; 32], (-Scalar::ONE).to_bytes(), [0xff; 32]];
    let all_s = all_s.into_iter().chain([[0; 32], *honest.s_bytes()].map(plus_order));
    let cases: Vec<_> = all_s.map(|s| (b"m".to_vec(), join(honest.r_bytes(), &s))).collect();
    assert_eq!(valid_among(signer.verifying_key().as_bytes(), [4, 9], &cases), 1);
}

#[test]
fn tables_need_room_and_are_trusted_only_for_their_own_key() {
    let [key, other] = [1, 2].map(|seed| {
        Ed25519Key::from_bytes(SigningKey::from_bytes(&[seed; 32]).verifying_key().as_bytes()).unwrap()
    });
    let (least, wider) = (Slot::<Ed25519Key>::needed(4), Slot::<Ed25519Key>::needed(5));
    let mut slots = vec![Slot::default(); wider];
    let too_small = Prepared::new(key, &mut slots[..least - 1]).err().unwrap();
    assert_eq!(too_small.workspace_needed, Some(size_of_val(&slots[..least])));
    assert!(Prepared::hazmat_trust_slots(key, &slots).is_err());
    Prepared::new(key, &mut slots).unwrap();
    assert!(Prepared::hazmat_trust_slots(key, &slots).is_ok());
    assert!(Prepared::hazmat_trust_slots(other, &slots).is_err());
    assert!(Prepared::hazmat_trust_slots(key, &slots[..least]).is_err());
    crate::refuses_a_short_copy(key, other);
}

#[test]
fn threads_share_a_prepared_key() {
    let signer = SigningKey::from_bytes(&[6; 32]);
    let prepared = Arc::new(Ed25519Key::from_bytes(signer.verifying_key().as_bytes()).unwrap().prepare(6));
    let signature = signer.sign(b"m").to_bytes();
    let threads = [b"m", b"n"].map(|message| {
        let prepared = Arc::clone(&prepared);
        std::thread::spawn(move || prepared.verify(&[message], &signature).is_ok())
    });
    assert_eq!(threads.map(|thread| thread.join().unwrap()), [true, false]);
}
