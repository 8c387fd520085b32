//! ML-DSA signatures over attestations, by one author or by a council.

use super::json::canon;
use super::{base64, sha256, sha256_hex};
use ml_dsa::{ExpandedSigningKey, MlDsa44, MlDsa65, MlDsa87, MlDsaParams};
use serde_json::{Value, json};

/// A throwaway ML-DSA key.
#[derive(Clone, Copy)]
pub struct Author {
    /// 44, 65 or 87.
    pub level: u8,
    /// What the key is made from.
    pub seed: u8,
}

impl Author {
    /// The name of its algorithm.
    pub fn alg(self) -> String {
        format!("ML-DSA-{}", self.level)
    }

    /// The public key.
    pub fn key(self) -> Vec<u8> {
        self.key_and_signature(None).0
    }

    /// The public key as a key file has it.
    pub fn key_file(self) -> String {
        base64(self.key()) + "\n"
    }

    /// The key's fingerprint.
    pub fn fingerprint(self) -> String {
        sha256_hex(self.key())[..16].into()
    }

    /// The signature over exactly `message`.
    pub fn sign(self, message: &[u8]) -> Vec<u8> {
        self.key_and_signature(Some(message)).1
    }

    /// The signature file for `document`.
    pub fn signature_file(self, document: &[u8]) -> Value {
        json!({
            "scheme": "kry-pqc/v2", "alg": self.alg(), "attestation_file": "savings.json",
            "message_sha256": sha256_hex(document), "public_key_fingerprint": self.fingerprint(),
            "signature": base64(self.sign(&[b"kry-pqc/v2/single\0", document].concat())),
        })
    }

    fn key_and_signature(self, message: Option<&[u8]>) -> (Vec<u8>, Vec<u8>) {
        fn with<P: MlDsaParams>(seed: u8, message: Option<&[u8]>) -> (Vec<u8>, Vec<u8>) {
            let key = ExpandedSigningKey::<P>::from_seed(&sha256([seed]).into());
            let signature =
                message.map(|message| key.sign_deterministic(message, &[]).unwrap().encode().to_vec());
            (key.verifying_key().encode().to_vec(), signature.unwrap_or_default())
        }
        match self.level {
            44 => with::<MlDsa44>(self.seed, message),
            65 => with::<MlDsa65>(self.seed, message),
            _ => with::<MlDsa87>(self.seed, message),
        }
    }
}

/// The policy of a council of these members.
pub fn policy(members: &[Author], threshold: usize) -> Value {
    let member = |author: &Author| {
        let name = format!("member {}", author.seed);
        json!({ "name": name, "public_key": base64(author.key()), "fingerprint": author.fingerprint() })
    };
    let signers: Vec<_> = members.iter().map(member).collect();
    json!({ "scheme": "kry-pqc-council/v1", "alg": members[0].alg(), "threshold": threshold, "signers": signers })
}

/// The signature file in which `signers` sign `document` under `policy`.
pub fn council_file(document: &[u8], policy: &Value, signers: &[Author]) -> Value {
    let digest = sha256_hex(canon(policy));
    let message = [b"kry-pqc/v2/threshold\0", digest.as_bytes(), b"\0", document].concat();
    let entry = |author: &Author| json!({ "fingerprint": author.fingerprint(), "signature": base64(author.sign(&message)) });
    json!({
        "scheme": "kry-pqc-threshold/v2", "alg": policy["alg"], "message_sha256": sha256_hex(document),
        "policy_sha256": digest, "threshold": policy["threshold"],
        "council_size": policy["signers"].as_array().map_or(0, Vec::len),
        "signatures": signers.iter().map(entry).collect::<Vec<_>>(),
    })
}
