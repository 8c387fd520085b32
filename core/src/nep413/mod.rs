//! Messages signed by NEAR wallets (NEP-413).
//!
//! A valid message shows that the key signed it. Whether that key belongs to an account takes the chain.
//! A PDR's envelope borrows this standard's tag and nothing else: it is in the `pdr` module.

use crate::json::{self, Str, Value};
use crate::member::{Member, members, short_text};
use crate::signature::{Ed25519Key, NEP413_TAG, Prepared, Signature, Slot, Verifier, decode_base58};
use crate::{Failure, Reason};
use base64ct::{Base64, Encoding};
use sha2::{Digest, Sha256};

/// What a wallet signs.
#[derive(Clone, Copy, Debug)]
pub struct Payload<'a, Text = &'a str> {
    /// The message itself.
    pub message: Text,
    /// The recipient's guard against replay.
    pub nonce: &'a [u8; 32],
    /// Whom the message is for.
    pub recipient: Text,
    /// An absent URL and an empty one are signed differently.
    pub callback_url: Option<Text>,
}

/// What the caller requires of a message in JSON.
#[derive(Clone, Copy, Debug)]
pub struct Expected<'a> {
    /// The recipient.
    pub recipient: &'a str,
    /// The nonce. Without it, a message that was valid once is valid for ever.
    pub nonce: Option<&'a [u8; 32]>,
}

/// A message in JSON whose signature holds.
#[derive(Clone, Copy, Debug)]
pub struct Verified<'a> {
    message: Str<'a>,
    nonce: [u8; 32],
    recipient: Str<'a>,
    callback_url: Option<Str<'a>>,
}

impl<'a> Verified<'a> {
    /// What was signed. The document's other members, such as `accountId`, are not.
    pub const fn payload(&self) -> Payload<'_, Str<'a>> {
        let Self { message, ref nonce, recipient, callback_url } = *self;
        Payload { message, nonce, recipient, callback_url }
    }
}

/// Checks a wallet's signature over a payload that the caller put together.
pub fn verify(
    payload: &Payload<'_>,
    signature: &Signature,
    key: &impl Verifier<Ed25519Key>,
) -> Result<(), Failure> {
    let digest = digest(payload, |text, write| {
        write(text.as_bytes());
        Ok(())
    })?;
    key.verify(&[&digest], signature)
}

/// Checks `{"message", "nonce", "recipient", "callbackUrl"?, "publicKey", "signature"}`.
pub fn verify_json<'a>(
    document: &'a [u8],
    key: &impl Verifier<Ed25519Key>,
    expected: &Expected<'_>,
) -> Result<Verified<'a>, Failure> {
    let (message, digest, signature) = read(document, key.key(), expected)?;
    key.verify(&[&digest], &signature).map(|()| message)
}

/// As [`verify_json`] for each document, in order.
pub fn verify_json_batch<'a>(
    documents: impl IntoIterator<Item = &'a [u8]>,
    key: &Prepared<Ed25519Key, impl AsRef<[Slot<Ed25519Key>]>>,
    expected: &Expected<'_>,
) -> impl Iterator<Item = Result<Verified<'a>, Failure>> {
    key.settle(documents.into_iter().map(|document| {
        let (message, digest, signature) = read(document, key.key(), expected)?;
        Ok((message, key.defer(&[&digest], &signature)?))
    }))
}

/// Makes every check but the signature's, and returns the message with its digest and signature.
fn read<'a>(
    document: &'a [u8],
    key: &Ed25519Key,
    expected: &Expected<'_>,
) -> Result<(Verified<'a>, [u8; 32], Signature), Failure> {
    let names = ["message", "nonce", "recipient", "callbackUrl", "publicKey", "signature"];
    let [message, nonce, recipient, callback_url, public_key, signature] =
        members(json::parse(document)?, names)?;
    let has_callback = callback_url.value.is_some_and(|url| !url.is_null());
    let message = Verified {
        message: message.string()?,
        nonce: nonce.read(read_nonce, Reason::BadNonce)?,
        recipient: recipient.string()?,
        callback_url: has_callback.then(|| callback_url.string()).transpose()?,
    };
    check_named_key(&public_key, key)?;
    recipient.equals(expected.recipient, Reason::RecipientMismatch)?;
    nonce.require(expected.nonce.is_none_or(|nonce| *nonce == message.nonce), Reason::NonceMismatch)?;
    let digest = digest(&message.payload(), |text, write| text.write_utf8(write))?;
    Ok((message, digest, signature.read(read_signature, Reason::BadSignatureText)?))
}

/// The document's key is never used, but whoever reads the document next may believe it.
fn check_named_key(named: &Member<'_>, key: &Ed25519Key) -> Result<(), Failure> {
    let mut text = [0; 128];
    let text = named.read(|value| short_text(value, &mut text), Reason::KeyMismatch)?;
    match Ed25519Key::decode_exact(text.as_bytes()) {
        Err(Failure { reason: reason @ Reason::UnsupportedKeyType, .. }) => Err(named.refuse(reason)),
        decoded => named.require(decoded.as_ref() == Ok(key.as_bytes()), Reason::KeyMismatch),
    }
}

fn read_nonce(value: Value<'_>) -> Option<[u8; 32]> {
    let mut nonce = [0; 32];
    let Some(mut numbers) = value.elements() else {
        return Base64::decode(short_text(value, &mut [0; 44])?, &mut nonce).ok()?.try_into().ok();
    };
    for byte in &mut nonce {
        *byte = numbers.next()?.as_u64()?.try_into().ok()?;
    }
    numbers.next().is_none().then_some(nonce)
}

fn read_signature(value: Value<'_>) -> Option<Signature> {
    let (mut text, mut signature) = ([0; 96], [0; 64]);
    let text = short_text(value, &mut text)?;
    match text.strip_prefix("ed25519:") {
        Some(base58) => decode_base58(base58.as_bytes(), &mut signature).then_some(signature),
        None => Base64::decode(text, &mut signature).ok()?.try_into().ok(),
    }
}

/// The SHA-256 of the tag and the payload in Borsh. `spell` passes a string's UTF-8 on, in pieces.
fn digest<Text: Copy>(
    payload: &Payload<'_, Text>,
    spell: impl Fn(Text, &mut dyn FnMut(&[u8])) -> Result<(), Reason>,
) -> Result<[u8; 32], Failure> {
    let string = |hash: &mut Sha256, text, field| {
        let mut len = 0;
        spell(text, &mut |piece| len += piece.len()).map_err(|reason| reason.in_field(field))?;
        hash.update(u32::try_from(len).map_err(|_| Reason::InputTooLarge.in_field(field))?.to_le_bytes());
        spell(text, &mut |piece| hash.update(piece)).map_err(Failure::new)
    };
    let mut hash = Sha256::new_with_prefix(NEP413_TAG);
    string(&mut hash, payload.message, "message")?;
    hash.update(payload.nonce);
    string(&mut hash, payload.recipient, "recipient")?;
    hash.update([u8::from(payload.callback_url.is_some())]);
    if let Some(url) = payload.callback_url {
        string(&mut hash, url, "callbackUrl")?;
    }
    Ok(hash.finalize().into())
}
