//! A Rust program that supplies the hooks with no `unsafe`, and what comes of hooks that misbehave.

#![cfg(all(feature = "hooked", not(feature = "ignore-hooks")))]
#![forbid(unsafe_code)]

use hex::FromHex;
use kryverify::hooks::{self, Answer};
use kryverify::receipt::{self, Jwks};
use kryverify::signature::{Ed25519Key, Es256Key, Verifier};
use kryverify::{Failure, Reason, Verdict, pdr, self_test};
use kryverify_test_hooks as sound;
use std::cell::Cell;

thread_local! {
    /// The name of a hook that does no work, and the answer that it always gives.
    static STUCK: Cell<Option<(&'static str, Answer)>> = const { Cell::new(None) };
}

fn stuck(hook: &str) -> Option<Answer> {
    STUCK.get().filter(|&(name, _)| name == hook).map(|(_, answer)| answer)
}

hooks::define! {
    sha256 = |state, blocks| stuck("sha256").unwrap_or_else(|| sound::sha256(state, blocks)),
    ed25519 = |message, signature, key| stuck("ed25519").unwrap_or_else(|| sound::ed25519(message, signature, key)),
    p256 = |digest, signature, key| stuck("p256").unwrap_or_else(|| sound::p256(digest, signature, key)),
}

fn refusal<T>(outcome: Result<T, Failure>) -> Option<Reason> {
    outcome.err().map(|failure| failure.reason)
}

fn notary() -> Ed25519Key {
    include_str!("../../../examples/records/notary.key").parse().unwrap()
}

fn sample_pdr() -> Vec<u8> {
    pdr::decode(include_bytes!("../../../examples/records/pdr.txt"), &mut [0; pdr::MAX_LEN]).unwrap().into()
}

/// The sample's refusal under a plain key, under a prepared one, and in a batch that is long enough to share work.
fn pdr_refusals() -> Vec<Option<Reason>> {
    let (record, prepared, expected) = (sample_pdr(), notary().prepare(4), pdr::Expected::default());
    let alone = [pdr::verify(&record, &notary(), &expected), pdr::verify(&record, &prepared, &expected)];
    alone.into_iter().chain(pdr::verify_batch([&record; 20], &prepared, &expected)).map(refusal).collect()
}

fn receipt_refusals() -> Vec<Option<Reason>> {
    let token = &include_bytes!("../../../examples/records/receipt.txt")[..];
    let jwks = Jwks::parse(include_bytes!("../../../examples/records/jwks.json")).unwrap();
    let (expected, workspace) = (receipt::Expected::issuer("https://ckrets.ai"), &mut vec![0; 1 << 16]);
    let prepared = receipt::signing_key(token, &jwks, workspace).unwrap().prepare(4);
    let mut refusals = vec![
        refusal(receipt::verify(token, &jwks, &expected, workspace)),
        refusal(receipt::verify_prepared(token, &jwks, &prepared, &expected, workspace)),
    ];
    refusals.extend(receipt::verify_batch([token; 20], &jwks, &prepared, &expected, workspace).map(refusal));
    refusals
}

#[test]
fn sound_hooks_pass_the_self_test_and_verify_the_samples() {
    assert_eq!(self_test(), Ok(()));
    assert_eq!([pdr_refusals(), receipt_refusals()], [[None; 22]; 2]);
}

// `FAILED` is 0, which is what PSA and libsodium return for success.
#[test]
fn a_hook_that_always_gives_one_answer_fails_the_self_test() {
    for hook in ["sha256", "ed25519", "p256"] {
        for answer in [Answer::VALID, Answer::INVALID, Answer::FAILED, Answer::KEY_OFF_CURVE] {
            STUCK.set(Some((hook, answer)));
            assert_eq!(self_test(), Err(Reason::SelfTestFailed.in_field(hook)), "{answer:?}");
        }
    }
}

#[test]
fn every_path_gives_the_verdict_of_the_hook() {
    for (answer, reason, verdict) in [
        (Answer::INVALID, Reason::SignatureMismatch, Verdict::Invalid),
        (Answer::FAILED, Reason::HardwareFailed, Verdict::NotChecked),
        (Answer::KEY_OFF_CURVE, Reason::KeyOffCurve, Verdict::NotChecked),
    ] {
        assert_eq!(reason.verdict(), verdict);
        STUCK.set(Some(("ed25519", answer)));
        assert_eq!(pdr_refusals(), [Some(reason); 22]);
        STUCK.set(Some(("p256", answer)));
        assert_eq!(receipt_refusals(), [Some(reason); 22]);
    }
}

#[test]
#[should_panic = "try_compress"]
fn a_hash_that_fails_gives_no_verdict() {
    STUCK.set(Some(("sha256", Answer::FAILED)));
    receipt_refusals();
}

fn number(hex: &str) -> [u8; 32] {
    FromHex::from_hex(format!("{hex:0>64}")).unwrap()
}

fn signature(halves: [[u8; 32]; 2]) -> [u8; 64] {
    halves.as_flattened().try_into().unwrap()
}

#[test]
fn our_ed25519_rules_hold_although_the_hook_accepts_everything() {
    STUCK.set(Some(("ed25519", Answer::VALID)));
    let little_endian = |hex: &str| std::array::from_fn(|index| number(hex)[31 - index]);
    let near_prime = |top: &str, low: &str| little_endian(&format!("{top}{low:f>62}"));
    let check = |r, s| refusal(notary().verify(&[b"m"], &signature([r, s])));
    let (point, one) = (little_endian("9"), little_endian("1"));
    let order_ending_in =
        |low| little_endian(&format!("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3{low}"));

    assert_eq!(check(point, order_ending_in("ec")), None);
    assert_eq!(check(point, order_ending_in("ed")), Some(Reason::SignatureOutOfRange));
    for top in ["7f", "ff"] {
        assert_eq!(check(near_prime(top, "eb"), one), None);
        assert_eq!(check(near_prime(top, "ec"), one), Some(Reason::SmallOrderSignature));
        assert_eq!(check(near_prime(top, "f0"), one), Some(Reason::SignatureMismatch));
        for key in ["ec", "ed", "ee"].map(|low| near_prime(top, low)) {
            assert_eq!(refusal(Ed25519Key::from_bytes(&key)), Some(Reason::WeakKey));
        }
    }
}

#[test]
fn our_p256_rules_hold_although_the_hook_accepts_everything() {
    STUCK.set(Some(("p256", Answer::VALID)));
    let [zero, one] = ["0", "1"].map(number);
    let order = number("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551");
    let prime = number("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");
    let check =
        |halves| refusal(Es256Key::from_coordinates(&one, &one).unwrap().verify(&[b"m"], &signature(halves)));

    assert_eq!(check([one, one]), None);
    for halves in [[zero, one], [one, zero], [order, one], [one, order]] {
        assert_eq!(check(halves), Some(Reason::SignatureOutOfRange));
    }
    for [x, y] in [[prime, one], [one, prime]] {
        assert_eq!(refusal(Es256Key::from_coordinates(&x, &y)), Some(Reason::KeyOffCurve));
    }
}

#[test]
fn only_a_message_in_parts_has_a_limit() {
    let (signature, long) = (sample_pdr().last_chunk().copied().unwrap(), [0; 185]);
    assert_eq!(
        refusal(pdr::verify_envelope(&long[1..], &signature, &notary())),
        Some(Reason::SignatureMismatch)
    );
    assert_eq!(refusal(pdr::verify_envelope(&long, &signature, &notary())), Some(Reason::InputTooLarge));
    assert_eq!(refusal(notary().verify(&[&[0; 10_000]], &signature)), Some(Reason::SignatureMismatch));
}
