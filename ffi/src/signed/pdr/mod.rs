//! AOTrust's Provenance Data Records.

mod types;

pub use types::*;

use super::{arguments, batch, ed25519, prepared};
use crate::call;
use crate::report::{kry_report, kry_result};
use core::ffi::{CStr, c_char, c_void};
use core::ptr;
use kryverify::Failure;
use kryverify::pdr::{self, EscrowLock, Expected, PaymentType, Verified};
use kryverify::signature::Ed25519Key;

/// Gives the raw bytes of a PDR that is held as raw bytes, hex, base64 or base64url, a link or a reply with `pdr_b64`,
/// in quotes or wrapped over lines. Verifies nothing. Returns false, with the cause in `report`, if it cannot.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_pdr_decode(
    report: *mut kry_report,
    out: *mut kry_pdr_bytes,
    input: *const u8,
    input_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `input`, and write `report` and `out`, each for its stated size. What is written
    // overlaps no other argument.
    unsafe { decode_by(pdr::decode, report, out, input, input_len) }
}

/// As `kry_pdr_decode` for hex, base64 and base64url alone, in a fraction of its flash.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_pdr_decode_digits(
    report: *mut kry_report,
    out: *mut kry_pdr_bytes,
    input: *const u8,
    input_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `input`, and write `report` and `out`, each for its stated size. What is written
    // overlaps no other argument.
    unsafe { decode_by(pdr::decode_digits, report, out, input, input_len) }
}

/// # Safety
///
/// `input` is readable, and `report` and `out` are writable, each for its stated size and with no overlap.
#[inline]
unsafe fn decode_by(
    decode: impl for<'b> FnOnce(&[u8], &'b mut [u8; KRY_PDR_MAX_LEN]) -> Result<&'b [u8], Failure>,
    report: *mut kry_report,
    out: *mut kry_pdr_bytes,
    input: *const u8,
    input_len: usize,
) -> bool {
    // SAFETY: `attempt` and `input` ask for no more.
    unsafe {
        arguments::attempt(report, out, || {
            let mut bytes = [0; KRY_PDR_MAX_LEN];
            let len = decode(call::input(input, input_len)?, &mut bytes)?.len() as u8;
            Ok(kry_pdr_bytes { bytes, len })
        })
    }
}

/// Reads a raw PDR's fields WITHOUT checking its signature. Returns false, with the cause in `report`, if its
/// length, version or scheme is wrong. The report never says `KRY_VALID`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_pdr_parse_unverified(
    report: *mut kry_report,
    out: *mut kry_pdr_unverified,
    record: *const u8,
    record_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `record`, and write `report` and `out`, each for its stated size. What is
    // written overlaps no other argument.
    unsafe {
        arguments::attempt(report, out, || {
            let mut claimed = kry_pdr::zeroed();
            claimed.set_fields(&pdr::parse_unverified(call::input(record, record_len)?)?);
            Ok(kry_pdr_unverified { claimed })
        })
    }
}

/// A payment type's name, such as "X402_BASE", as static text, or "" if the notary has published none.
#[unsafe(no_mangle)]
pub extern "C" fn kry_pdr_payment_name(payment_type: u8) -> *const c_char {
    PaymentType(payment_type).c_name().map_or(c"".as_ptr(), CStr::as_ptr)
}

/// Verifies a raw PDR of any form under the notary's key, and makes the checks in `options`, which may be NULL.
///
/// `KRY_VALID` shows that this key signed these fields. It does not show that the time is right or that the
/// payment was made, nor, without `work_hash`, which work the record is for.
///
/// cbindgen:ptrs-as-arrays=[[key;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_pdr(
    report: *mut kry_report,
    out: *mut kry_pdr,
    record: *const u8,
    record_len: usize,
    key: *const u8,
    options: *const kry_pdr_options,
) -> kry_result {
    // SAFETY: the caller lets us read `record`, `key` and `options` (with all that `options` points to), and write
    // `report` and `out`, each for its stated size. What is written overlaps no other argument.
    unsafe {
        call::conclude_in_place(report, out, |out| {
            let key = ed25519::plain(key);
            let key = key.as_ref().map_err(|failure| *failure)?;
            let checks = Checks::read(options, |lock| EscrowLock::verify(lock, key));
            checks.as_ref().map_err(|failure| *failure)?.verify(call::input(record, record_len)?, key, out)
        })
    }
}

/// As `kry_verify_pdr`, under whichever of `key_count` keys, of 32 bytes each, signed the record: see `out->key`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_pdr_any(
    report: *mut kry_report,
    out: *mut kry_pdr,
    record: *const u8,
    record_len: usize,
    keys: *const u8,
    key_count: usize,
    options: *const kry_pdr_options,
) -> kry_result {
    // SAFETY: the caller lets us read `record`, `keys` and `options` (with all that `options` points to), and write
    // `report` and `out`, each for its stated size. What is written overlaps no other argument.
    unsafe {
        call::conclude_in_place(report, out, |out| {
            let keys = call::input(keys.cast(), key_count)?;
            let mut outcome = verify_any(call::input(record, record_len)?, keys);
            let record = outcome.as_mut().map_err(|failure| *failure)?;
            let verify_lock = |lock: &[u8]| EscrowLock::verify(lock, &Ed25519Key::from_bytes(record.key())?);
            Checks::read(options, verify_lock)?.finish(record, out)
        })
    }
}

