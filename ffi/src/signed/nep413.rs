//! Messages signed by NEAR wallets.

use super::span::kry_span;
use super::{arguments, batch, ed25519, prepared};
use crate::call;
use crate::report::{kry_report, kry_result};
use core::ffi::c_void;
use core::ptr;
use kryverify::Failure;
use kryverify::nep413::{self, Expected, Payload, Verified};

/// What a wallet signed. The spans are JSON strings in the input, for `kry_json_unescape`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_nep413 {
    /// The message.
    pub message: kry_span,
    /// The callback URL, if there is one.
    pub callback_url: kry_span,
    /// The nonce.
    pub nonce: [u8; 32],
}

fn signed_in(input: *const u8) -> impl Fn(Verified<'_>) -> kry_nep413 {
    move |verified| {
        let (payload, span) = (verified.payload(), |string| kry_span::of_string(string, input));
        let callback_url = payload.callback_url.map(span).unwrap_or_default();
        kry_nep413 { message: span(payload.message), callback_url, nonce: *payload.nonce }
    }
}

unsafe fn expected<'a>(recipient: *const u8, len: usize, nonce: *const u8) -> Result<Expected<'a>, Failure> {
    // SAFETY: passed on to the caller.
    unsafe {
        Ok(Expected {
            recipient: arguments::text(recipient, len, "recipient")?,
            nonce: call::optional(nonce.cast())?,
        })
    }
}

/// Verifies a wallet's NEP-413 signature over a payload that the caller puts together. The strings are UTF-8.
/// `callback_url` is left out as NULL with length 0, which is signed differently from an empty one.
///
/// `KRY_VALID` shows that this key signed this message. Whether the key belongs to an account takes the chain.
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
    // SAFETY: the header's rules.
    unsafe {
        call::conclude(report, ptr::null_mut(), || {
            let callback_url = call::optional_input(callback_url, callback_url_len)?
                .map(|url| arguments::text(url.as_ptr(), url.len(), "callback_url"));
            let payload = Payload {
                message: arguments::text(message, message_len, "message")?,
                nonce: arguments::array(nonce)?,
                recipient: arguments::text(recipient, recipient_len, "recipient")?,
                callback_url: callback_url.transpose()?,
            };
            nep413::verify(&payload, arguments::array(signature)?, &ed25519::plain(key)?)
        })
    }
}

/// Verifies `{"message", "nonce", "recipient", "callbackUrl"?, "publicKey", "signature"}`, which must name this
/// key and this recipient. `nonce` is 32 bytes, or NULL to accept any, and with it a replay.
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
    // SAFETY: the header's rules.
    unsafe {
        call::conclude(report, out, || {
            let (key, expected) = (ed25519::plain(key)?, expected(recipient, recipient_len, nonce)?);
            nep413::verify_json(call::input(json, json_len)?, &key, &expected).map(signed_in(json))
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
    // SAFETY: the header's rules.
    unsafe {
        call::conclude(report, out, || {
            let (key, expected) =
                (prepared::open(prepared, prepared_len)?, expected(recipient, recipient_len, nonce)?);
            nep413::verify_json(call::input(json, json_len)?, &key, &expected).map(signed_in(json))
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
    // SAFETY: the header's rules.
    unsafe {
        batch::conclude(reports, outs, count, |reports| {
            let (key, expected) =
                (prepared::open(prepared, prepared_len)?, expected(recipient, recipient_len, nonce)?);
            let each = arguments::pieces(documents, documents_len, lengths, count)?;
            let outcomes = nep413::verify_json_batch(each, &key, &expected);
            reports.write(outcomes.map(|message| message.map(signed_in(documents))));
            Ok(())
        })
    }
}
