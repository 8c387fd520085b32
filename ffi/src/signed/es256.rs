//! P-256 keys, for receipts and webhooks.

use super::{arguments, prepared};
use crate::call;
use crate::report::kry_report;
use core::ffi::c_void;
use core::ptr;
use kryverify::receipt::{Jwks, KeyUse};
use kryverify::signature::Es256Key;
use kryverify::{Failure, Reason};

/// One of the `KRY_KEY_USE_` numbers. A key for one use never counts for the other.
pub type kry_key_use = i32;
/// The key's `use` is "sig", or absent.
pub const KRY_KEY_USE_RECEIPTS: kry_key_use = 1;
/// The key's `use` is "ckrets-event".
pub const KRY_KEY_USE_WEBHOOKS: kry_key_use = 2;

/// # Safety
/// `jwks` is NULL, or points to `jwks_len` readable bytes that do not change during `'a`.
pub(super) unsafe fn key_set<'a>(jwks: *const u8, jwks_len: usize) -> Result<Jwks<'a>, Failure> {
    // SAFETY: the caller's `jwks_len` bytes are readable, and `input` refuses NULL with a length.
    Jwks::parse(unsafe { call::input(jwks, jwks_len) }?)
}

/// The bytes of a prepared P-256 key, for `window_bits` from 4 (65 KiB) to 12. Servers do well with 11 (3 MiB).
#[unsafe(no_mangle)]
pub extern "C" fn kry_es256_prepared_size(window_bits: u32) -> usize {
    prepared::size::<Es256Key>(window_bits)
}

/// As `kry_ed25519_prepare`, with the same rules for the memory, for the key in `jwks` with this `kid` and use.
/// The tables only save time: the JWKS that a verify call is given still decides which keys count.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_es256_prepare(
    prepared: *mut c_void,
    prepared_len: usize,
    report: *mut kry_report,
    jwks: *const u8,
    jwks_len: usize,
    kid: *const u8,
    kid_len: usize,
    key_use: kry_key_use,
) -> bool {
    // SAFETY: the caller gives readable bytes of the stated lengths at `jwks` and `kid`, a writable report, and
    // `prepared_len` writable bytes that no other thread is using. What is written overlaps nothing else.
    unsafe {
        let key = || {
            let key_use = match key_use {
                KRY_KEY_USE_RECEIPTS => KeyUse::Receipts,
                KRY_KEY_USE_WEBHOOKS => KeyUse::Webhooks,
                _ => return Err(Reason::BadArgument.in_field("key_use")),
            };
            key_set(jwks, jwks_len)?.key(arguments::text(kid, kid_len, "kid")?, key_use)
        };
        arguments::attempt(report, ptr::null_mut(), || prepared::write(prepared, prepared_len, key()))
    }
}