/// Each key is decoded once, and a bad one is refused wherever it stands.
#[inline(never)]
fn verify_any(record: &[u8], keys: &[[u8; 32]]) -> Result<Verified, Failure> {
    let (mut untried, mut all_good) = (keys.iter().map(Ed25519Key::from_bytes), Ok(()));
    let good_keys = untried.by_ref().map_while(|key| key.map_err(|failure| all_good = Err(failure)).ok());
    let outcome = pdr::verify_any(record, good_keys, &Expected::default());
    all_good?;
    untried.try_for_each(|key| key.map(drop))?;
    outcome
}

/// As `kry_verify_pdr_any`, under keys from `kry_notary_keys_init`, which earn tables in a cache from `kry_notary_cache_init`.
#[cfg(not(target_os = "none"))]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_pdr_cached(
    cache: *mut c_void,
    report: *mut kry_report,
    out: *mut kry_pdr,
    record: *const u8,
    record_len: usize,
    keys: *const c_void,
    keys_len: usize,
    options: *const kry_pdr_options,
) -> kry_result {
    use super::key_sets;
    // SAFETY: the caller passes readable inputs, writable outputs that overlap nothing, and a cache and keys that only
    // this library has written.
    unsafe {
        call::conclude_in_place(report, out, |out| {
            let (cache, keys) = (key_sets::cache(cache)?, key_sets::notary_keys(keys, keys_len)?);
            let (mut record, key) =
                pdr::verify_signature_cached(call::input(record, record_len)?, keys, cache)?;
            Checks::read(options, |lock| EscrowLock::verify(lock, &cache.verifier(key)))?
                .finish(&mut record, out)
        })
    }
}

/// As `kry_verify_pdr`, under a key from `kry_ed25519_prepare`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_pdr_prepared(
    prepared: *const c_void,
    prepared_len: usize,
    report: *mut kry_report,
    out: *mut kry_pdr,
    record: *const u8,
    record_len: usize,
    options: *const kry_pdr_options,
) -> kry_result {
    // SAFETY: the caller lets us read `record` and `options` (with all that `options` points to), and write `report`
    // and `out`, each for its stated size. What is written overlaps no other argument. `prepared` is unchanged since
    // it was filled.
    unsafe {
        call::conclude_in_place(report, out, |out| {
            let key = prepared::open(prepared, prepared_len)?;
            Checks::read(options, |lock| EscrowLock::verify(lock, &key))?.verify(
                call::input(record, record_len)?,
                &key,
                out,
            )
        })
    }
}

/// As `kry_verify_pdr_prepared` for each of `count` raw records, and sooner. The rules for every batch call:
///
/// - The records lie end to end in one buffer. `lengths` has `count` entries that add up to its length.
/// - `reports` has `count` entries, and so has `outs` unless it is NULL. Each record gets the verdict that it
///   would get alone. A bad argument is reported in every entry.
/// - It returns `KRY_VALID` only if there is at least one record and every one is valid.
/// - It takes up to 80 KiB of stack.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_pdr_batch(
    prepared: *const c_void,
    prepared_len: usize,
    reports: *mut kry_report,
    outs: *mut kry_pdr,
    records: *const u8,
    records_len: usize,
    lengths: *const u32,
    count: usize,
    options: *const kry_pdr_options,
) -> kry_result {
    // SAFETY: the caller lets us read `records`, `lengths` and `options` (with all that `options` points to), and
    // write `reports` and `outs`, each for its stated size. What is written overlaps no other argument. `prepared` is
    // unchanged since it was filled.
    unsafe {
        batch::conclude(reports, outs, count, |reports| {
            let key = prepared::open(prepared, prepared_len)?;
            let records = arguments::pieces(records, records_len, lengths, count)?;
            let checks = Checks::read(options, |lock| EscrowLock::verify(lock, &key))?;
            reports.write(pdr::verify_batch(records, &key, &checks.expected).map(|record| {
                let (record, mut out) = (record?, kry_pdr::zeroed());
                checks.check_payment(&record)?;
                out.set_verified(&record);
                Ok(out)
            }));
            Ok(())
        })
    }
}

/// Verifies a signature in a PDR's envelope over any payload: a tag, the length and the payload, unhashed.
/// AOTrust calls this NEP-413, but wallets sign something else: see `kry_verify_nep413`.
///
/// cbindgen:ptrs-as-arrays=[[signature;64],[key;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_pdr_envelope(
    report: *mut kry_report,
    payload: *const u8,
    payload_len: usize,
    signature: *const u8,
    key: *const u8,
) -> kry_result {
    // SAFETY: the caller lets us read `payload`, `signature` and `key`, and write `report`, each for its stated size.
    // What is written overlaps no other argument.
    unsafe {
        call::conclude(report, ptr::null_mut(), || {
            let key = ed25519::plain(key)?;
            pdr::verify_envelope(call::input(payload, payload_len)?, arguments::array(signature)?, &key)
        })
    }
}
