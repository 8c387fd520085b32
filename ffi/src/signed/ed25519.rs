//! Ed25519 keys, for PDRs and wallet messages.

use super::{arguments, prepared};
use crate::call;
use crate::report::kry_report;
use core::ffi::c_void;
use core::ptr;
use kryverify::Failure;
use kryverify::signature::Ed25519Key;

pub(super) unsafe fn plain(key: *const u8) -> Result<Ed25519Key, Failure> {
    // SAFETY: passed on to the caller.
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
    // SAFETY: the header's rules.
    unsafe {
        arguments::attempt(report, key.cast(), || {
            let bytes = Ed25519Key::decode(call::input(text, text_len)?)?;
            Ed25519Key::from_bytes(&bytes).map(|_| bytes)
        })
    }
}

/// The bytes that a prepared Ed25519 key takes with windows of this size, which is clamped to 4 to 12.
/// Each bit nearly doubles the memory: 4 takes 160 KiB, 8 takes 1.3 MiB, and 10, a good choice, 4.1 MiB.
#[unsafe(no_mangle)]
pub extern "C" fn kry_ed25519_prepared_size(window_bits: u32) -> usize {
    prepared::size::<Ed25519Key>(window_bits)
}

/// Fills `prepared` with the largest tables of `key` that fit, for the `_prepared` and `_batch` calls of PDRs
/// and wallet messages. Returns false, with the cause in `report`, for a bad key or too little memory.
///
/// The memory is aligned as a workspace is. Afterwards it is only read, so threads can share it, and it may be
/// copied or moved. Whoever can change it can forge: never load it from a file or from another program.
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
    // SAFETY: the header's rules.
    unsafe {
        arguments::attempt(report, ptr::null_mut(), || prepared::write(prepared, prepared_len, plain(key)))
    }
}
