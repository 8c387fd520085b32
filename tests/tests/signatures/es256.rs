use crate::{Signed, agree, honest_and_damaged, join, random_bytes};
use base64ct::{Base64UrlUnpadded, Encoding};
use fastrand::Rng;
use kryverify::signature::{Es256Key, Verifier, WINDOW_BITS};
use p256::ecdsa::signature::{Signer, Verifier as _};
use p256::ecdsa::{Signature, SigningKey, VerifyingKey};
use p256::elliptic_curve::point::{AffineCoordinates, DecompressPoint};
use p256::elliptic_curve::{Field, bigint::ArrayEncoding, ops::Reduce};
use p256::{AffinePoint, FieldBytes, ProjectivePoint, Scalar, U256};
use sha2::{Digest, Sha256};

const G: ProjectivePoint = ProjectivePoint::GENERATOR;

fn valid_among(
    key: ProjectivePoint,
    window_bits: impl IntoIterator<Item = usize>,
    cases: &[Signed],
) -> usize {
    let key = key.to_affine();
    let oracle = VerifyingKey::from_affine(key).unwrap();
    let key = Es256Key::from_coordinates(&key.x().into(), &key.y().into()).unwrap();
    agree(key, window_bits, cases, |message, signature| {
        Signature::from_slice(signature).is_ok_and(|signature| oracle.verify(message, &signature).is_ok())
    })
}

fn scalar(bytes: impl Into<FieldBytes>) -> Scalar {
    Scalar::reduce(&bytes.into())
}

fn inverse(value: Scalar) -> Scalar {
    value.invert().unwrap()
}

fn signed(message: &[u8], r: Scalar, s: Scalar) -> Signed {
    (message.to_vec(), join(&r.to_bytes(), &s.to_bytes()))
}

fn point_at(x: &FieldBytes) -> Option<ProjectivePoint> {
    AffinePoint::decompress(x, 0.into()).into_option().map(Into::into)
}

/// The key under which `nonce_point` makes (r, s) a signature of this message.
fn recover(message: &[u8], nonce_point: ProjectivePoint, r: Scalar, s: Scalar) -> ProjectivePoint {
    (nonce_point * s - G * scalar(Sha256::digest(message))) * inverse(r)
}

/// `case` between two honest records, which it must not spoil.
fn among_honest(secret: Scalar, case: Signed) -> [Signed; 3] {
    let signer = SigningKey::from_bytes(&secret.to_bytes()).unwrap();
    let honest =
        |message: &[u8]| (message.to_vec(), Signer::<Signature>::sign(&signer, message).to_bytes().into());
    [honest(b"before"), case, honest(b"after")]
}

#[test]
fn bad_records_among_good_ones_with_high_and_low_s() {
    let mut rng = Rng::with_seed(1);
    let signer = SigningKey::from_slice(&random_bytes::<32>(&mut rng)).unwrap();
    let cases =
        honest_and_damaged(&mut rng, |message| Signer::<Signature>::sign(&signer, message).to_bytes().into());
    assert!(
        (cases.len() / 3..cases.len() * 2 / 3)
            .contains(&cases.iter().filter(|(_, signature)| signature[32] >= 0x80).count())
    );
    assert_eq!(
        valid_among(signer.verifying_key().as_affine().into(), WINDOW_BITS, &cases),
        cases.len() * 2 / 3
    );
}

#[test]
fn chosen_multipliers_whose_digits_vanish_or_carry_out_of_the_top_window() {
    let mut top_bit = [0; 32];
    top_bit[0] = 0x80;
    let patterns = [top_bit, [0x80; 32], [0x88; 32], [0x7f; 32], [0xfe; 32]].map(scalar);
    let multipliers = [&patterns[..], &[Scalar::ONE, -Scalar::ONE, patterns[0] - Scalar::ONE]].concat();
    for (&a, &b) in multipliers.iter().zip(multipliers.iter().cycle().skip(1)) {
        let attempt = |message: [u8; 1]| {
            let s = scalar(Sha256::digest(message)) * inverse(a);
            let r = b * s;
            Some((recover(&message, point_at(&r.to_bytes())?, r, s), signed(&message, r, s)))
        };
        let (key, case) = (0..=255).find_map(|byte| attempt([byte])).unwrap();
        assert_eq!(valid_among(key, [4, 5, 8], &[case]), 1);
    }
}

/// After the generator's rows the sum is `a·G`. Make that the key itself, so that the key's first digit
/// meets a doubling if it is 1, and infinity if it is -1.
#[test]
fn valid_signatures_whose_sums_meet_a_doubling_or_infinity() {
    let mut rng = Rng::with_seed(2);
    let z = scalar(Sha256::digest(b"m"));
    for first_digit in [0x1, 0xf] {
        let attempt = || {
            let nonce = scalar(random_bytes::<32>(&mut rng));
            let r = scalar((G * nonce).to_affine().x());
            // With a = secret: nonce = secret·(1 + b) and b = r·secret/z, a quadratic in b.
            let root =
                Field::sqrt(&(Scalar::ONE + (r * nonce * inverse(z)).double().double())).into_option()?;
            let b = (root - Scalar::ONE) * inverse(Scalar::from(2u32));
            let secret = nonce * inverse(Scalar::ONE + b);
            (b.to_bytes()[31] & 0xf == first_digit).then(|| (secret, signed(b"m", r, z * inverse(secret))))
        };
        let (secret, case) = std::iter::repeat_with(attempt).flatten().next().unwrap();
        assert_eq!(valid_among(G * secret, [4], &among_honest(secret, case)), 3);
    }
}

