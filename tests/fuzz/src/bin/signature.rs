//! Plain, prepared and batch checks against `verify_strict` and `p256`, on honest, edited and constructed signatures.
//!
//! Random bytes are never a valid signature, so an input is a recipe: it names a way to sign, two numbers for that
//! way, a message, and bits to flip afterwards. Plain keys reach our ladder only under `kry_small`.

#![no_main]

use curve25519_dalek::{EdwardsPoint, Scalar as EdScalar, constants::EIGHT_TORSION};
use fastrand::Rng;
use kryverify::signature::{Ed25519Key, Es256Key, Key, Prepared, Signature, Slot, Verifier, WINDOW_BITS};
use kryverify_fuzz::seed::{Seed, seed};
use kryverify_fuzz::{BATCH, choices, fields};
use kryverify_vectors::case::Case;
use p256::ecdsa::{self, signature::Verifier as _};
use p256::elliptic_curve::point::{AffineCoordinates, DecompressPoint};
use p256::elliptic_curve::{Curve, Field, bigint::ArrayEncoding, ops::Reduce};
use p256::{AffinePoint, NistP256, ProjectivePoint, Scalar, U256};
use sha2::{Digest, Sha256, Sha512};
use std::sync::LazyLock;

libfuzzer_sys::fuzz_target!(init: seed(&["envelope"], seeds), |input: &[u8]| run(input));

const G: ProjectivePoint = ProjectivePoint::GENERATOR;
const WAYS: u8 = 9;

/// Wide tables take too long to fill for each input, so the keys of this one secret have them ready.
const SECRET: u64 = 7;
type Widths<K> = LazyLock<Vec<Prepared<K, Vec<Slot<K>>>>>;
static ED25519: Widths<Ed25519Key> = LazyLock::new(|| {
    let key = Ed25519Key::from_bytes(&EdwardsPoint::mul_base(&SECRET.into()).compress().0).unwrap();
    WINDOW_BITS.map(|bits| key.prepare(bits)).collect()
});
static ES256: Widths<Es256Key> = LazyLock::new(|| {
    WINDOW_BITS.map(|bits| es256_key(G * Scalar::from(SECRET)).unwrap().prepare(bits)).collect()
});

/// Every way to sign, with numbers whose digits vanish, carry, or are as they come.
fn seeds(case: &Case) -> Vec<Seed> {
    let message = case.get("input").unwrap();
    let mut random = choices(message);
    let recipe = |way| {
        let mut number = || match random.u8(..4) {
            0 => vec![random.u8(1..)],
            1 => vec![random.choice([0x7f, 0x80, 0x88, 0xfe]).unwrap(); 32],
            _ => (0..32).map(|_| random.u8(..)).collect(),
        };
        vec![vec![way, number()[0]], number(), number(), message.into(), vec![0, 0, 1]]
    };
    // Half of all x are not on the curve, so each way gets several tries.
    (0..4 * WAYS).map(recipe).collect()
}

fn run(input: &[u8]) {
    let ([way, first, second, message, flips], mut random) = (fields(input), choices(input));
    let ([way, option], numbers) = (padded(way), [first, second].map(padded::<32>));
    let edit = |signature: Signature| {
        let flips = padded::<64>(flips);
        let edited = std::array::from_fn(|index| signature[index] ^ flips[index]);
        [(message, signature), (message, edited), (&message[message.len() / 2..], signature)]
    };
    if let Some((key, signature)) = sign_ed25519(way % WAYS, option, numbers, message) {
        let theirs = ed25519_dalek::VerifyingKey::from_bytes(&key);
        let Ok(key) = Ed25519Key::from_bytes(&key) else {
            return assert!(theirs.map_or(true, |key| key.is_weak()));
        };
        let theirs = theirs.unwrap();
        let cases =
            edit(signature).map(|case| (case, theirs.verify_strict(case.0, &(&case.1).into()).is_ok()));
        assert!(
            cases[0].1 || way % WAYS != 0 || EdScalar::from_bytes_mod_order(numbers[0]) == EdScalar::ZERO
        );
        compare(key, &ED25519, cases, &mut random);
    } else if let Some((point, [r, s])) = sign_es256(way % WAYS, numbers, message) {
        let Some(key) = es256_key(point) else { return };
        let theirs = ecdsa::VerifyingKey::from_affine(point.to_affine()).unwrap();
        let cases = edit(padded(&[r.to_bytes(), s.to_bytes()].concat())).map(|case| {
            let signature = ecdsa::Signature::from_slice(&case.1);
            (case, signature.is_ok_and(|signature| theirs.verify(case.0, &signature).is_ok()))
        });
        let is_meant_to_hold = way % WAYS != 8 && ![r, s].contains(&Scalar::ZERO);
        assert_eq!(cases[0].1, is_meant_to_hold);
        compare(key, &ES256, cases, &mut random);
    }
}

