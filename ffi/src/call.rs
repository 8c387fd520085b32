//! The header's calling rules: how pointers become references, and how a result becomes a report.

#![cfg_attr(not(feature = "default"), allow(dead_code, reason = "no one format needs every rule"))]

use crate::report::{KRY_VALID, kry_report, kry_result};
use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::slice;
use kryverify::{Failure, Reason};

/// Refuses a pointer that no reference can be made from.
pub(crate) fn usable<T>(pointer: *const T) -> Result<(), Reason> {
    match pointer {
        _ if pointer.is_null() => Err(Reason::NullPointer),
        _ if !pointer.is_aligned() => Err(Reason::Misaligned),
        _ => Ok(()),
    }
}

fn usable_array<T>(pointer: *const T, len: usize) -> Result<(), Reason> {
    usable(pointer)?;
    if len > isize::MAX as usize / size_of::<T>() { Err(Reason::BadArgument) } else { Ok(()) }
}

/// An input of `len` items. NULL with length 0 is empty.
pub(crate) unsafe fn input<'a, T>(pointer: *const T, len: usize) -> Result<&'a [T], Reason> {
    if len == 0 {
        return Ok(&[]);
    }
    usable_array(pointer, len)?;
    // SAFETY: the header requires `len` readable items at `pointer` for the length of the call.
    Ok(unsafe { slice::from_raw_parts(pointer, len) })
}

/// An input that may be left out, as NULL with length 0.
pub(crate) unsafe fn optional_input<'a, T>(pointer: *const T, len: usize) -> Result<Option<&'a [T]>, Reason> {
    // SAFETY: as for `input`.
    if pointer.is_null() && len == 0 { Ok(None) } else { unsafe { input(pointer, len) }.map(Some) }
}

/// A struct or fixed array that may be left out, as NULL.
pub(crate) unsafe fn optional<'a, T>(pointer: *const T) -> Result<Option<&'a T>, Reason> {
    // SAFETY: the header requires a readable `T` at a pointer that is not NULL.
    unsafe { optional_input(pointer, usize::from(!pointer.is_null())) }
        .map(|items| items.and_then(<[T]>::first))
}

/// An output of `len` items, zeroed. NULL with length 0 is empty. All zeros must be a valid `T`.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T, len: usize) -> Result<&'a mut [T], Reason> {
    if len == 0 {
        return Ok(&mut []);
    }
    usable_array(pointer, len)?;
    // SAFETY: the header requires `len` writable items that overlap no other argument.
    Ok(unsafe {
        pointer.write_bytes(0, len);
        slice::from_raw_parts_mut(pointer, len)
    })
}

/// The caller's workspace.
pub(crate) unsafe fn workspace<'a>(pointer: *mut c_void, len: usize) -> Result<&'a mut [u8], Reason> {
    if len == 0 {
        return Ok(&mut []);
    }
    usable(pointer.cast::<u64>())?;
    usable_array(pointer.cast::<u8>(), len)?;
    // SAFETY: the header requires `len` writable bytes that overlap no other argument.
    Ok(unsafe { slice::from_raw_parts_mut(pointer.cast(), len) })
}

/// Runs `verify` and reports on it. `report` and `out` are zeroed first, so that no early return can leave an
/// older success behind. `out` may be NULL, and is written only on success.
#[inline]
pub(crate) unsafe fn conclude<T>(
    report: *mut kry_report,
    out: *mut T,
    verify: impl FnOnce() -> Result<T, Failure>,
) -> kry_result {
    let has_out = usable(out).is_ok();
    if has_out {
        // SAFETY: the header requires a writable `T` at a pointer that is not NULL.
        unsafe { out.write_bytes(0, 1) };
    }
    if usable(report).is_err() {
        return 0;
    }
    // SAFETY: the same holds for the report, and zeros are a valid one.
    let report = unsafe {
        report.write_bytes(0, 1);
        &mut *report
    };
    match if has_out || out.is_null() { verify() } else { Err(Reason::Misaligned.into()) } {
        Ok(verified) => {
            if has_out {
                // SAFETY: as above.
                unsafe { out.write(verified) };
            }
            report.set_reason(Reason::Verified);
            KRY_VALID
        }
        Err(failure) => {
            report.set_failure(&failure);
            0
        }
    }
}

/// A stream's state as it lies in the caller's opaque block.
#[repr(C)]
pub(crate) struct Slot<T> {
    /// [`Self::LIVE`], or the number of the reason why the stream cannot go on.
    status: u64,
    stream: MaybeUninit<T>,
}

impl<T> Slot<T> {
    /// An unlikely word that differs between the kinds of stream.
    const LIVE: u64 = 0x6B72_7953_7472_0000 + size_of::<T>() as u64;

    unsafe fn at<'a, Block>(block: *mut Block) -> Result<&'a mut Self, Reason> {
        const { assert!(size_of::<Self>() <= size_of::<Block>() && align_of::<Self>() <= align_of::<Block>()) };
        usable(block)?;
        // SAFETY: the header requires a writable block, and any bytes are a valid slot.
        Ok(unsafe { &mut *block.cast() })
    }

    /// Starts a stream, or records why it could not start.
    #[inline]
    pub(crate) unsafe fn init<Block>(block: *mut Block, start: impl FnOnce() -> Result<T, Reason>) {
        // SAFETY: passed on to the caller.
        let Ok(slot) = (unsafe { Self::at(block) }) else { return };
        slot.status = match start() {
            Ok(stream) => {
                slot.stream.write(stream);
                Self::LIVE
            }
            Err(reason) => reason.code().into(),
        };
    }

    /// Runs `step` on a live stream. A bad argument ends the stream, and is its verdict from then on.
    #[inline]
    pub(crate) unsafe fn with<Block, R>(
        block: *mut Block,
        step: impl FnOnce(&mut T) -> Result<R, Reason>,
    ) -> Result<R, Reason> {
        // SAFETY: passed on to the caller.
        let slot = unsafe { Self::at(block) }?;
        if slot.status != Self::LIVE {
            let recorded = [Reason::NullPointer, Reason::Misaligned, Reason::BadArgument];
            return Err(recorded
                .into_iter()
                .find(|reason| slot.status == reason.code().into())
                .unwrap_or(Reason::BadState));
        }
        // SAFETY: only `init` writes this status, after the stream.
        step(unsafe { slot.stream.assume_init_mut() })
            .inspect_err(|reason| slot.status = reason.code().into())
    }

    /// Ends a stream.
    pub(crate) unsafe fn close<Block>(block: *mut Block) {
        // SAFETY: passed on to the caller.
        if let Ok(slot) = unsafe { Self::at(block) } {
            slot.status = 0;
        }
    }
}
