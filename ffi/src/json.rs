//! JSON: the scanner, the canonical form and the number primitives.

use crate::call::{self, Slot};
use crate::report::{kry_report, kry_result};
use core::ffi::{c_char, c_void};
use core::ptr;
use kryverify::json::{self, Scanner};

/// The state of a JSON syntax check. It may be copied or moved between calls.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_json_scanner {
    /// Private.
    pub opaque: [u64; 12],
}

/// Starts a check of JSON that arrives in pieces: RFC 8259 over UTF-8, at most 64 deep, with an optional
/// byte-order mark. Numbers are not converted, so their range is not checked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_json_init(scanner: *mut kry_json_scanner) {
    // SAFETY: `scanner` is NULL or writable, and no other call is using it.
    unsafe { Slot::init(scanner, || Ok(Scanner::new())) }
}

/// Reads the next piece, cut at any byte. Returns false once more input cannot change the verdict.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_json_update(
    scanner: *mut kry_json_scanner,
    chunk: *const u8,
    chunk_len: usize,
) -> bool {
    // SAFETY: `scanner` is NULL, zeroed, or as `kry_json_init` and later calls left it. `chunk` has `chunk_len`
    // readable bytes outside it.
    unsafe {
        Slot::with(scanner, |scanner: &mut Scanner| {
            Ok(scanner.update(call::input(chunk, chunk_len)?).is_ok())
        }) == Ok(true)
    }
}

/// Ends the check. Returns `KRY_VALID` if the pieces were exactly one JSON value.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_json_final(
    scanner: *mut kry_json_scanner,
    report: *mut kry_report,
) -> kry_result {
    // SAFETY: `scanner` is NULL, zeroed, or as `kry_json_init` and later calls left it. `report` is NULL or
    // writable, and lies outside it.
    unsafe {
        let result = call::conclude(report, ptr::null_mut(), || {
            Slot::with(scanner, |scanner: &mut Scanner| Ok(scanner.finish()))?
        });
        Slot::<Scanner>::close(scanner);
        result
    }
}

/// A workspace size that is enough for `kry_canonicalize` and `kry_commit` on any input of this length.
/// Most documents need no more than twice their length and a few hundred bytes.
#[unsafe(no_mangle)]
pub extern "C" fn kry_canonical_workspace_size(json_len: usize) -> usize {
    json::canonical_workspace_size(json_len)
}

fn usual_workspace(json: &[u8]) -> usize {
    json.len().saturating_mul(2).saturating_add(256)
}

/// Writes the canonical form of `json` at the start of `work`, with no NUL, and its length to `canonical_len`.
/// These are the bytes of Python's `json.dumps(value, sort_keys=True, separators=(",", ":"))`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_canonicalize(
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    canonical_len: *mut usize,
    json: *const u8,
    json_len: usize,
) -> kry_result {
    // SAFETY: `json` has `json_len` readable bytes and `work` has `work_len` writable ones. Each output is NULL or
    // writable, and nothing that is written overlaps another argument.
    unsafe {
        call::conclude(report, canonical_len, || {
            let (json, work) = (call::input(json, json_len)?, call::workspace(work, work_len)?);
            work.grow_for(usual_workspace(json), |workspace| {
                json::canonicalize(json, workspace).map(<[u8]>::len)
            })
        })
    }
}

/// KRY's `commit(v)`: writes the SHA-256 of the canonical form of `json` to `digest`.
///
/// cbindgen:ptrs-as-arrays=[[digest;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_commit(
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    digest: *mut u8,
    json: *const u8,
    json_len: usize,
) -> kry_result {
    // SAFETY: `json` has `json_len` readable bytes, `work` has `work_len` writable ones, and `digest` is NULL or has
    // 32. `report` is NULL or writable, and nothing that is written overlaps another argument.
    unsafe {
        call::conclude(report, digest.cast(), || {
            let (json, work) = (call::input(json, json_len)?, call::workspace(work, work_len)?);
            work.grow_for(usual_workspace(json), |workspace| json::commit(json, workspace))
        })
    }
}

/// KRY's `canon_f64`: writes the 16 hex digits of a double's big-endian bytes, and a NUL. For NaN and the
/// infinities it writes "" and returns false: a savings preimage has "nonfinite" there, and an action
/// preimage "ffffffffffffffff".
///
/// cbindgen:ptrs-as-arrays=[[text;17]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_canon_f64(text: *mut c_char, value: f64) -> bool {
    if text.is_null() {
        return false;
    }
    let digits = json::canon_f64(value);
    // SAFETY: `text` is not NULL, so it has 17 writable bytes, which need no alignment.
    unsafe {
        text.cast::<[u8; 16]>().write(digits.unwrap_or_default());
        text.add(16).write(0);
    }
    digits.is_some()
}

/// Python's `round(value, places)`: the double's exact value, rounded half to even. More than 22 places give NaN.
#[unsafe(no_mangle)]
pub extern "C" fn kry_round(value: f64, places: u32) -> f64 {
    json::round(value, places)
}
