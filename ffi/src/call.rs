//! The header's calling rules: how pointers become references, and how a result becomes a report.

#![cfg_attr(not(feature = "default"), allow(dead_code, reason = "no one format needs every rule"))]

use crate::report::{KRY_VALID, kry_report, kry_result};
use crate::workspace::Workspace;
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
///
/// # Safety
///
/// `pointer` is NULL or leads to `len` initialised items, which nothing changes during `'a`.
pub(crate) unsafe fn input<'a, T>(pointer: *const T, len: usize) -> Result<&'a [T], Reason> {
    if len == 0 {
        return Ok(&[]);
    }
    usable_array(pointer, len)?;
    // SAFETY: the pointer is aligned, the size fits, and the caller vouches for the `len` items.
    Ok(unsafe { slice::from_raw_parts(pointer, len) })
}

/// An input that may be left out, as NULL with length 0.
///
/// # Safety
///
/// As for [`input`].
pub(crate) unsafe fn optional_input<'a, T>(pointer: *const T, len: usize) -> Result<Option<&'a [T]>, Reason> {
    // SAFETY: `pointer` is NULL or leads to `len` initialised items that stay as they are.
    if pointer.is_null() && len == 0 { Ok(None) } else { unsafe { input(pointer, len) }.map(Some) }
}

/// A struct or fixed array that may be left out, as NULL.
///
/// # Safety
///
/// `pointer` is NULL or leads to an initialised `T`, which nothing changes during `'a`.
pub(crate) unsafe fn optional<'a, T>(pointer: *const T) -> Result<Option<&'a T>, Reason> {
    // SAFETY: the length is 1 only for a pointer that is not NULL, and that leads to one `T`.
    unsafe { optional_input(pointer, usize::from(!pointer.is_null())) }
        .map(|items| items.and_then(<[T]>::first))
}

/// An output of `len` items, zeroed. NULL with length 0 is empty.
///
/// # Safety
///
/// `pointer` is NULL or leads to `len` writable items, which nothing else uses during `'a`. Zeros are a valid `T`.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T, len: usize) -> Result<&'a mut [T], Reason> {
    if len == 0 {
        return Ok(&mut []);
    }
    usable_array(pointer, len)?;
    // SAFETY: the pointer is aligned, the size fits, and the items are zeroed before a reference to them exists.
    Ok(unsafe {
        pointer.write_bytes(0, len);
        slice::from_raw_parts_mut(pointer, len)
    })
}

/// The caller's workspace, initialised or not.
///
/// # Safety
///
/// `pointer` is NULL or leads to `len` writable bytes, which nothing else uses during `'a`.
pub(crate) unsafe fn workspace<'a>(pointer: *mut c_void, len: usize) -> Result<Workspace<'a>, Reason> {
    if len == 0 {
        return Ok(Workspace::new(&mut []));
    }
    usable(pointer.cast::<u64>())?;
    usable_array(pointer.cast::<u8>(), len)?;
    // SAFETY: the size fits, the bytes are this call's alone, and `MaybeUninit` asks nothing of their values.
    Ok(Workspace::new(unsafe { slice::from_raw_parts_mut(pointer.cast(), len) }))
}

/// Runs `verify` and reports on it. `report` and `out` are zeroed first, so that no early return can leave an
/// older success behind. `out` may be NULL, and is written only on success.
///
/// # Safety
///
/// `report` and `out` are each NULL or writable, and overlap neither each other nor anything that `verify` uses. Zeros
/// are a valid `T`.
#[inline]
pub(crate) unsafe fn conclude<T>(
    report: *mut kry_report,
    out: *mut T,
    verify: impl FnOnce() -> Result<T, Failure>,
) -> kry_result {
    // SAFETY: the conditions are the same.
    let Some((report, out)) = (unsafe { zeroed_outputs(report, out) }) else { return 0 };
    match verify() {
        Ok(verified) => {
            if let Some(out) = out {
                *out = verified;
            }
            accept(report)
        }
        Err(failure) => refuse(report, &failure),
    }
}

/// As [`conclude`], for an output that is too large to pass through a firmware's stack. `verify` is given it zeroed,
/// and must write it only once nothing can fail.
///
/// # Safety
///
/// As for [`conclude`].
#[inline]
pub(crate) unsafe fn conclude_in_place<T>(
    report: *mut kry_report,
    out: *mut T,
    verify: impl FnOnce(Option<&mut T>) -> Result<(), Failure>,
) -> kry_result {
    // SAFETY: the conditions are the same.
    let Some((report, out)) = (unsafe { zeroed_outputs(report, out) }) else { return 0 };
    match &verify(out) {
        Ok(()) => accept(report),
        Err(failure) => refuse(report, failure),
    }
}

