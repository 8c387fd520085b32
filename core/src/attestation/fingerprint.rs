//! Ids and names of any length, in a fixed size.

use sha2::{Digest, Sha256};

/// A length and up to 24 bytes of text, or a marker and 192 bits of a longer text's SHA-256.
///
/// Short keys order by length and then by bytes, which is how a producer's ids ascend.
pub(super) type Key = [u8; 25];

#[inline]
pub(super) fn key(text: &[u8]) -> Key {
    let mut key = [0; size_of::<Key>()];
    let [len, body @ ..] = &mut key;
    if let Some(room) = body.get_mut(..text.len()) {
        room.copy_from_slice(text);
        *len = text.len() as u8;
    } else {
        body.iter_mut().zip(Sha256::digest(text)).for_each(|(byte, hashed)| *byte = hashed);
        *len = u8::MAX;
    }
    key
}