/// Holds every path of ours to the crate's verdicts, and to one reason for each refusal.
fn compare<K: Key>(key: K, ready: &Widths<K>, cases: [((&[u8], Signature), bool); 3], random: &mut Rng) {
    let own_tables;
    let prepared = if key == *ready[0].key() {
        &ready[random.usize(..ready.len())]
    } else {
        own_tables = Prepared::with_window_bits(key, 4);
        &own_tables
    };
    let plain = cases.map(|((message, signature), is_valid)| {
        let (head, tail) = message.split_at(random.usize(..=message.len()));
        let verdict = key.verify(&[head, tail], &signature);
        assert_eq!(verdict.is_ok(), is_valid);
        assert_eq!(prepared.verify(&[head, tail], &signature), verdict);
        verdict
    });
    let picks: Vec<_> = (0..random.usize(BATCH..BATCH + 20)).map(|_| random.usize(..cases.len())).collect();
    let batch = picks.iter().map(|&pick| &cases[pick].0).map(|(message, signature)| (*message, signature));
    assert!(prepared.verify_batch(batch).eq(picks.iter().map(|&pick| plain[pick])));
}

/// A key and a signature, for the ways from 0 to 2.
fn sign_ed25519(
    way: u8,
    option: u8,
    [first, second]: [[u8; 32]; 2],
    message: &[u8],
) -> Option<([u8; 32], Signature)> {
    let (nonce, chosen_secret) =
        (EdScalar::from_bytes_mod_order(first), EdScalar::from_bytes_mod_order(second));
    let encode = |scalar, torsion: u8| {
        (EdwardsPoint::mul_base(&scalar) + EIGHT_TORSION[usize::from(torsion % 8)]).compress().0
    };
    let (secret, key, r) = match way {
        // An honest signer.
        0 => (SECRET.into(), encode(SECRET.into(), 0), encode(nonce, 0)),
        // The key and R each have a part of small order, and sometimes those cancel.
        1 => (chosen_secret, encode(chosen_secret, option), encode(nonce, option / 8)),
        // Any bytes as the key and as R.
        2 => (chosen_secret, second, first),
        _ => return None,
    };
    let k = EdScalar::from_bytes_mod_order_wide(&Sha512::digest([&r, &key, message].concat()).into());
    Some((key, padded(&[r, (nonce + k * secret).to_bytes()].concat())))
}

/// A key, r and s, for the ways from 3 on. The verifier will compute `a·G + b·K`, with a = z/s and b = r/s.
fn sign_es256(way: u8, numbers: [[u8; 32]; 2], message: &[u8]) -> Option<(ProjectivePoint, [Scalar; 2])> {
    let [first, second] = numbers.map(|bytes| U256::from_le_slice(&bytes));
    let (z, [one, other]) =
        (Scalar::reduce(&Sha256::digest(message)), [first, second].map(|x| Scalar::reduce(&x)));
    let inverse = |scalar: Scalar| scalar.invert().into_option();
    let r_of = |nonce| Scalar::reduce(&(G * nonce).to_affine().x());
    // Any x of the curve and any s make a valid signature, under the key that is recovered from them.
    let recover = |x: U256, s: Scalar| {
        let point = AffinePoint::decompress(&x.to_be_byte_array(), 0.into()).into_option()?;
        let r = Scalar::reduce(&x);
        Some(((point * s - G * z) * inverse(r)?, [r, s]))
    };
    match way {
        // An honest signer.
        3 => {
            let (secret, r) = (Scalar::from(SECRET), r_of(one));
            Some((G * secret, [r, (z + r * secret) * inverse(one)?]))
        }
        // Chosen a and b.
        4 => inverse(one).and_then(|inverse| recover((other * z * inverse).into(), z * inverse)),
        // Chosen r and s.
        5 => recover(first, other),
        // An x above the order.
        6 => recover(
            NistP256::ORDER.wrapping_add(&U256::from_le_slice(&padded::<32>(&numbers[0][..16]))),
            other,
        ),
        // The key is a·G, so a first digit of 1 in b is a doubling, and one of -1 gives infinity. Since the nonce
        // is a·(1 + b) and b is r·a/z, b is the root of a quadratic.
        7 => (0..32_u64).find_map(|step| {
            let nonce = one + Scalar::from(step);
            let r = r_of(nonce);
            let root = (Scalar::ONE + (r * nonce * inverse(z)?).double().double()).sqrt().into_option()?;
            let b = (root - Scalar::ONE) * inverse(Scalar::from(2_u64))?;
            let a = nonce * inverse(Scalar::ONE + b)?;
            [0x1, 0xf].contains(&(b.to_bytes()[31] & 0xf)).then_some((G * a, [r, z * inverse(a)?]))
        }),
        // The sum is infinity, which no r matches.
        _ => Some((G * (-z * inverse(one)?), [one, other])),
    }
}

fn es256_key(point: ProjectivePoint) -> Option<Es256Key> {
    let point = point.to_affine();
    Es256Key::from_coordinates(&point.x().into(), &point.y().into()).ok()
}

/// The first `N` bytes, with zeros for any that are missing.
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}
