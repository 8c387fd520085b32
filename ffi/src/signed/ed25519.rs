//! Ed25519 keys, for PDRs and wallet messages.

use super::{arguments, prepared};
use crate::call;
use crate::report::kry_report;
use core::ffi::c_void;
use core::ptr;
use kryverify::Failure;
use kryverify::signature::Ed25519Key;

/// # Safety
/// `key` is NULL, or points to 32 readable bytes.
pub(super) unsafe fn plain(key: *const u8) -> Result<Ed25519Key, Failure> {
    // SAFETY: the caller's 32 bytes are readable, and `array` refuses NULL.
    Ed25519Key::from_bytes(unsafe { arguments::array(key) }?)
}

/// Decodes an Ed25519 key from hex, with or without `0x`, or from base58, with or without `ed25519:`. Returns
/// false, with the cause in `report`, for other text and for a key that is off the curve or of small order.
///
/// cbindgen:ptrs-as-arrays=[[key;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_ed25519_decode_key(
    report: *mut kry_report,
    key: *mut u8,
    text: *const u8,
    text_len: usize,
) -> bool {
    // SAFETY: the caller gives `text_len` readable bytes, a writable report, and 32 writable bytes at `key`
    // unless it is NULL. None of them overlap.
    unsafe {
        arguments::attempt(report, key.cast(), || {
            let bytes = Ed25519Key::decode(call::input(text, text_len)?)?;
            Ed25519Key::from_bytes(&bytes).map(|_| bytes)
        })
    }
}

/// The bytes of a prepared Ed25519 key, for `window_bits` from 4 (160 KiB) to 12. Servers do well with 10 (4.1 MiB).
#[unsafe(no_mangle)]
pub extern "C" fn kry_ed25519_prepared_size(window_bits: u32) -> usize {
    prepared::size::<Ed25519Key>(window_bits)
}

/// Fills `prepared`, aligned like a workspace, with the largest tables of `key` that fit. Returns false, with the
/// cause in `report`, for a bad key or too little memory. Threads may then share the memory, and you may copy it.
/// Whoever can change it can forge signatures: never load it from a file or take it from another program.
///
/// cbindgen:ptrs-as-arrays=[[key;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_ed25519_prepare(
    prepared: *mut c_void,
    prepared_len: usize,
    report: *mut kry_report,
    key: *const u8,
) -> bool {
    // SAFETY: the caller gives 32 readable bytes at `key`, a writable report, and `prepared_len` writable bytes
    // that no other thread is using. None of them overlap.
    unsafe {
        arguments::attempt(report, ptr::null_mut(), || prepared::write(prepared, prepared_len, plain(key)))
    }
}
