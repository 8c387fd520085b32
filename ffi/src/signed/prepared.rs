//! A prepared key as it lies in the caller's memory: a head, then the tables. It holds no pointer.

use crate::call;
use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::slice;
use kryverify::signature::{Key, Prepared, Slot};
use kryverify::{Failure, Reason};

#[repr(C)]
struct Head<K> {
    /// [`Self::MARK`], once the key and the slots are complete.
    mark: u64,
    /// How many slots follow.
    slots: u64,
    key: MaybeUninit<K>,
}

impl<K: Key> Head<K> {
    /// An unlikely word that differs between the curves.
    const MARK: u64 = 0x6B72_794B_6579_0000 + size_of::<Slot<K>>() as u64;

    /// How many slots fit behind the head in `len` bytes.
    fn slots_that_fit(len: usize) -> usize {
        const { assert!(align_of::<Self>() <= align_of::<u64>() && align_of::<Slot<K>>() <= align_of::<Self>()) };
        len.saturating_sub(size_of::<Self>()) / size_of::<Slot<K>>()
    }
}

/// The bytes that a head and tables of this window size take.
pub fn size<K: Key>(window_bits: u32) -> usize {
    size_of::<Head<K>>() + Slot::<K>::needed(window_bits as usize) * size_of::<Slot<K>>()
}

/// Fills the memory. If that fails, what it held before no longer counts as a key.
///
/// # Safety
/// `memory` is NULL, or points to `len` writable bytes that nothing else uses during the call.
pub unsafe fn write<K: Key>(memory: *mut c_void, len: usize, key: Result<K, Failure>) -> Result<(), Failure> {
    // SAFETY: the caller lends us `len` writable bytes, and `workspace` refuses NULL and misalignment.
    let memory = unsafe { call::workspace(memory, len) }?.zeroed(size::<K>(u32::MAX));
    let len = memory.len();
    if len < size::<K>(0) {
        return Err(Failure::needs_workspace(size::<K>(0)));
    }
    let (key, head, room) = (key?, memory.as_mut_ptr().cast::<Head<K>>(), Head::<K>::slots_that_fit(len));
    // SAFETY: the memory is aligned for a `u64`, and so for the head and the `room` slots that fit behind it. It
    // was zeroed above, and any bytes are a valid slot, which is made of integers.
    unsafe {
        Prepared::new(key, slice::from_raw_parts_mut(head.add(1).cast::<Slot<K>>(), room))?;
        head.write(Head { mark: Head::<K>::MARK, slots: room as u64, key: MaybeUninit::new(key) });
    }
    Ok(())
}

/// The key that [`write`] left in this memory.
///
/// # Safety
/// `memory` is NULL, or points to `len` readable bytes that do not change during `'a`. If they start with the
/// mark, they are what `write` left there or a copy of it.
pub unsafe fn open<'a, K: Key>(
    memory: *const c_void,
    len: usize,
) -> Result<Prepared<K, &'a [Slot<K>]>, Failure> {
    call::usable(memory.cast::<u64>())?;
    let (head, room) = (memory.cast::<Head<K>>(), Head::<K>::slots_that_fit(len));
    // SAFETY: the pointer is aligned and not NULL. The head is read only if it and a slot fit in `len`, and the
    // slots only if they all do. `write` stores the mark together with the key, so a marked key is initialised.
    unsafe {
        if room == 0 || (*head).mark != Head::<K>::MARK || (*head).slots > room as u64 {
            return Err(Reason::NotPrepared.into());
        }
        let slots = slice::from_raw_parts(head.add(1).cast(), (*head).slots as usize);
        Prepared::hazmat_trust_slots((*head).key.assume_init(), slots)
    }
}
