//! Makes honest records, for tests and benchmarks only.

pub mod action;
pub mod json;
pub mod savings;

use sha2::{Digest, Sha256};

/// SHA-256 in lower-case hex.
pub fn sha256_hex(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The chain hash before the first link.
pub fn genesis() -> String {
    "0".repeat(64)
}
