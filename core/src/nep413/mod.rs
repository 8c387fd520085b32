//! Messages signed by NEAR wallets (NEP-413).
//!
//! A valid message shows that the key signed it. Only the NEAR blockchain can tell whether that key belongs to an
//! account. A PDR's envelope borrows this standard's tag and nothing else: it is in the `pdr` module.
//!
//! ```
//! use kryverify::nep413::{self, Challenge};
//! use kryverify::signature::Ed25519Key;
//!
//! let key: Ed25519Key = include_str!("../../../examples/records/wallet.key").parse()?;
//! let asked = Challenge {
//!     message: Some("Sign in to the app"),
//!     nonce: Some(&[0xfb; 32]),
//!     ..Challenge::new("app.example.near")
//! };
//! let reply = nep413::verify_reply(include_bytes!("../../../examples/records/wallet-reply.json"), &key, &asked)?;
//! assert!(reply.unchecked().is_empty());
//! # Ok::<(), kryverify::Failure>(())
//! ```

mod bytes;
mod document;
mod message;
mod payload;

pub use message::{Challenge, Expected, Reply, Signed, Verified};
pub use payload::{Payload, Text};

#[cfg(feature = "alloc")]
pub(crate) use document::names_callback;

use crate::signature::{Ed25519Key, Prepared, Signature, Slot, Verifier, WithTables};
use crate::{Failure, Reason};

/// Checks a wallet's signature over a payload that the caller put together.
pub fn verify(
    payload: &Payload<'_>,
    signature: &Signature,
    key: &impl Verifier<Ed25519Key>,
) -> Result<(), Failure> {
    key.verify(&[&payload::digest(payload)?], signature)
}

/// Checks a wallet's reply in JSON, as any of NEAR's tools write it. It must name this key and hold a signature,
/// and may repeat any part of the challenge.
pub fn verify_reply<'d, 'c>(
    document: &'d [u8],
    key: &impl Verifier<Ed25519Key>,
    challenge: &Challenge<'c>,
) -> Result<Reply<'d, 'c>, Failure> {
    let (reply, signature) = document::read(document, key.key(), challenge)?;
    key.verify(&[&payload::digest(&reply.payload())?], &signature).map(|()| reply)
}

/// As [`verify_reply`] for each document, in order.
pub fn verify_reply_batch<'d, 'c>(
    documents: impl IntoIterator<Item = &'d [u8]>,
    key: &Prepared<Ed25519Key, impl AsRef<[Slot<Ed25519Key>]>>,
    challenge: Challenge<'c>,
) -> impl Iterator<Item = Result<Reply<'d, 'c>, Failure>> {
    verify_replies_together(documents, key.with_tables(), challenge)
}

pub(crate) fn verify_replies_together<'d, 'c>(
    documents: impl IntoIterator<Item = &'d [u8]>,
    key: WithTables<'_, Ed25519Key>,
    challenge: Challenge<'c>,
) -> impl Iterator<Item = Result<Reply<'d, 'c>, Failure>> {
    key.finish_checks(documents.into_iter().map(move |document| {
        let (reply, signature) = document::read(document, key.key, &challenge)?;
        Ok((reply, key.start_check(&[&payload::digest(&reply.payload())?], &signature)?))
    }))
}

/// As [`verify_reply`], for a document that holds the message and the recipient. The result borrows only from it.
pub fn verify_json<'d>(
    document: &'d [u8],
    key: &impl Verifier<Ed25519Key>,
    expected: &Expected<'_>,
) -> Result<Verified<'d>, Failure> {
    verify_reply(document, key, &(*expected).into()).and_then(all_in_document)
}

/// As [`verify_json`] for each document, in order.
pub fn verify_json_batch<'d>(
    documents: impl IntoIterator<Item = &'d [u8]>,
    key: &Prepared<Ed25519Key, impl AsRef<[Slot<Ed25519Key>]>>,
    expected: &Expected<'_>,
) -> impl Iterator<Item = Result<Verified<'d>, Failure>> {
    verify_reply_batch(documents, key, (*expected).into()).map(|reply| reply.and_then(all_in_document))
}

fn all_in_document<'d>(reply: Reply<'d, '_>) -> Result<Verified<'d>, Failure> {
    let string = |text: Text<'d, '_>, name| text.in_document().ok_or(Reason::MissingField.in_field(name));
    Ok(Signed {
        message: string(reply.message, "message")?,
        nonce: reply.nonce,
        recipient: string(reply.recipient, "recipient")?,
        callback_url: reply.callback_url.and_then(Text::in_document),
        unchecked: reply.unchecked,
    })
}
