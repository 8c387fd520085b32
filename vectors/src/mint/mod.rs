//! Makes honest records, for tests and benchmarks only.

pub mod action;
pub mod author;
pub mod json;
pub mod packet;
pub mod registry;
pub mod savings;

mod ckrets;
mod notary;
mod tree;
mod wallet;

pub use ckrets::{Ckrets, Delivery};
pub use notary::Notary;
pub use tree::Tree;
pub use wallet::Wallet;

use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use sha2::{Digest, Sha256};

const NEP413_TAG: u32 = 2_147_484_061;

/// SHA-256 in lower-case hex.
pub fn sha256_hex(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The chain hash before the first link.
pub fn genesis() -> String {
    "0".repeat(64)
}

/// The SHA-256 of `bytes`.
pub fn sha256(bytes: impl AsRef<[u8]>) -> [u8; 32] {
    Sha256::digest(bytes).into()
}

/// Padded base64.
pub fn base64(bytes: impl AsRef<[u8]>) -> String {
    Base64::encode_string(bytes.as_ref())
}

/// Unpadded base64url.
pub fn base64url(bytes: impl AsRef<[u8]>) -> String {
    Base64UrlUnpadded::encode_string(bytes.as_ref())
}

/// `bytes` behind their length, as Borsh writes them.
fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}
