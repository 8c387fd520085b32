//! Messages signed by NEAR wallets.

use super::span::kry_span;
use super::{arguments, batch, ed25519, prepared};
use crate::call;
use crate::report::{kry_report, kry_result};
use crate::unchecked::kry_unchecked;
use core::ffi::c_void;
use core::ptr;
use kryverify::Failure;
use kryverify::nep413::{self, Challenge, Payload, Reply, Text};

/// What a wallet signed. The spans are JSON strings in the input, for `kry_json_unescape`. A span is empty
/// if the input leaves that part to the challenge.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_nep413 {
    /// The message.
    pub message: kry_span,
    /// The callback URL, if there is one.
    pub callback_url: kry_span,
    /// The nonce.
    pub nonce: [u8; 32],
    /// `KRY_UNCHECKED_NONCE`, unless the caller gave one.
    pub unchecked: kry_unchecked,
    /// Always 0.
    pub padding: u32,
}

/// What the caller asked a wallet to sign, in UTF-8. The recipient is required. Any other part that is NULL, with
/// length 0, is taken from the reply, and a part that both give must be the same in both.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_nep413_challenge {
    /// The recipient.
    pub recipient: *const u8,
    /// Its length.
    pub recipient_len: usize,
    /// The message.
    pub message: *const u8,
    /// Its length.
    pub message_len: usize,
    /// The 32 bytes of the nonce. Without it a replay passes.
    pub nonce: *const u8,
    /// The callback URL. A web wallet signs one even if none was asked for: the address of the page.
    pub callback_url: *const u8,
    /// Its length.
    pub callback_url_len: usize,
}

fn signed_in(input: *const u8) -> impl Fn(Reply<'_, '_>) -> kry_nep413 {
    move |reply| {
        let span = |text: Option<Text<'_, '_>>| {
            text.and_then(Text::in_document)
                .map(|string| kry_span::of_string(string, input))
                .unwrap_or_default()
        };
        let payload = reply.payload();
        kry_nep413 {
            message: span(Some(payload.message)),
            callback_url: span(payload.callback_url),
            nonce: *payload.nonce,
            unchecked: reply.unchecked().flags(),
            padding: 0,
        }
    }
}

/// # Safety
///
/// `recipient` is readable for `len` bytes and `nonce` for 32, or they are NULL, for as long as the result lives.
unsafe fn challenge_of<'a>(
    recipient: *const u8,
    len: usize,
    nonce: *const u8,
) -> Result<Challenge<'a>, Failure> {
    // SAFETY: each is read for just that length.
    unsafe {
        let nonce = call::optional(nonce.cast())?;
        Ok(Challenge { nonce, ..Challenge::new(arguments::text(recipient, len, "recipient")?) })
    }
}

/// Verifies a wallet's NEP-413 signature over a payload that the caller puts together. The strings are UTF-8.
/// `callback_url` is left out as NULL with length 0, which is signed differently from an empty one.
///
/// `KRY_VALID` shows that this key signed this message. Only NEAR can tell whose key it is.
///
/// cbindgen:ptrs-as-arrays=[[nonce;32],[signature;64],[key;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_nep413(
    report: *mut kry_report,
    message: *const u8,
    message_len: usize,
    nonce: *const u8,
    recipient: *const u8,
    recipient_len: usize,
    callback_url: *const u8,
    callback_url_len: usize,
    signature: *const u8,
    key: *const u8,
) -> kry_result {
    // SAFETY: the caller lets us read `message`, `nonce`, `recipient`, `callback_url`, `signature` and `key`, and
    // write `report`, each for its stated size. What is written overlaps no other argument.
    unsafe {
        call::conclude(report, ptr::null_mut(), || {
            let payload = Payload {
                message: arguments::text(message, message_len, "message")?,
                nonce: arguments::array(nonce)?,
                recipient: arguments::text(recipient, recipient_len, "recipient")?,
                callback_url: arguments::optional_text(callback_url, callback_url_len, "callback_url")?,
            };
            nep413::verify(&payload, arguments::array(signature)?, &ed25519::plain(key)?)
        })
    }
}

