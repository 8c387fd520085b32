//! The kinds of argument and result that only signed records have.

use crate::call;
use crate::report::{KRY_VALID, kry_report};
use kryverify::{Failure, Reason};

/// A struct that must be given.
///
/// # Safety
///
/// `pointer` is NULL or leads to an initialised `T`, which nothing changes during `'a`.
pub unsafe fn required<'a, T>(pointer: *const T) -> Result<&'a T, Reason> {
    // SAFETY: `call::optional` asks for the same.
    unsafe { call::optional(pointer) }?.ok_or(Reason::NullPointer)
}

/// A key, a hash or a signature.
///
/// # Safety
///
/// `pointer` is NULL or leads to `N` initialised bytes, which nothing changes during `'a`.
pub unsafe fn array<'a, const N: usize>(pointer: *const u8) -> Result<&'a [u8; N], Reason> {
    // SAFETY: those bytes are a `[u8; N]`, which needs no alignment.
    unsafe { required(pointer.cast()) }
}

/// An input that must be UTF-8.
///
/// # Safety
///
/// `pointer` is NULL or leads to `len` initialised bytes, which nothing changes during `'a`.
pub unsafe fn text<'a>(pointer: *const u8, len: usize, name: &'static str) -> Result<&'a str, Failure> {
    // SAFETY: `call::input` asks for the same.
    str::from_utf8(unsafe { call::input(pointer, len) }?).map_err(|_| Reason::BadArgument.in_field(name))
}

/// Text that may be left out, as NULL with length 0.
///
/// # Safety
///
/// As for [`text`].
pub unsafe fn optional_text<'a>(
    pointer: *const u8,
    len: usize,
    name: &'static str,
) -> Result<Option<&'a str>, Failure> {
    // SAFETY: the arguments are passed on unchanged, under the same conditions.
    if pointer.is_null() && len == 0 { Ok(None) } else { unsafe { text(pointer, len, name) }.map(Some) }
}

/// Byte strings that lie end to end in one buffer. Unlike an array of pointers, cgo can pass that.
///
/// # Safety
///
/// `buffer` is readable for `buffer_len` bytes and `lengths` for `count` entries, or they are NULL, during `'a`.
pub unsafe fn pieces<'a>(
    buffer: *const u8,
    buffer_len: usize,
    lengths: *const u32,
    count: usize,
) -> Result<impl Iterator<Item = &'a [u8]>, Reason> {
    // SAFETY: each is read for just that length.
    let (mut rest, lengths) = unsafe { (call::input(buffer, buffer_len)?, call::input(lengths, count)?) };
    if lengths.iter().try_fold(buffer_len, |left, &len| left.checked_sub(len as usize)) != Some(0) {
        return Err(Reason::BadArgument);
    }
    Ok(lengths.iter().map(move |&len| rest.split_off(..len as usize).unwrap_or_default()))
}

/// As [`call::conclude`] for a call that verifies nothing: on success the report still says "not verified".
///
/// # Safety
///
/// `report` and `out` are each NULL or writable, and overlap neither each other nor anything that `run` uses.
#[inline]
pub unsafe fn attempt<T>(
    report: *mut kry_report,
    out: *mut T,
    run: impl FnOnce() -> Result<T, Failure>,
) -> bool {
    // SAFETY: `call::conclude` asks for the same, and succeeds only if `report` is aligned and not NULL.
    unsafe {
        let succeeded = call::conclude(report, out, run) == KRY_VALID;
        if succeeded {
            report.write_bytes(0, 1);
        }
        succeeded
    }
}

/// As [`attempt`] for a call that writes text, of at most `most` bytes. If it fails, all of `text` is zeroed.
///
/// # Safety
///
/// As for [`attempt`], and `text` is NULL or leads to `text_len` writable bytes that `run` reaches in no other way.
pub unsafe fn attempt_text<T>(
    (text, text_len): (*mut u8, usize),
    most: usize,
    report: *mut kry_report,
    out: *mut T,
    run: impl FnOnce(&mut [u8]) -> Result<T, Failure>,
) -> bool {
    // SAFETY: `text` is writable for `text_len` bytes, and the first slice over it is gone before the second is made.
    unsafe {
        let succeeded = attempt(report, out, || run(call::output(text, text_len.min(most))?));
        if !succeeded {
            _ = call::output(text, text_len);
        }
        succeeded
    }
}
