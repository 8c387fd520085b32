//! The kinds of argument and result that only signed records have.

use crate::call;
use crate::report::{KRY_VALID, kry_report};
use kryverify::{Failure, Reason};

/// A struct that must be given.
pub unsafe fn required<'a, T>(pointer: *const T) -> Result<&'a T, Reason> {
    // SAFETY: passed on to the caller.
    unsafe { call::optional(pointer) }?.ok_or(Reason::NullPointer)
}

/// A key, a hash or a signature.
pub unsafe fn array<'a, const N: usize>(pointer: *const u8) -> Result<&'a [u8; N], Reason> {
    // SAFETY: passed on to the caller.
    unsafe { required(pointer.cast()) }
}

/// An input that must be UTF-8.
pub unsafe fn text<'a>(pointer: *const u8, len: usize, name: &'static str) -> Result<&'a str, Failure> {
    // SAFETY: passed on to the caller.
    str::from_utf8(unsafe { call::input(pointer, len) }?).map_err(|_| Reason::BadArgument.in_field(name))
}

/// Byte strings that lie end to end in one buffer. Unlike an array of pointers, cgo can pass that.
pub unsafe fn pieces<'a>(
    buffer: *const u8,
    buffer_len: usize,
    lengths: *const u32,
    count: usize,
) -> Result<impl Iterator<Item = &'a [u8]>, Reason> {
    // SAFETY: passed on to the caller.
    let (mut rest, lengths) = unsafe { (call::input(buffer, buffer_len)?, call::input(lengths, count)?) };
    if lengths.iter().try_fold(buffer_len, |left, &len| left.checked_sub(len as usize)) != Some(0) {
        return Err(Reason::BadArgument);
    }
    Ok(lengths.iter().map(move |&len| rest.split_off(..len as usize).unwrap_or_default()))
}

/// As [`call::conclude`] for a call that verifies nothing: on success the report still says "not verified".
#[inline]
pub unsafe fn attempt<T>(
    report: *mut kry_report,
    out: *mut T,
    run: impl FnOnce() -> Result<T, Failure>,
) -> bool {
    // SAFETY: passed on to the caller. Success shows that `report` is usable.
    unsafe {
        let succeeded = call::conclude(report, out, run) == KRY_VALID;
        if succeeded {
            report.write_bytes(0, 1);
        }
        succeeded
    }
}
