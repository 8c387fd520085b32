//! ckrets receipts.

use crate::case::Case;
use crate::mint::{Ckrets, base64url};
use serde_json::{Value, json};
use std::fmt::Display;

/// Signs the receipts.
pub fn signer() -> Ckrets {
    Ckrets::new(5)
}

/// The key set of the samples: one key for webhooks, then one for receipts.
pub fn jwks() -> Value {
    json!({"keys": [super::webhook::signer().jwk("ckrets-event"), signer().jwk("sig")]})
}

/// No more than a receipt must have, to keep the file small.
fn claims() -> Value {
    json!({"iss": Ckrets::ISSUER, "ver": 1, "iat": 1_798_761_600, "jti": "rcp_1", "typ": "create", "ce": false})
}

fn with(mut object: Value, name: &str, value: impl Into<Value>) -> Value {
    object[name] = value.into();
    object
}

fn token(claims: impl Display) -> String {
    signer().sign(signer().header(), claims)
}

fn under(name: &str, input: &str, jwks: impl Display) -> Case {
    Case::new(name).with("input", input).with("jwks", jwks.to_string()).with("issuer", Ckrets::ISSUER)
}

fn case(name: &str, input: &str) -> Case {
    under(name, input, json!({"keys": [signer().jwk("sig")]}))
}

fn valid(case: Case, claims: impl Display) -> Case {
    let is_tied = case.get("tok").or(case.get("value")).is_some();
    let case = if is_tied { case } else { case.with("unchecked", "secret") };
    case.expect("VALID", "verified").with("claims", claims.to_string())
}

/// Every case of `receipt.txt`.
pub fn cases() -> Vec<Case> {
    [tokens(), spellings(), headers(), keys(), claim_rules(), expectations()].concat()
}

fn tokens() -> Vec<Case> {
    let token = token(claims());
    let (signed, _) = token.rsplit_once('.').unwrap();
    let signature = signer().signature(signed);
    let signed_with = |signature: &[u8]| format!("{signed}.{}", base64url(signature));
    let (r, s) = signature.split_scalars();
    let mirrored = p256::ecdsa::Signature::from_scalars(r, -s).unwrap();
    vec![
        valid(case("token", &token), claims()),
        valid(case("as an editor saves it", &format!("\u{FEFF}{token}\r\n")), claims()),
        valid(case("problem body", &json!({"status": 403, "receipt": token}).to_string()), claims()),
        valid(case("the other S", &signed_with(&mirrored.to_bytes())), claims()),
        case("empty", "").expect("PARSE_ERROR", "empty_input"),
        case("two parts", signed).expect("PARSE_ERROR", "not_a_jws"),
        case("padded", &format!("{token}==")).expect("PARSE_ERROR", "bad_base64"),
        case("DER", &signed_with(signature.to_der().as_bytes())).expect("PARSE_ERROR", "der_signature"),
        case("short signature", &signed_with(&[1; 63])).expect("PARSE_ERROR", "signature_length"),
        case("a sequence of no integer", &signed_with(&[0x30, 1, 0]))
            .expect("PARSE_ERROR", "signature_length"),
        case("zero signature", &signed_with(&[0; 64])).expect("INVALID", "signature_out_of_range"),
        case("another signer", &Ckrets::new(9).sign(signer().header(), claims()))
            .expect("INVALID", "signature_mismatch"),
    ]
}

