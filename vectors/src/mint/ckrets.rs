//! Receipts and webhook deliveries.

use super::{base64, base64url, sha256};
use crate::case::Case;
use hmac::{Hmac, KeyInit, Mac};
use p256::ecdsa::{Signature, SigningKey, signature::Signer};
use serde_json::{Value, json};
use std::fmt::Display;

/// Signs receipts and webhook deliveries with one key.
pub struct Ckrets {
    key: SigningKey,
    kid: String,
}

/// A signed webhook.
#[derive(Clone)]
pub struct Delivery {
    /// Names and values.
    pub headers: Vec<(String, String)>,
    /// The body.
    pub body: String,
}

impl Delivery {
    /// The headers as HTTP/1.1 writes them.
    pub fn header_lines(&self) -> String {
        self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect()
    }

    /// `case` with a `header_name` and a `header_value` for each header.
    pub fn with_headers(&self, case: Case) -> Case {
        let add =
            |case: Case, (name, value): &(_, _)| case.with("header_name", name).with("header_value", value);
        self.headers.iter().fold(case, add)
    }
}

impl Ckrets {
    /// The `iss` of every receipt.
    pub const ISSUER: &str = "https://ckrets.ai";
    /// The `tok` of every receipt.
    pub const TOK: &str = "sha256:4f1d9a6c0b7e2385d4c6f1a09e3b7d5228c0e4a6b19f7d3350e2c8a4b6d0f917";
    /// The secret that every receipt is for.
    pub const VALUE: &str = "correct horse";
    /// The bytes behind the `digestKey` of every receipt.
    pub const DIGEST_KEY: [u8; 32] = [0x3e; 32];
    /// The policy of every receipt, in canonical form.
    pub const POLICY: &str =
        r#"{"audience":"{\"type\":\"key\",\"id\":\"key_1\"}","passphrase":false,"reveals":2,"ttl":600}"#;
    /// Where every delivery goes.
    pub const URL: &str = "https://hooks.example.com/ckrets";
    /// The `webhook-id` of every delivery.
    pub const EVENT_ID: &str = "evt_7";

    /// The signer whose secret is this byte, repeated. Its `kid` is `key-` and that number.
    pub fn new(seed: u8) -> Self {
        Self { key: SigningKey::from_slice(&[seed; 32]).unwrap(), kid: format!("key-{seed}") }
    }

    /// One of any number of signers. Its `kid` is `kid-` and that number.
    pub fn numbered(number: u32) -> Self {
        Self {
            key: SigningKey::from_slice(&sha256(number.to_le_bytes())).unwrap(),
            kid: format!("kid-{number}"),
        }
    }

    /// The public key in SEC 1's uncompressed form.
    pub fn public_point(&self) -> Vec<u8> {
        self.key.verifying_key().to_sec1_point(false).as_bytes().to_vec()
    }

    /// The public key as a JWK with this `use`.
    pub fn jwk(&self, key_use: &str) -> Value {
        let point = self.public_point();
        let (x, y) = (base64url(&point[1..33]), base64url(&point[33..]));
        json!({"kty": "EC", "crv": "P-256", "kid": self.kid, "use": key_use, "x": x, "y": y})
    }

    /// The signature of any text.
    pub fn signature(&self, text: &str) -> Signature {
        self.key.sign(text.as_bytes())
    }

    /// A receipt's header.
    pub fn header(&self) -> Value {
        json!({"alg": "ES256", "kid": self.kid, "typ": "ckrets-receipt+jwt"})
    }

    /// The claims of a reveal, distinct for each number.
    pub fn claims(number: usize) -> Value {
        let dig = Hmac::<sha2::Sha256>::new_from_slice(&Self::DIGEST_KEY).unwrap().chain_update(Self::VALUE);
        json!({
            "iss": Self::ISSUER, "ver": 1, "iat": 1_798_761_600, "jti": format!("rcp_{number:08}"),
            "typ": "reveal", "ce": false, "exp": 1_798_762_200, "tok": Self::TOK,
            "dig": format!("hmac-sha256:{}", base64url(dig.finalize().into_bytes())),
            "pol": format!("sha256:{}", hex::encode(sha256(Self::POLICY))),
            "aud": {"type": "key", "id": "key_1"}, "pur": "café \"staging\"",
        })
    }

    /// A token over any header and claims.
    pub fn sign(&self, header: impl Display, claims: impl Display) -> String {
        let signed = format!("{}.{}", base64url(header.to_string()), base64url(claims.to_string()));
        format!("{signed}.{}", base64url(self.signature(&signed).to_bytes()))
    }

    /// An honest receipt, distinct for each number.
    pub fn receipt(&self, number: usize) -> String {
        self.sign(self.header(), Self::claims(number))
    }

    /// What follows `sig1=` in an honest `Signature-Input`.
    pub fn parameters(&self, created: u64, expires: u64) -> String {
        let components = r#"("@method" "@target-uri" "content-digest" "content-type" "webhook-id")"#;
        let rest = r#"alg="ecdsa-p256-sha256";tag="ckrets-webhook""#;
        format!(r#"{components};created={created};expires={expires};keyid="{}";{rest}"#, self.kid)
    }

    /// A delivery of any body under any parameters.
    pub fn deliver(&self, body: impl Display, parameters: &str) -> Delivery {
        let body = body.to_string();
        let covered = [
            ("Content-Digest", format!("sha-256=:{}:", base64(sha256(&body)))),
            ("Content-Type", "application/json".into()),
            ("Webhook-Id", Self::EVENT_ID.into()),
        ];
        let lines = covered.iter().map(|(name, value)| format!("\"{}\": {value}\n", name.to_lowercase()));
        let (url, lines) = (Self::URL, lines.collect::<String>());
        let signed =
            format!("\"@method\": POST\n\"@target-uri\": {url}\n{lines}\"@signature-params\": {parameters}");
        let signature = [
            ("Signature-Input", format!("sig1={parameters}")),
            ("Signature", format!("sig1=:{}:", base64(self.signature(&signed).to_bytes()))),
        ];
        let headers =
            covered.into_iter().chain(signature).map(|(name, value)| (name.into(), value)).collect();
        Delivery { headers, body }
    }
}
