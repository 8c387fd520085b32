//! Keys, hashes and files, as the command line names them.

use crate::input;
use kryverify::host::Error;
use kryverify::receipt::Jwks;
use kryverify::signature::Ed25519Key;
use kryverify::{Failure, Reason, host};
use std::io::Read;
use std::path::Path;

/// A regular file that is only hashed may be of any size. Anything else may never end.
const MAX_PIPED_WORK: u64 = 256 << 20;

/// Refuses an option without repeating its value, which may be a secret.
pub fn refuse(option: &'static str) -> impl Fn(Failure) -> Error {
    move |failure| failure.in_field(option).into()
}

/// Not left to `clap`, whose message would repeat a private key that was pasted by mistake.
pub fn key(text: &str) -> Result<Ed25519Key, Error> {
    text.parse().map_err(refuse("--key"))
}

/// A key, or the keys in a file. Text that spells a key is never taken for the name of a file.
pub fn keys(text: &str) -> Result<Vec<Ed25519Key>, Error> {
    let path = Path::new(text);
    if Ed25519Key::decode(text.as_bytes()).is_err() && (input::is_stdin(path) || path.exists()) {
        return host::decode_keys(&input::read_side_file(path)?).map_err(|error| error.in_file(path));
    }
    key(text).map(|key| vec![key]).map_err(|error| match error.failure.reason {
        Reason::BadKeyText => Error::new(error.failure, "nor is there a file of that name"),
        _ => error,
    })
}

pub fn hash(text: &str) -> Result<[u8; 32], &'static str> {
    let digits = text.trim();
    hex::FromHex::from_hex(digits.strip_prefix("0x").unwrap_or(digits)).map_err(|_| "expected 64 hex digits")
}

pub fn bytes<const N: usize>(text: &str) -> Result<[u8; N], String> {
    host::decode_bytes(text).ok_or_else(|| format!("expected {N} bytes in base64 or hex"))
}

pub fn jwks<'a>(text: &'a [u8], path: &Path) -> Result<Jwks<'a>, Error> {
    Jwks::parse(text).map_err(|failure| Error::from(failure).in_file(path))
}

/// A file whose bytes are signed or hashed, so that it must not be converted as text is.
pub fn exact_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    host::read_all(input::open(path)?, input::MAX_SIDE_FILE)
}

pub fn work_hash(path: &Path) -> Result<[u8; 32], Error> {
    let limit = input::regular_len(path).map_or(MAX_PIPED_WORK + 1, |_| u64::MAX);
    let mut work = input::open(path)?.take(limit);
    let hash = host::hash_work(&mut work)?;
    if work.limit() == 0 { Err(Error::too_large(MAX_PIPED_WORK)) } else { Ok(hash) }
}

/// Names the key set's file in a refusal that is about one of its keys.
pub fn blame_jwks(error: Error, path: &Path) -> Error {
    if host::is_about_the_jwk(&error.failure) { error.in_file(path) } else { error }
}