fn spelled(token: &str) -> [(&'static str, String); 11] {
    let lines: Vec<_> = token.as_bytes().chunks(64).map(|line| str::from_utf8(line).unwrap()).collect();
    let wrapped = lines.join("\n");
    [
        ("in quotes", format!("{token:?}\n")),
        ("after Bearer", format!("Bearer {token}")),
        ("after bearer, in quotes", format!("\"bearer  {token}\"")),
        ("wrapped", wrapped.clone()),
        ("wrapped and indented", lines.join("\r\n  ")),
        ("wrapped, then quoted", format!("{wrapped:?}")),
        ("in single quotes", format!("'{token}'")),
        ("in quotes after Bearer", format!("Bearer {token:?}")),
        ("a whole header", format!("authorization: Bearer {token}\r\n")),
        ("wrapped in a reply", json!({"receipt": wrapped}).to_string()),
        ("quoted, then wrapped", format!("\"{wrapped}\"")),
    ]
}

/// Each spelling, with a twin that another key signed.
fn spellings() -> Vec<Case> {
    let (token, forged) = (token(claims()), Ckrets::new(9).sign(signer().header(), claims()));
    let honest = spelled(&token).map(|(name, input)| valid(case(name, &input), claims()));
    let forged = spelled(&forged).map(|(name, input)| {
        case(&format!("forged: {name}"), &input).expect("INVALID", "signature_mismatch")
    });
    let several = spelled(&token).into_iter().take(4).map(|(name, input)| {
        case(&format!("two: {name}"), &format!("{input}\n").repeat(2))
            .expect("PARSE_ERROR", "several_records")
    });
    let compressed = |name, start: &[u8]| {
        Case::new(name).with("input", start).with("jwks", jwks().to_string()).with("issuer", Ckrets::ISSUER)
    };
    let unreadable = [
        case("one quote", &format!("\"{token}")).expect("PARSE_ERROR", "bad_base64"),
        case("empty quotes", "Bearer \"\"").expect("PARSE_ERROR", "empty_input"),
        compressed("gzip", b"\x1F\x8B\x08\x00").expect("PARSE_ERROR", "gzip_input"),
        compressed("zip", b"PK\x03\x04\x14\x00").expect("PARSE_ERROR", "zip_input"),
    ];
    honest.into_iter().chain(forged).chain(several).chain(unreadable).collect()
}

fn headers() -> Vec<Case> {
    let edited = |name, member, value: Value| {
        case(name, &signer().sign(with(signer().header(), member, value), claims()))
    };
    vec![
        edited("alg none", "alg", "none".into()).expect("INVALID", "wrong_algorithm"),
        edited("plain JWT", "typ", "JWT".into()).expect("INVALID", "wrong_type"),
        valid(edited("full media type", "typ", "Application/CKRETS-Receipt+JWT".into()), claims()),
        valid(edited("type in capitals", "typ", "CKRETS-RECEIPT+JWT".into()), claims()),
        edited("another media type", "typ", "application/jwt".into()).expect("INVALID", "wrong_type"),
        edited("part of the media type", "typ", "n/ckrets-receipt+jwt".into())
            .expect("INVALID", "wrong_type"),
        edited("crit", "crit", json!([])).expect("INVALID", "critical_header"),
        edited("unknown kid", "kid", "key-0".into()).expect("INVALID", "unknown_kid"),
    ]
}

fn keys() -> Vec<Case> {
    let (token, key) = (token(claims()), signer().jwk("sig"));
    let among = |name, keys: &[Value]| under(name, &token, json!({"keys": keys}));
    let two_uses = json!({"keys": [key]}).to_string().replace(r#""use""#, r#""use":"enc","use""#);
    let for_only = |key: &Value, operations: Value| with(key.clone(), "key_ops", operations);
    let namesake = with(Ckrets::new(9).jwk("sig"), "kid", "key-5");
    let short_x = with(key.clone(), "x", base64url([1; 31]));
    vec![
        valid(
            among("after broken keys", &[json!(7), json!({"kid": "key-5", "kty": "RSA"}), key.clone()]),
            claims(),
        ),
        valid(among("key for verifying", &[for_only(&key, json!(["sign", "verify"]))]), claims()),
        valid(
            among("after a key for deriving", &[for_only(&namesake, json!(["deriveKey"])), key.clone()]),
            claims(),
        ),
        among("key for signing", &[for_only(&key, json!(["sign"]))]).expect("INVALID", "unsuitable_key"),
        among("key for nothing", &[for_only(&key, json!([]))]).expect("INVALID", "unsuitable_key"),
        among("key_ops as text", &[for_only(&key, json!("verify"))]).expect("INVALID", "unsuitable_key"),
        among("webhook key", &[signer().jwk("ckrets-event")]).expect("INVALID", "unsuitable_key"),
        among("short coordinate, then a good key", &[short_x, key.clone()])
            .expect("NOT_CHECKED", "coordinate_length"),
        among("off the curve", &[with(key, "y", base64url([1; 32]))]).expect("NOT_CHECKED", "key_off_curve"),
        under("a key with two uses", &token, two_uses).expect("NOT_CHECKED", "ambiguous_key"),
        under("no key set", &token, "[]").expect("NOT_CHECKED", "bad_jwks"),
    ]
}

fn claim_rules() -> Vec<Case> {
    let text = claims().to_string();
    let escaped = text.replace('/', "\\/");
    let edited = |name, from, to| case(name, &token(text.replacen(from, to, 1)));
    vec![
        valid(case("escaped issuer", &token(&escaped)), &escaped),
        edited("another issuer", ".ai", ".ai.example").expect("INVALID", "issuer_mismatch"),
        edited("no jti", "jti", "id").expect("INVALID", "missing_field"),
        edited("a claim twice", "{", r#"{"\u0074yp":"reveal","#).expect("INVALID", "repeated_member"),
        edited("an inner member twice", "{", r#"{"aud":{"id":"a","id":"b"},"#)
            .expect("INVALID", "repeated_member"),
        case("claims in an array", &token("[]")).expect("INVALID", "not_an_object"),
    ]
}

fn expectations() -> Vec<Case> {
    let (full, digest_key) = (signer().receipt(1), base64url(Ckrets::DIGEST_KEY));
    let dig = with(claims(), "dig", Ckrets::claims(1)["dig"].clone());
    let value =
        |name, token: &str, value| case(name, token).with("digest_key", &digest_key).with("value", value);
    let everything = value("tok, dig and pol", &full, Ckrets::VALUE).with("tok", Ckrets::TOK);
    let policy =
        |name, policy: &str| case(name, &token(with(claims(), "pol", "sha256:00"))).with("policy", policy);
    vec![
        valid(everything.with("policy", Ckrets::POLICY), Ckrets::claims(1)),
        valid(value("value alone", &token(&dig), Ckrets::VALUE), &dig),
        valid(case("policy alone", &full).with("policy", Ckrets::POLICY), Ckrets::claims(1)),
        valid(case("the expected event", &token(claims())).with("typ", "create"), claims()),
        case("a denial for a reveal", &token(with(claims(), "typ", "deny")))
            .with("typ", "reveal")
            .expect("INVALID", "event_mismatch"),
        case("an empty tok", &token(with(claims(), "tok", "a")))
            .with("tok", "")
            .expect("INVALID", "token_mismatch"),
        value("value with a newline", &token(&dig), "correct horse\n").expect("INVALID", "value_mismatch"),
        value("plaintext under ce", &token(with(dig, "ce", true)), "")
            .expect("INVALID", "ciphertext_mismatch"),
        value("no dig", &token(claims()), Ckrets::VALUE).expect("NOT_CHECKED", "nothing_to_compare"),
        policy("another policy", Ckrets::POLICY).expect("INVALID", "policy_mismatch"),
        policy("no audience", &Ckrets::POLICY.replace("audience", "to")).expect("NOT_CHECKED", "bad_policy"),
        policy("audience as a number", r#"{"audience":7,"passphrase":false,"reveals":2,"ttl":600}"#)
            .expect("NOT_CHECKED", "bad_policy"),
        policy("ttl as text", &Ckrets::POLICY.replace("600", "\"10m\"")).expect("NOT_CHECKED", "bad_policy"),
    ]
}

/// The files for `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let policy: Value = serde_json::from_str(Ckrets::POLICY).unwrap();
    vec![
        ("jwks.json", format!("{:#}\n", jwks()).into()),
        ("receipt.txt", format!("{}\n", signer().receipt(1)).into()),
        ("policy.json", format!("{policy:#}\n").into()),
        ("value.txt", Ckrets::VALUE.into()),
    ]
}
