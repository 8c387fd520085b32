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

pub(super) unsafe fn key_set<'a>(jwks: *const u8, jwks_len: usize) -> Result<Jwks<'a>, Failure> {
    // SAFETY: passed on to the caller.
    Jwks::parse(unsafe { call::input(jwks, jwks_len) }?)
}

/// The bytes that a prepared P-256 key takes with windows of this size, which is clamped to 4 to 12.
/// Each bit nearly doubles the memory: 4 takes 65 KiB, 8 takes 528 KiB, and 11, a good choice, 3 MiB.
#[unsafe(no_mangle)]
pub extern "C" fn kry_es256_prepared_size(window_bits: u32) -> usize {
    prepared::size::<Es256Key>(window_bits)
}

/// Fills `prepared` with the largest tables that fit of the key in `jwks` with this `kid` and use, for the
/// `_prepared` and `_batch` calls of receipts and webhooks. Returns false, with the cause in `report`, if there
/// is no such key or too little memory. The rules of `kry_ed25519_prepare` apply to the memory.
///
/// The tables only save time. The JWKS that a verify call is given still decides which keys count.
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
    // SAFETY: the header's rules.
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
