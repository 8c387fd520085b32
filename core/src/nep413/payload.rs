//! What a wallet signs, and its digest.

use crate::json::Str;
use crate::sha256::Sha256;
use crate::signature::NEP413_TAG;
use crate::{Failure, Reason};
use core::fmt;

/// What a wallet signs.
#[derive(Clone, Copy, Debug)]
pub struct Payload<'a, T = &'a str> {
    /// The message itself.
    pub message: T,
    /// The recipient's guard against replay.
    pub nonce: &'a [u8; 32],
    /// Whom the message is for.
    pub recipient: T,
    /// An absent URL and an empty one are signed differently.
    pub callback_url: Option<T>,
}

/// A string that was signed. `Display` gives its text.
#[derive(Clone, Copy, Debug)]
pub enum Text<'d, 'c> {
    /// The document holds it.
    Document(Str<'d>),
    /// Only the caller's challenge holds it.
    Challenge(&'c str),
}

impl<'d> Text<'d, '_> {
    /// The string, if the document holds it.
    pub const fn in_document(self) -> Option<Str<'d>> {
        if let Self::Document(string) = self { Some(string) } else { None }
    }
}

impl fmt::Display for Text<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Document(string) => string.fmt(f),
            Self::Challenge(text) => f.write_str(text),
        }
    }
}

/// A string that can pass on its UTF-8 in pieces, so that one with escapes needs no buffer.
pub(super) trait Utf8: Copy {
    fn pass_to(self, write: &mut dyn FnMut(&[u8])) -> Result<(), Reason>;
}

impl Utf8 for &str {
    fn pass_to(self, write: &mut dyn FnMut(&[u8])) -> Result<(), Reason> {
        write(self.as_bytes());
        Ok(())
    }
}

impl Utf8 for Text<'_, '_> {
    fn pass_to(self, write: &mut dyn FnMut(&[u8])) -> Result<(), Reason> {
        match self {
            Self::Document(string) => string.write_utf8(write),
            Self::Challenge(text) => text.pass_to(write),
        }
    }
}

/// The SHA-256 of the tag and the payload in Borsh, NEAR's binary encoding.
pub(super) fn digest(payload: &Payload<'_, impl Utf8>) -> Result<[u8; 32], Failure> {
    let mut hash = Sha256::new_with_prefix(NEP413_TAG);
    add_string(&mut hash, payload.message).map_err(|reason| reason.in_field("message"))?;
    hash.update(payload.nonce);
    add_string(&mut hash, payload.recipient).map_err(|reason| reason.in_field("recipient"))?;
    hash.update([u8::from(payload.callback_url.is_some())]);
    if let Some(url) = payload.callback_url {
        add_string(&mut hash, url).map_err(|reason| reason.in_field("callbackUrl"))?;
    }
    Ok(hash.finalize())
}

/// Borsh writes a string as its length in 32 bits, and then its bytes.
fn add_string(hash: &mut Sha256, text: impl Utf8) -> Result<(), Reason> {
    let mut len = 0;
    text.pass_to(&mut |piece| len += piece.len())?;
    hash.update(u32::try_from(len).map_err(|_| Reason::InputTooLarge)?.to_le_bytes());
    text.pass_to(&mut |piece| hash.update(piece))
}