/// Verifies a wallet's reply in JSON, as any of NEAR's tools write it. It must name this key and hold a signature.
///
/// cbindgen:ptrs-as-arrays=[[key;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_nep413_reply(
    report: *mut kry_report,
    out: *mut kry_nep413,
    json: *const u8,
    json_len: usize,
    key: *const u8,
    challenge: *const kry_nep413_challenge,
) -> kry_result {
    // SAFETY: the caller lets us read `json`, `key` and `challenge` (with all that `challenge` points to), and write
    // `report` and `out`, each for its stated size. What is written overlaps no other argument.
    unsafe {
        call::conclude(report, out, || {
            let given = arguments::required(challenge)?;
            call::usable(given.recipient).map_err(|reason| reason.in_field("recipient"))?;
            let challenge = Challenge {
                message: arguments::optional_text(given.message, given.message_len, "message")?,
                callback_url: arguments::optional_text(
                    given.callback_url,
                    given.callback_url_len,
                    "callback_url",
                )?,
                ..challenge_of(given.recipient, given.recipient_len, given.nonce)?
            };
            nep413::verify_reply(call::input(json, json_len)?, &ed25519::plain(key)?, &challenge)
                .map(signed_in(json))
        })
    }
}

/// As `kry_verify_nep413_reply`, for JSON that holds the message. `nonce` is 32 bytes, or NULL to accept a replay.
///
/// cbindgen:ptrs-as-arrays=[[key;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_nep413_json(
    report: *mut kry_report,
    out: *mut kry_nep413,
    json: *const u8,
    json_len: usize,
    key: *const u8,
    recipient: *const u8,
    recipient_len: usize,
    nonce: *const u8,
) -> kry_result {
    // SAFETY: the caller lets us read `json`, `key`, `recipient` and `nonce`, and write `report` and `out`, each for
    // its stated size. What is written overlaps no other argument.
    unsafe {
        call::conclude(report, out, || {
            let (key, challenge) = (ed25519::plain(key)?, challenge_of(recipient, recipient_len, nonce)?);
            nep413::verify_reply(call::input(json, json_len)?, &key, &challenge).map(signed_in(json))
        })
    }
}

/// As `kry_verify_nep413_json`, under a key from `kry_ed25519_prepare`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_nep413_prepared(
    prepared: *const c_void,
    prepared_len: usize,
    report: *mut kry_report,
    out: *mut kry_nep413,
    json: *const u8,
    json_len: usize,
    recipient: *const u8,
    recipient_len: usize,
    nonce: *const u8,
) -> kry_result {
    // SAFETY: the caller lets us read `json`, `recipient` and `nonce`, and write `report` and `out`, each for its
    // stated size. What is written overlaps no other argument. `prepared` is unchanged since it was filled.
    unsafe {
        call::conclude(report, out, || {
            let (key, challenge) =
                (prepared::open(prepared, prepared_len)?, challenge_of(recipient, recipient_len, nonce)?);
            nep413::verify_reply(call::input(json, json_len)?, &key, &challenge).map(signed_in(json))
        })
    }
}

/// As `kry_verify_nep413_prepared` for each of `count` documents, by the rules of `kry_verify_pdr_batch`.
/// Spans count from the start of `documents`; a report's offset, from the start of its own document.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_nep413_batch(
    prepared: *const c_void,
    prepared_len: usize,
    reports: *mut kry_report,
    outs: *mut kry_nep413,
    documents: *const u8,
    documents_len: usize,
    lengths: *const u32,
    count: usize,
    recipient: *const u8,
    recipient_len: usize,
    nonce: *const u8,
) -> kry_result {
    // SAFETY: the caller lets us read `documents`, `lengths`, `recipient` and `nonce`, and write `reports` and `outs`,
    // each for its stated size. What is written overlaps no other argument. `prepared` is unchanged since it was
    // filled.
    unsafe {
        batch::conclude(reports, outs, count, |reports| {
            let (key, challenge) =
                (prepared::open(prepared, prepared_len)?, challenge_of(recipient, recipient_len, nonce)?);
            let each = arguments::pieces(documents, documents_len, lengths, count)?;
            let outcomes = nep413::verify_reply_batch(each, &key, challenge);
            reports.write(outcomes.map(|message| message.map(signed_in(documents))));
            Ok(())
        })
    }
}