/// Zeroes both outputs. `None` if the call cannot go on, and then the report, if there is one, says why.
///
/// # Safety
///
/// Each pointer is NULL or writable, and nothing else uses its memory during `'a`. Zeros are a valid `T`.
#[inline(always)]
unsafe fn zeroed_outputs<'a, T>(
    report: *mut kry_report,
    out: *mut T,
) -> Option<(&'a mut kry_report, Option<&'a mut T>)> {
    // SAFETY: `zeroed` asks for no more, and zeros are a valid report too.
    match unsafe { (zeroed(report), zeroed(out)) } {
        (Err(_), _) => None,
        (Ok(report), Ok(out)) => Some((report, Some(out))),
        (Ok(report), Err(Reason::NullPointer)) => Some((report, None)),
        (Ok(report), Err(reason)) => {
            report.set_reason(reason);
            None
        }
    }
}

/// # Safety
///
/// As for [`zeroed_outputs`].
#[inline(always)]
unsafe fn zeroed<'a, T>(pointer: *mut T) -> Result<&'a mut T, Reason> {
    usable(pointer)?;
    // SAFETY: the pointer is aligned and not NULL, so it is writable, and it is zeroed before the reference exists.
    Ok(unsafe {
        pointer.write_bytes(0, 1);
        &mut *pointer
    })
}

#[inline(always)]
fn accept(report: &mut kry_report) -> kry_result {
    report.set_reason(Reason::Verified);
    KRY_VALID
}

#[inline(always)]
fn refuse(report: &mut kry_report, failure: &Failure) -> kry_result {
    report.set_failure(failure);
    0
}

/// A stream's state as it lies in the caller's opaque block. Any bytes are a slot, initialised or not.
#[repr(C)]
pub(crate) struct Slot<T> {
    /// [`Self::LIVE`], or the number of the reason why the stream cannot go on.
    status: MaybeUninit<u64>,
    stream: MaybeUninit<T>,
}

impl<T> Slot<T> {
    /// An unlikely word that differs between the kinds of stream.
    const LIVE: u64 = 0x6B72_7953_7472_0000 + size_of::<T>() as u64;

    /// # Safety
    ///
    /// `block` is NULL or writable, and nothing else uses it during `'a`.
    unsafe fn at<'a, Block>(block: *mut Block) -> Result<&'a mut Self, Reason> {
        const { assert!(size_of::<Self>() <= size_of::<Block>() && align_of::<Self>() <= align_of::<Block>()) };
        usable(block)?;
        // SAFETY: a slot fits in the block and is aligned there, and neither of its fields needs a value.
        Ok(unsafe { &mut *block.cast() })
    }

    /// Starts a stream, or records why it could not start.
    ///
    /// # Safety
    ///
    /// `block` is NULL or writable, and overlaps nothing that `start` uses.
    #[inline]
    pub(crate) unsafe fn init<Block>(block: *mut Block, start: impl FnOnce() -> Result<T, Reason>) {
        // SAFETY: the block is writable, and this call alone uses it.
        let Ok(slot) = (unsafe { Self::at(block) }) else { return };
        slot.status.write(match start() {
            Ok(stream) => {
                slot.stream.write(stream);
                Self::LIVE
            }
            Err(reason) => reason.code().into(),
        });
    }

    /// Runs `step` on a live stream. A bad argument ends the stream, and is its verdict from then on.
    ///
    /// # Safety
    ///
    /// `block` is NULL, or is writable and holds zeros or what [`Self::init`] and later calls left in a block. It
    /// overlaps nothing that `step` uses.
    #[inline]
    pub(crate) unsafe fn with<Block, R>(
        block: *mut Block,
        step: impl FnOnce(&mut T) -> Result<R, Reason>,
    ) -> Result<R, Reason> {
        // SAFETY: the block is writable, and this call alone uses it.
        let slot = unsafe { Self::at(block) }?;
        // SAFETY: zeroing the block sets the status, and so does `init`, whether the stream starts or not.
        let status = unsafe { slot.status.assume_init_mut() };
        if *status != Self::LIVE {
            let recorded = [Reason::NullPointer, Reason::Misaligned, Reason::BadArgument];
            return Err(recorded
                .into_iter()
                .find(|reason| *status == reason.code().into())
                .unwrap_or(Reason::BadState));
        }
        // SAFETY: only `init` writes this status, after it has written the stream.
        step(unsafe { slot.stream.assume_init_mut() }).inspect_err(|reason| *status = reason.code().into())
    }

    /// Ends a stream.
    ///
    /// # Safety
    ///
    /// `block` is NULL or writable.
    pub(crate) unsafe fn close<Block>(block: *mut Block) {
        // SAFETY: the block is writable, and no reference to it is left from an earlier call.
        if let Ok(slot) = unsafe { Self::at(block) } {
            slot.status.write(0);
        }
    }
}
