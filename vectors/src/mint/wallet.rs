//! NEP-413 messages.

use super::{NEP413_TAG, base64, counted, sha256};
use ed25519_dalek::{Signer, SigningKey};
use serde_json::{Value, json};

/// Signs NEP-413 messages.
pub struct Wallet(SigningKey);

impl Wallet {
    /// The recipient of every message.
    pub const RECIPIENT: &str = "app.example.near";
    /// The nonce of every message.
    pub const NONCE: [u8; 32] = [0xfb; 32];

    /// The wallet whose secret is this byte, repeated.
    pub fn new(seed: u8) -> Self {
        Self(SigningKey::from_bytes(&[seed; 32]))
    }

    /// The public key, as NEAR writes it.
    pub fn key(&self) -> String {
        format!("ed25519:{}", bs58::encode(self.0.verifying_key()).into_string())
    }

    /// The public key's bytes.
    pub fn key_bytes(&self) -> [u8; 32] {
        self.0.verifying_key().to_bytes()
    }

    /// The signature of a message.
    pub fn signature(&self, message: &str, callback_url: Option<&str>) -> [u8; 64] {
        let callback = callback_url.map_or(vec![0], |url| [vec![1], counted(url.as_bytes())].concat());
        let [message, recipient] = [message, Self::RECIPIENT].map(|text| counted(text.as_bytes()));
        let preimage =
            [&NEP413_TAG.to_le_bytes()[..], &message, &Self::NONCE, &recipient, &callback].concat();
        self.0.sign(&sha256(preimage)).to_bytes()
    }

    /// What the wallet itself answers: none of what it was asked to sign.
    pub fn reply(&self, message: &str, callback_url: Option<&str>) -> Value {
        let signature = base64(self.signature(message, callback_url));
        json!({"accountId": "user.example.near", "publicKey": self.key(), "signature": signature})
    }

    /// A signed message as a file holds it.
    pub fn sign(&self, message: &str, callback_url: Option<&str>) -> Value {
        let mut signed = json!({
            "message": message,
            "nonce": base64(Self::NONCE),
            "recipient": Self::RECIPIENT,
            "publicKey": self.key(),
            "signature": base64(self.signature(message, callback_url)),
        });
        if let Some(url) = callback_url {
            signed["callbackUrl"] = url.into();
        }
        signed
    }
}
