//! Messages signed by NEAR wallets.

use crate::case::Case;
use crate::mint::{Wallet, base64, base64url};
use serde_json::{Value, json};
use std::fmt::Display;

/// What most cases sign.
pub const MESSAGE: &str = "Sign in to \"café\"\n";
/// The callback URL of those that have one.
pub const CALLBACK: &str = "https://app.example/done";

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
    let case = if case.get("nonce").is_none() { case.with("unchecked", "nonce") } else { case };
    callback_url.into_iter().fold(case, |case, url| case.with("callback_url", url))
}

/// Every case of `nep413.txt`.
pub fn cases() -> Vec<Case> {
    [whole_documents(), replies(), places(), spellings(), malformed_bytes(), keys()].concat()
}

fn with(mut object: Value, name: &str, value: impl Into<Value>) -> Value {
    object[name] = value.into();
    object
}

fn whole_documents() -> Vec<Case> {
    let signed = wallet().sign(MESSAGE, None);
    let with = |name, value: Value| with(signed.clone(), name, value);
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

fn replies() -> Vec<Case> {
    let asked = |name, input: &Value, message| {
        case(name, input).with("asked_message", message).with("nonce", Wallet::NONCE)
    };
    let (reply, web_reply) = (wallet().reply(MESSAGE, None), wallet().reply(MESSAGE, Some(CALLBACK)));
    let (whole, web_whole) = (wallet().sign(MESSAGE, None), wallet().sign(MESSAGE, Some(CALLBACK)));
    let with_url = |name, input, url| asked(name, input, MESSAGE).with("asked_callback_url", url);
    let backslash = r"C:\new";
    let unescaped = asked("a backslash in the challenge", &wallet().reply(backslash, None), backslash)
        .expect("VALID", "verified")
        .with("message", backslash)
        .with("signed_nonce", Wallet::NONCE)
        .with("signature", wallet().signature(backslash, None));
    vec![
        valid(asked("reply alone", &reply, MESSAGE), None),
        valid(asked("message from both", &whole, MESSAGE), None),
        valid(
            case("nonce from the caller", with(reply.clone(), "message", MESSAGE))
                .with("nonce", Wallet::NONCE),
            None,
        ),
        valid(with_url("callback from the caller", &web_reply, CALLBACK), Some(CALLBACK)),
        valid(with_url("callback from both", &web_whole, CALLBACK), Some(CALLBACK)),
        unescaped,
        asked("reply to another message", &reply, "Pay Eve").expect("INVALID", "signature_mismatch"),
        asked("messages that differ", &whole, "Pay Eve").expect("INVALID", "message_mismatch"),
        asked("an empty message asked", &whole, "").expect("INVALID", "message_mismatch"),
        asked("callback left out", &web_reply, MESSAGE).expect("INVALID", "signature_mismatch"),
        with_url("callback that was not signed", &whole, "").expect("INVALID", "signature_mismatch"),
        with_url("callbacks that differ", &web_whole, "https://eve.example")
            .expect("INVALID", "callback_mismatch"),
        case("reply to another nonce", &reply)
            .with("asked_message", MESSAGE)
            .with("nonce", [0; 32])
            .expect("INVALID", "signature_mismatch"),
        Case::new("reply to another recipient")
            .with("input", reply.to_string())
            .with("key", wallet().key())
            .with("recipient", "eve.near")
            .with("asked_message", MESSAGE)
            .with("nonce", Wallet::NONCE)
            .expect("INVALID", "signature_mismatch"),
        case("no message anywhere", &reply).expect("NOT_CHECKED", "challenge_needed"),
        case("no nonce anywhere", &reply)
            .with("asked_message", MESSAGE)
            .expect("NOT_CHECKED", "challenge_needed"),
        asked("no reply", &json!({}), MESSAGE).expect("INVALID", "missing_field"),
    ]
}

fn places() -> Vec<Case> {
    let payload = json!({"message": MESSAGE, "nonce": base64(Wallet::NONCE), "recipient": Wallet::RECIPIENT});
    let signature = base64(wallet().signature(MESSAGE, None));
    let intent = json!({"standard": "nep413", "payload": payload, "public_key": wallet().key(), "signature": signature});
    let sign_in = with(payload.clone(), "signedMessage", wallet().reply(MESSAGE, None));
    let both = json!({"payload": payload, "signedMessage": wallet().reply(MESSAGE, None)});
    let web = wallet().sign(MESSAGE, Some(CALLBACK));
    let snake_case = web.to_string().replace("callbackUrl", "callback_url");
    let repeated = |name, input: &Value, member, value: Value| {
        case(name, with(input.clone(), member, value)).expect("INVALID", "repeated_member")
    };
    let forged = |name, input: &Value| {
        case(name, input.to_string().replace("Sign in", "Pay")).expect("INVALID", "signature_mismatch")
    };
    vec![
        valid(case("under payload", &intent), None),
        valid(case("under signedMessage", &sign_in), None),
        valid(case("under both", &both), None),
        valid(case("callback_url", &snake_case), Some(CALLBACK)),
        valid(case("a payload that is no object", with(web.clone(), "payload", "text")), Some(CALLBACK)),
        forged("changed under payload", &intent),
        forged("changed beside signedMessage", &sign_in),
        case("callback_url changed", snake_case.replace("/done", "/eve"))
            .expect("INVALID", "signature_mismatch"),
        repeated("message at the top too", &intent, "message", MESSAGE.into()),
        repeated("signature at the top too", &sign_in, "signature", signature.into()),
        repeated("message under both", &intent, "signedMessage", json!({"message": "Pay Eve"})),
        repeated("key in both spellings", &intent, "publicKey", wallet().key().into()),
        repeated("callback in both spellings", &web, "callback_url", Value::Null),
        case("two payloads", intent.to_string().replacen('{', r#"{"payload":{},"#, 1))
            .expect("INVALID", "repeated_member"),
    ]
}

/// A Uint8Array as JavaScript writes it.
fn indexed(bytes: &[u8]) -> Value {
    bytes.iter().enumerate().map(|(index, &byte)| (index.to_string(), byte)).collect()
}

/// The same after a tool has sorted the names as text.
fn sorted(bytes: &[u8]) -> Value {
    let mut object = indexed(bytes);
    object.sort_all_objects();
    object
}

/// Each way to write bytes, in each member that holds some, with a twin in which one bit differs.
fn spellings() -> Vec<Case> {
    type Spell = fn(&[u8]) -> Value;
    let spellings: [(_, Spell); 8] = [
        ("base64url", |bytes| base64url(bytes).into()),
        ("hex", |bytes| hex::encode(bytes).into()),
        ("0x and hex", |bytes| format!("0x{}", hex::encode_upper(bytes)).into()),
        ("base58", |bytes| format!("ed25519:{}", bs58::encode(bytes).into_string()).into()),
        ("an array", |bytes| json!(bytes)),
        ("a Buffer", |bytes| json!({"type": "Buffer", "data": bytes})),
        ("a Uint8Array", indexed),
        ("a sorted Uint8Array", sorted),
    ];
    let members = [
        ("nonce", Wallet::NONCE.to_vec(), "signature_mismatch"),
        ("publicKey", wallet().key_bytes().to_vec(), "key_mismatch"),
        ("signature", wallet().signature(MESSAGE, None).to_vec(), "signature_mismatch"),
    ];
    let mut cases = Vec::new();
    for (spelling, spell) in spellings {
        let all = members
            .iter()
            .fold(wallet().sign(MESSAGE, None), |all, (name, bytes, _)| with(all, name, spell(bytes)));
        cases.push(valid(case(&format!("all bytes as {spelling}"), all), None));
        for (name, mut bytes, reason) in members.clone() {
            bytes[10] ^= 1;
            let input = with(wallet().sign(MESSAGE, None), name, spell(&bytes));
            cases.push(case(&format!("another {name} as {spelling}"), input).expect("INVALID", reason));
        }
    }
    cases
}

fn malformed_bytes() -> Vec<Case> {
    let nonce = indexed(&Wallet::NONCE).to_string();
    let malformed = [
        ("33 numbers", json!(vec![0xfb; 33]).to_string()),
        ("a number beyond a byte", json!(Wallet::NONCE).to_string().replacen("251", "507", 1)),
        ("a Buffer of 31", json!({"type": "Buffer", "data": vec![0xfb; 31]}).to_string()),
        ("data of another type", json!({"type": "Blob", "data": Wallet::NONCE}).to_string()),
        ("an index missing", indexed(&[0xfb; 31]).to_string()),
        ("an index too many", indexed(&[0xfb; 33]).to_string()),
        ("an index twice", nonce.replacen('{', r#"{"7":0,"#, 1)),
        ("an index with a leading zero", nonce.replacen(r#""7""#, r#""07""#, 1)),
        ("half a surrogate pair after hex", format!(r#""{}\ud800""#, hex::encode(Wallet::NONCE))),
        ("odd hex", format!(r#""{}f""#, hex::encode(Wallet::NONCE))),
    ];
    let document = with(wallet().sign(MESSAGE, None), "nonce", Value::Null).to_string();
    let overlong = format!("0x{}00", hex::encode(wallet().signature(MESSAGE, None)));
    malformed
        .iter()
        .map(|(name, nonce)| case(name, document.replace("null", nonce)).expect("PARSE_ERROR", "bad_nonce"))
        .chain([case("hex that runs on", with(wallet().sign(MESSAGE, None), "signature", overlong))
            .expect("PARSE_ERROR", "bad_signature_text")])
        .collect()
}

fn keys() -> Vec<Case> {
    let named = |name, key: Value| case(name, with(wallet().sign(MESSAGE, None), "publicKey", key));
    let object =
        |bytes: &[u8]| json!({"enum": "ed25519Key", "ed25519Key": {"keyType": 0, "data": indexed(bytes)}});
    let older = |key_type: u8, bytes: &[u8]| json!({"keyType": key_type, "data": indexed(bytes)});
    let bare = |wallet: Wallet| wallet.key().replace("ed25519:", "").into();
    vec![
        valid(named("key as near-api-js writes it", object(&wallet().key_bytes())), None),
        valid(named("key as older near-api-js writes it", older(0, &wallet().key_bytes())), None),
        named("another key from older near-api-js", older(0, &Wallet::new(4).key_bytes()))
            .expect("INVALID", "key_mismatch"),
        named("another key type from older near-api-js", older(1, &wallet().key_bytes()))
            .expect("NOT_CHECKED", "unsupported_key_type"),
        named("both of its forms at once", with(object(&wallet().key_bytes()), "data", indexed(&[1; 32])))
            .expect("INVALID", "bad_public_key"),
        named("a word for a key", "hello".into()).expect("INVALID", "bad_public_key"),
        valid(named("key in bare base58", bare(wallet())), None),
        named("another key from near-api-js", object(&Wallet::new(4).key_bytes()))
            .expect("INVALID", "key_mismatch"),
        named("another key in bare base58", bare(Wallet::new(4))).expect("INVALID", "key_mismatch"),
        named("two keys in one object", with(object(&wallet().key_bytes()), "secp256k1Key", json!({})))
            .expect("INVALID", "bad_public_key"),
        named("secp256k1 from near-api-js", json!({"secp256k1Key": {"data": [1]}}))
            .expect("NOT_CHECKED", "unsupported_key_type"),
        named("a long key of another type", format!("ml-dsa-65:{}", "A".repeat(300)).into())
            .expect("NOT_CHECKED", "unsupported_key_type"),
    ]
}

/// The files for `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("wallet.key", format!("{}\n", wallet().key()).into()),
        ("wallet-reply.json", format!("{:#}\n", wallet().reply("Sign in to the app", None)).into()),
        (
            "wallet-message.json",
            format!("{:#}\n", wallet().sign("Sign in to the app", Some(CALLBACK))).into(),
        ),
    ]
}
