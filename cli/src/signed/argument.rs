//! Keys, hashes and key sets, as the command line names them.

use crate::problem::Problem;
use base64ct::{Base64Unpadded, Encoding};
use kryverify::Failure;
use kryverify::receipt::Jwks;
use kryverify::signature::Ed25519Key;
use std::path::Path;

/// Refuses an option without repeating its value, which may be a secret.
pub fn refuse(option: &'static str) -> impl Fn(Failure) -> Problem {
    move |failure| failure.in_field(option).into()
}

/// Not left to `clap`, whose message would repeat a private key that was pasted by mistake.
pub fn key(text: &str) -> Result<Ed25519Key, Problem> {
    text.parse().map_err(refuse("--key"))
}

pub fn hash(text: &str) -> Result<[u8; 32], &'static str> {
    let digits = text.trim();
    hex::FromHex::from_hex(digits.strip_prefix("0x").unwrap_or(digits)).map_err(|_| "expected 64 hex digits")
}

/// Takes either alphabet, padded or not, wrapped or not.
pub fn base64<const N: usize>(text: &str) -> Result<[u8; N], String> {
    let digits: String = text.split_whitespace().collect();
    let standard = digits.trim_end_matches('=').replace('-', "+").replace('_', "/");
    let bytes = Base64Unpadded::decode_vec(&standard).ok().and_then(|bytes| bytes.try_into().ok());
    bytes.ok_or_else(|| format!("expected {N} bytes in base64"))
}

pub fn jwks<'a>(text: &'a [u8], path: &Path) -> Result<Jwks<'a>, Problem> {
    Jwks::parse(text).map_err(|failure| Problem::from(failure).in_file(path))
}
