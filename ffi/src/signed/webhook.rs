//! ckrets webhooks.

use super::es256::key_set;
use super::span::kry_span;
use super::{arguments, prepared};
use crate::call;
use crate::report::{kry_report, kry_result};
use core::ffi::c_void;
use kryverify::Reason;
use kryverify::receipt::webhook::{self, Delivery, Event};

/// A POST as the receiver got it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_delivery {
    /// The URL that the receiver registered with ckrets, not one rebuilt from the request.
    pub url: *const u8,
    /// Its length.
    pub url_len: usize,
    /// Every header, repeats included, end to end with nothing between: a name, its value, the next name.
    pub headers: *const u8,
    /// Their total length.
    pub headers_len: usize,
    /// Two entries for each header: the length of its name, then that of its value.
    pub header_lengths: *const u32,
    /// The number of headers.
    pub header_count: usize,
    /// The body's exact bytes.
    pub body: *const u8,
    /// Its length.
    pub body_len: usize,
}

/// A delivery whose signature holds and is fresh.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_webhook {
    /// When it was signed, in seconds since 1970.
    pub created: u64,
    /// The event's id: a JSON string in the body.
    pub id: kry_span,
}

type Header<'a> = (&'a [u8], &'a [u8]);

unsafe fn read<'a>(
    delivery: *const kry_delivery,
) -> Result<Delivery<'a, impl Iterator<Item = Header<'a>>>, Reason> {
    // SAFETY: the header's rules.
    unsafe {
        let given = arguments::required(delivery)?;
        let count = given.header_count.checked_mul(2).ok_or(Reason::BadArgument)?;
        let mut pieces = arguments::pieces(given.headers, given.headers_len, given.header_lengths, count)?;
        Ok(Delivery {
            url: call::input(given.url, given.url_len)?,
            headers: core::iter::from_fn(move || Some((pieces.next()?, pieces.next()?))),
            body: call::input(given.body, given.body_len)?,
        })
    }
}

fn event_in(body: &[u8]) -> impl Fn(Event<'_>) -> kry_webhook {
    |event| kry_webhook { created: event.created(), id: kry_span::of_string(event.id(), body.as_ptr()) }
}

/// Verifies a webhook delivery (RFC 9421) under the "ckrets-event" key of `jwks` that it names, at `now`, in
/// seconds since 1970. It may be 300 seconds old, and the clocks may differ by 60.
///
/// `KRY_VALID` shows that the issuer sent this body to this URL just now. Within those seconds, only remembering
/// the event's id stops a replay.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_webhook(
    report: *mut kry_report,
    out: *mut kry_webhook,
    delivery: *const kry_delivery,
    jwks: *const u8,
    jwks_len: usize,
    now: u64,
) -> kry_result {
    // SAFETY: the header's rules.
    unsafe {
        call::conclude(report, out, || {
            let delivery = read(delivery)?;
            let convert = event_in(delivery.body);
            webhook::verify(delivery, &key_set(jwks, jwks_len)?, now).map(convert)
        })
    }
}

/// As `kry_verify_webhook`, and sooner if the delivery names the key from `kry_es256_prepare`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_webhook_prepared(
    prepared: *const c_void,
    prepared_len: usize,
    report: *mut kry_report,
    out: *mut kry_webhook,
    delivery: *const kry_delivery,
    jwks: *const u8,
    jwks_len: usize,
    now: u64,
) -> kry_result {
    // SAFETY: the header's rules.
    unsafe {
        call::conclude(report, out, || {
            let (key, delivery) = (prepared::open(prepared, prepared_len)?, read(delivery)?);
            let convert = event_in(delivery.body);
            webhook::verify_prepared(delivery, &key_set(jwks, jwks_len)?, &key, now).map(convert)
        })
    }
}
