//! The ways in which an Ed25519 key may be typed, and the near misses.

use kryverify::signature::Ed25519Key;
use kryverify::{Reason, Verdict};

const HEX: &str = "490f51f23b993eacaff54fc977d9a7689ab7d4ae91504dc6cbdeadb2dbf1f462";
const BASE58: &str = "5vCK3ar2127diiet8pLhmv9BvANksCdgGhrWiC6iphGM";

fn refusal(text: &str) -> Reason {
    let failure = Ed25519Key::decode(text.as_bytes()).expect_err(text);
    assert_eq!(failure.verdict(), Verdict::NotChecked, "{text}");
    failure.reason
}

#[test]
fn every_spelling_gives_the_same_key() {
    let upper = HEX.to_uppercase();
    for (prefix, digits) in
        [("", HEX), ("0x", HEX), ("", &upper), ("0x", &upper), ("", BASE58), ("ed25519:", BASE58)]
    {
        for text in [format!("{prefix}{digits}"), format!("\u{FEFF} {prefix}{digits}\r\n")] {
            assert_eq!(hex::encode(text.parse::<Ed25519Key>().unwrap().as_bytes()), HEX, "{text}");
        }
    }
}

#[test]
fn a_prefix_belongs_to_its_own_alphabet_and_stands_once() {
    let misplaced = [("0x", BASE58), ("0x0x", HEX), ("0x ", HEX), ("x", HEX), ("ed25519:", HEX)];
    let doubled = [("ed25519:0x", HEX), ("ed25519:ed25519:", BASE58), ("ed25519: ", BASE58)];
    let alone = [("", ""), ("0x", ""), ("ed25519:", "")];
    for (prefix, digits) in [&misplaced[..], &doubled, &alone].concat() {
        assert_eq!(refusal(&format!("{prefix}{digits}")), Reason::BadKeyText, "{prefix}{digits}");
    }
}

#[test]
fn base58_must_spell_exactly_32_bytes() {
    let foreign_digits = ["0", "O", "I", "l", "\u{e9}"].map(|digit| format!("{}{digit}", &BASE58[..43]));
    let other_lengths =
        [BASE58[..42].into(), format!("1{BASE58}"), format!("{BASE58}1"), BASE58.repeat(9999)];
    for digits in foreign_digits.iter().chain(&other_lengths) {
        assert_eq!(refusal(digits), Reason::BadKeyText);
        assert_eq!(refusal(&format!("ed25519:{digits}")), Reason::BadKeyText);
    }
}

#[test]
fn hex_of_another_length_is_never_read_as_base58() {
    let digits = HEX.replace('0', "1").repeat(2);
    assert!(Ed25519Key::decode(format!("ed25519:{}", &digits[..44]).as_bytes()).is_ok());
    for len in (0..=128).filter(|&len| len != 64) {
        assert_eq!(refusal(&digits[..len]), Reason::BadKeyText);
        assert_eq!(refusal(&format!("0x{}", &digits[..len])), Reason::BadKeyText);
    }
}

#[test]
fn other_key_types_are_unsupported_at_any_length() {
    for key_type in ["secp256k1", "ml-dsa-65"] {
        for repeats in [0, 1, 2, 61, 9999] {
            assert_eq!(
                refusal(&format!("{key_type}:{}", BASE58.repeat(repeats))),
                Reason::UnsupportedKeyType
            );
        }
    }
}
