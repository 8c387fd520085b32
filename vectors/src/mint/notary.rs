//! PDRs.

use super::{NEP413_TAG, counted, sha256};
use ed25519_dalek::{Signer, SigningKey};

/// Signs PDRs.
pub struct Notary(SigningKey);

impl Notary {
    /// The `issuer_id` of every external record.
    pub const ISSUER: &str = "notary.example.near";
    /// The account that every record is for.
    pub const SUBJECT: &str = "agent.example.near";
    /// 2027-01-01T00:00:00Z.
    pub const TIMESTAMP: u64 = 1_798_761_600;

    /// The notary whose secret is this byte, repeated.
    pub fn new(seed: u8) -> Self {
        Self(SigningKey::from_bytes(&[seed; 32]))
    }

    /// The public key.
    pub fn key(&self) -> [u8; 32] {
        self.0.verifying_key().to_bytes()
    }

    /// The signature of any payload in a PDR's envelope.
    pub fn envelope_signature(&self, payload: &[u8]) -> [u8; 64] {
        self.0.sign(&[&NEP413_TAG.to_le_bytes()[..], &counted(payload)].concat()).to_bytes()
    }

    /// `payload` and its signature.
    pub fn sign(&self, payload: &[u8]) -> Vec<u8> {
        [payload, &self.envelope_signature(payload)].concat()
    }

    /// `record`, changed by `edit` and signed again.
    pub fn resign(&self, record: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut payload = record[..record.len() - 64].to_vec();
        edit(&mut payload);
        self.sign(&payload)
    }

    /// An external record, paid by X402_BASE unless it is of version 2.
    pub fn external(&self, version: u8, payload_hash: [u8; 32]) -> Vec<u8> {
        let mut issuer = Self::ISSUER.as_bytes().to_vec();
        issuer.resize(36, 0);
        let head: &[u8] = if version == 2 { &[2, 1] } else { &[version, 1, 5] };
        let hashes = [sha256(Self::SUBJECT), payload_hash, sha256("root"), sha256("payment")].concat();
        self.sign(&[head, &Self::TIMESTAMP.to_le_bytes(), &issuer, &hashes].concat())
    }

    /// An internal record. No two of its other fields hold the same bytes.
    pub fn internal(
        &self,
        payment_type: u8,
        work_hash: [u8; 32],
        global_seq: u64,
        parent_seq: u64,
    ) -> Vec<u8> {
        let numbers =
            [Self::TIMESTAMP * 1_000_000_000 + 5, global_seq, parent_seq].map(u64::to_le_bytes).concat();
        let tail = b"payranchored\x02\x07\x01res\x01more";
        let head = [3, payment_type << 4 | 6];
        self.sign(&[&head[..], &[0x7a; 16], &sha256(Self::SUBJECT), &work_hash, &numbers, tail].concat())
    }
}