/// With equal multipliers, a key that is G or its inverse makes the ladder add a point to itself or to its inverse.
#[test]
fn keys_that_are_small_multiples_of_the_generator() {
    let z = scalar(Sha256::digest(b"m"));
    for secret in (1..=33_u32).map(Scalar::from).flat_map(|secret| [secret, -secret]) {
        let cases = among_honest(secret, signed(b"m", z, z));
        assert_eq!(valid_among(G * secret, [], &cases), 2);
    }
}

#[test]
fn a_key_is_read_if_and_only_if_p256_reads_it() {
    let mut rng = Rng::with_seed(3);
    let prime = U256::from_be_hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");
    let mut outcomes = Vec::new();
    for x in (0..20).map(U256::from_u8) {
        let y = point_at(&x.to_be_byte_array())
            .map_or(random_bytes(&mut rng), |point| point.to_affine().y().into());
        let mut other_y = y;
        other_y[rng.usize(..32)] ^= 1;
        // The second x is the same number modulo the prime.
        for (x, y) in [(x, y), (x + prime, y), (x, other_y), (x, [0; 32]), (x, [0xff; 32])] {
            let x = x.to_be_byte_array();
            let is_point = bool::from(AffinePoint::from_coordinates(&x, &y.into()).is_some());
            assert_eq!(Es256Key::from_coordinates(&x.into(), &y).is_ok(), is_point);
            outcomes.push(is_point);
        }
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn a_sum_that_ends_at_infinity_is_refused() {
    let (r, s) = (scalar([0x33; 32]), scalar([0x44; 32]));
    let secret = -scalar(Sha256::digest(b"m")) * inverse(r);
    assert_eq!(valid_among(G * secret, [4, 7], &among_honest(secret, signed(b"m", r, s))), 2);
}

#[test]
fn an_x_above_the_order_counts_modulo_the_order() {
    let above_order = |excess: u8| {
        let mut x = (-Scalar::ONE).to_bytes();
        x[31] += 1 + excess;
        Some((point_at(&x)?, Scalar::from(u32::from(excess))))
    };
    let (point, r) = (1..100).find_map(above_order).unwrap();
    let s = scalar([0x55; 32]);
    let cases = [signed(b"m", r, s), signed(b"m", r + Scalar::ONE, s), signed(b"other", r, s)];
    assert_eq!(valid_among(recover(b"m", point, r, s), [4, 8], &cases), 1);
}

#[test]
fn r_and_s_at_zero_and_around_the_order() {
    let secret = scalar([0x66; 32]);
    let [(message, honest), ..] = among_honest(secret, (vec![], [0; 64]));
    let last: [u8; 32] = (-Scalar::ONE).to_bytes().into();
    let mut order = last;
    order[31] += 1;
    let values = |own| [own, &[0; 32][..], &last, &order, &[0xff; 32]];
    let pairs = values(&honest[..32]).into_iter().flat_map(|r| values(&honest[32..]).map(|s| join(r, s)));
    let cases: Vec<_> = pairs.map(|signature| (message.clone(), signature)).collect();
    assert_eq!(valid_among(G * secret, [4], &cases), 1);
}

#[test]
fn the_example_of_rfc_7515_appendix_a_3() {
    let decode = |text| Base64UrlUnpadded::decode_vec(text).unwrap();
    let x = decode("f83OJ3D2xF1Bg8vub9tLe1gHMzV76e8Tus9uPHvRVEU");
    let y = decode("x_FEzRu9m36HLN_tue659LNpXW6pCyStikYjKIWI5a0");
    let key = VerifyingKey::from_sec1_bytes(&[&[4], &x[..], &y].concat()).unwrap();
    let message = "eyJhbGciOiJFUzI1NiJ9.eyJpc3MiOiJqb2UiLA0KICJleHAiOjEzMDA4MTkzODAsDQogImh0dHA6Ly9leGFtcGxlLmNvbS9pc19yb290Ijp0cnVlfQ";
    let signature =
        decode("DtEhU3ljbEg8L38VWAfUAqOyKAM6-Xx-F4GawxaepmXFCgfTjDxw5djxLa8ISlSApmWQxfKTUJqPP3-Kg6NU1Q");
    assert_eq!(valid_among(key.as_affine().into(), [8], &[(message.into(), join(&signature, &[]))]), 1);
}

#[test]
fn tables_that_were_copied_in_part_are_not_trusted() {
    let [key, other] = [G, G + G].map(|point| {
        let point = point.to_affine();
        Es256Key::from_coordinates(&point.x().into(), &point.y().into()).unwrap()
    });
    crate::refuses_a_short_copy(key, other);
}

#[test]
fn a_key_prepares_itself_for_any_window_size_and_moves_to_another_thread() {
    let point = G.to_affine();
    let key = Es256Key::from_coordinates(&point.x().into(), &point.y().into()).unwrap();
    for (asked, used) in [(0, 4), (7, 7), (usize::MAX, 12)] {
        let (prepared, [(message, signature), ..]) =
            (key.prepare(asked), among_honest(Scalar::ONE, (vec![], [0; 64])));
        assert!(format!("{prepared:?}").contains(&format!("bits: {used},")));
        assert_eq!(
            std::thread::spawn(move || prepared.verify(&[&message], &signature)).join().unwrap(),
            Ok(())
        );
    }
}
