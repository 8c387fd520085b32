//! Messages signed by NEAR wallets.

use crate::case::Case;
use crate::mint::{Wallet, base64};
use serde_json::{Value, json};
use std::fmt::Display;

const MESSAGE: &str = "Sign in to \"café\"\n";
const CALLBACK: &str = "https://app.example/done";

fn wallet() -> Wallet {
    Wallet::new(3)
}

fn case(name: &str, input: impl Display) -> Case {
    Case::new(name)
        .with("input", input.to_string())
        .with("key", wallet().key())
        .with("recipient", Wallet::RECIPIENT)
}

fn valid(case: Case, callback_url: Option<&str>) -> Case {
    let case = case.expect("VALID", "verified").with("message", MESSAGE).with("signed_nonce", Wallet::NONCE);
    let case = case.with("signature", wallet().signature(MESSAGE, callback_url));
    callback_url.into_iter().fold(case, |case, url| case.with("callback_url", url))
}

/// Every case of `nep413.txt`.
pub fn cases() -> Vec<Case> {
    let signed = wallet().sign(MESSAGE, None);
    let with = |name: &str, value: Value| {
        let mut edited = signed.clone();
        edited[name] = value;
        edited
    };
    let base58 = format!("ed25519:{}", bs58::encode(wallet().signature(MESSAGE, None)).into_string());
    let twice = signed.to_string().replacen('{', r#"{"message":"Pay Eve","#, 1);
    vec![
        valid(case("no callback", &signed), None),
        valid(case("callback", wallet().sign(MESSAGE, Some(CALLBACK))), Some(CALLBACK)),
        valid(case("empty callback", wallet().sign(MESSAGE, Some(""))), Some("")),
        valid(case("null callback", with("callbackUrl", Value::Null)), None),
        valid(case("nonce as numbers", with("nonce", json!(Wallet::NONCE))), None),
        valid(case("signature in base58", with("signature", base58.into())), None),
        valid(case("expected nonce", &signed).with("nonce", Wallet::NONCE), None),
        case("another nonce", &signed).with("nonce", [0; 32]).expect("INVALID", "nonce_mismatch"),
        case("callback added", with("callbackUrl", "".into())).expect("INVALID", "signature_mismatch"),
        case("message changed", with("message", "Pay Eve".into())).expect("INVALID", "signature_mismatch"),
        case("another recipient", with("recipient", "eve.near".into()))
            .expect("INVALID", "recipient_mismatch"),
        case("another wallet", Wallet::new(4).sign(MESSAGE, None)).expect("INVALID", "key_mismatch"),
        case("secp256k1", with("publicKey", "secp256k1:abc".into()))
            .expect("NOT_CHECKED", "unsupported_key_type"),
        case("short nonce", with("nonce", base64([0; 31]).into())).expect("PARSE_ERROR", "bad_nonce"),
        case("short signature", with("signature", base64([0; 63]).into()))
            .expect("PARSE_ERROR", "bad_signature_text"),
        case("two messages", twice).expect("INVALID", "repeated_member"),
        case("cut short", r#"{"message":"#).expect("PARSE_ERROR", "unexpected_end"),
    ]
}

/// The files for `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("wallet.key", format!("{}\n", wallet().key()).into()),
        (
            "wallet-message.json",
            format!("{:#}\n", wallet().sign("Sign in to the app", Some(CALLBACK))).into(),
        ),
    ]
}
