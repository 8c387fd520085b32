//! ckrets webhooks.

use super::es256::key_set;
use super::span::kry_span;
use super::{arguments, prepared};
use crate::call;
use crate::report::{kry_report, kry_result};
use core::ffi::c_void;
use kryverify::Reason;
use kryverify::receipt::webhook::{self, Delivery, Event, Header};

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

/// # Safety
///
/// `delivery` is NULL or readable, and so is each pointer in it for its length, during `'a`.
unsafe fn read<'a>(
    delivery: *const kry_delivery,
) -> Result<Delivery<'a, impl Iterator<Item = Header<'a>>>, Reason> {
    // SAFETY: each pointer is read for the length that the struct gives it.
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

/// Writes the five headers that a delivery needs to `headers` and `lengths`, as `kry_delivery` takes them. `text` is
/// "Name: value" lines, the output of `curl -v`, or a JSON object, and `headers` must be as long. The sum of `lengths`
/// is the length that was used. Verifies nothing. Returns false, with the cause in `report`, if it cannot.
///
/// cbindgen:ptrs-as-arrays=[[lengths;10]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_webhook_split_headers(
    headers: *mut u8,
    headers_len: usize,
    report: *mut kry_report,
    lengths: *mut u32,
    text: *const u8,
    text_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `text`, and write `headers`, `report` and `lengths`, each for its stated size.
    // What is written overlaps no other argument.
    unsafe {
        arguments::attempt_text((headers, headers_len), text_len, report, lengths.cast(), |room| {
            u32::try_from(text_len).map_err(|_| Reason::InputTooLarge)?;
            let found = webhook::split_headers(call::input(text, text_len)?, room)?;
            Ok::<[[u32; 2]; 5], _>(found.map(|(name, value)| [name.len() as u32, value.len() as u32]))
        })
    }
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
    // SAFETY: the caller lets us read `delivery` and `jwks` (with all that `delivery` points to), and write `report`
    // and `out`, each for its stated size. What is written overlaps no other argument.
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
    // SAFETY: the caller lets us read `delivery` and `jwks` (with all that `delivery` points to), and write `report`
    // and `out`, each for its stated size. What is written overlaps no other argument. `prepared` is unchanged since
    // it was filled.
    unsafe {
        call::conclude(report, out, || {
            let (key, delivery) = (prepared::open(prepared, prepared_len)?, read(delivery)?);
            let convert = event_in(delivery.body);
            webhook::verify_prepared(delivery, &key_set(jwks, jwks_len)?, &key, now).map(convert)
        })
    }
}

/// As `kry_verify_webhook`, under keys from `kry_issuer_keys_init`, which earn tables in a cache from `kry_issuer_cache_init`.
#[cfg(not(target_os = "none"))]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_webhook_cached(
    cache: *mut c_void,
    report: *mut kry_report,
    out: *mut kry_webhook,
    delivery: *const kry_delivery,
    keys: *const c_void,
    keys_len: usize,
    now: u64,
) -> kry_result {
    use super::key_sets;
    // SAFETY: the caller passes readable inputs, writable outputs that overlap nothing, and a cache and keys that only
    // this library has written.
    unsafe {
        call::conclude(report, out, || {
            let (cache, jwks, delivery) =
                (key_sets::cache(cache)?, key_sets::issuer_keys(keys, keys_len)?, read(delivery)?);
            let convert = event_in(delivery.body);
            webhook::verify_cached(delivery, &jwks, cache, now).map(convert)
        })
    }
}
