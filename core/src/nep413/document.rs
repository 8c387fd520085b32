//! Finds the parts of a signed message wherever NEAR's tools put them, and holds them to the caller's challenge.

use super::{Challenge, Reply, Signed, Text, bytes};
use crate::json::{self, Field, FieldFault};
use crate::signature::{Ed25519Key, Signature};
use crate::{Caveat, Failure, Reason, Unchecked};

struct Parts<'d> {
    message: Field<'d>,
    nonce: Field<'d>,
    recipient: Field<'d>,
    callback_url: Field<'d>,
    public_key: Field<'d>,
    signature: Field<'d>,
}

impl<'d> Parts<'d> {
    /// A part that is given twice, in any place or spelling, is refused: another reader might believe the other one.
    fn find(document: &'d [u8]) -> Result<Self, Failure> {
        #[rustfmt::skip]
        let names = [
            "message", "nonce", "recipient", "signature", "callbackUrl", "callback_url", "publicKey", "public_key",
            "payload", "signedMessage",
        ];
        let [mut parts @ .., payload, signed_message] = Field::unique(json::parse(document)?, names)?;
        for inner in [payload.value, signed_message.value] {
            if let Some(object) = inner.filter(|inner| inner.members().is_some()) {
                Field::fill_unique(object, &mut parts)?;
            }
        }
        let [message, nonce, recipient, signature, camel_url, snake_url, camel_key, snake_key] = parts;
        let (mut callback_url, public_key) = (either(camel_url, snake_url)?, either(camel_key, snake_key)?);
        callback_url.value.take_if(|url| url.is_null());
        Ok(Self { message, nonce, recipient, callback_url, public_key, signature })
    }
}

/// Whichever of two spellings of one member is present.
fn either<'d>(usual: Field<'d>, other: Field<'d>) -> Result<Field<'d>, FieldFault> {
    usual.ensure(usual.value.is_none() || other.value.is_none(), Reason::RepeatedMember)?;
    Ok(if other.value.is_some() { other } else { usual })
}

/// Makes every check but the signature's. Out of line, its buffers take no stack while the signature is checked.
#[inline(never)]
pub(super) fn read<'d, 'c>(
    document: &'d [u8],
    key: &Ed25519Key,
    challenge: &Challenge<'c>,
) -> Result<(Reply<'d, 'c>, Signature), Failure> {
    let parts = Parts::find(document)?;
    // The document's key is never used, but whoever reads the document next may believe it.
    bytes::require_key(parts.public_key.required()?, key).map_err(|why| parts.public_key.fault(why))?;
    let signature = parts.signature.read(bytes::read, Reason::BadSignatureText)?;
    let recipient = agreed(parts.recipient, Some(challenge.recipient), Reason::RecipientMismatch)?;
    let message = agreed(parts.message, challenge.message, Reason::MessageMismatch)?;
    let reply = Signed {
        message: message.ok_or(parts.message.fault(Reason::ChallengeNeeded))?,
        nonce: agreed_nonce(parts.nonce, challenge.nonce)?,
        recipient: recipient.unwrap_or(Text::Challenge(challenge.recipient)),
        callback_url: agreed(parts.callback_url, challenge.callback_url, Reason::CallbackMismatch)?,
        unchecked: Unchecked::NOTHING.with(Caveat::Nonce, challenge.nonce.is_none()),
    };
    Ok((reply, signature))
}

/// The text that the document or the caller gives. If both do, it must be the same.
fn agreed<'d, 'c>(
    part: Field<'d>,
    asked: Option<&'c str>,
    otherwise: Reason,
) -> Result<Option<Text<'d, 'c>>, FieldFault> {
    if part.value.is_none() {
        return Ok(asked.map(Text::Challenge));
    }
    let stated = part.string()?;
    part.ensure(asked.is_none_or(|asked| stated == asked), otherwise)?;
    Ok(Some(Text::Document(stated)))
}

fn agreed_nonce(part: Field<'_>, asked: Option<&[u8; 32]>) -> Result<[u8; 32], FieldFault> {
    if part.value.is_none() {
        return asked.copied().ok_or(part.fault(Reason::ChallengeNeeded));
    }
    let stated = part.read(bytes::read, Reason::BadNonce)?;
    part.ensure(asked.is_none_or(|asked| *asked == stated), Reason::NonceMismatch)?;
    Ok(stated)
}

/// Whether the document holds a callback URL.
#[cfg(feature = "alloc")]
pub(crate) fn names_callback(document: &[u8]) -> bool {
    Parts::find(document).is_ok_and(|parts| parts.callback_url.value.is_some())
}
