//! Key sets, whose keys prepare themselves. Bare-metal archives leave them out.

use super::arguments;
use crate::call;
use crate::report::kry_report;
use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::{ptr, slice};
use kryverify::signature::{Cacheable, KEY_CACHE_BUDGET, Key, KeyCache, Slot, TableMemory};
use kryverify::{Failure, Reason};

/// The most that a key cache uses. With less, down to `KRY_KEY_CACHE_MIN_SIZE`, fewer keys get tables, or smaller ones.
///
/// A cache holds the tables that keys earn by valid signatures. It never decides a verdict: each call also takes the
/// trusted keys, so to rotate them, pass others. Unlike any other state, **threads may share a cache with no lock, and it
/// must not be moved or copied**. Only the part that holds tables is ever touched. Guard it as you guard the keys.
pub const KRY_KEY_CACHE_SIZE: usize = 33_554_432;
/// The least that a key cache needs, which leaves no room for a table.
pub const KRY_KEY_CACHE_MIN_SIZE: usize = 32_768;

const _: () = assert!(KRY_KEY_CACHE_SIZE == KEY_CACHE_BUDGET);

/// The part of the caller's memory that is set aside for one table.
pub(super) struct Region<'a, K: Key> {
    memory: &'a mut [MaybeUninit<Slot<K>>],
    /// So many slots at its start are initialised.
    len: usize,
}

impl<K: Key> AsRef<[Slot<K>]> for Region<'_, K> {
    fn as_ref(&self) -> &[Slot<K>] {
        // SAFETY: `make_room` alone sets `len`, after it has written that many slots.
        unsafe { slice::from_raw_parts(self.memory.as_ptr().cast(), self.len) }
    }
}

impl<K: Key> TableMemory<K> for Region<'_, K> {
    fn can_hold(&self, len: usize) -> bool {
        len <= self.memory.len()
    }

    fn make_room(&mut self, len: usize) -> Option<&mut [Slot<K>]> {
        let room = self.memory.get_mut(..len)?;
        room.fill(MaybeUninit::new(Slot::default()));
        self.len = len;
        // SAFETY: these slots were written just now.
        Some(unsafe { slice::from_raw_parts_mut(room.as_mut_ptr().cast(), len) })
    }
}

pub(super) type Cache<'a, K> = KeyCache<K, Region<'a, K>>;

/// The start of a cache's memory. The regions lie behind it.
#[repr(C)]
struct Head<'a, K: Key> {
    /// Made of this head's own address, so that a cache which was moved, or is for another curve, is refused.
    mark: u64,
    cache: Cache<'a, K>,
}

fn mark_at<K: Key>(memory: *const c_void) -> u64 {
    (0x6B72_7943_6163_0000 + size_of::<Slot<K>>() as u64) ^ (memory.addr() as u64) << 16
}

/// # Safety
/// `memory` is NULL, or points to `len` writable bytes that stay the cache's for as long as it is used.
unsafe fn init_cache<K: Key + Cacheable>(memory: *mut c_void, len: usize) -> Result<(), Failure> {
    const {
        assert!(size_of::<Head<K>>() <= KRY_KEY_CACHE_MIN_SIZE && align_of::<Head<K>>() <= align_of::<u64>());
        assert!(align_of::<Slot<K>>() <= align_of::<u64>());
    }
    call::usable(memory.cast::<u64>())?;
    let for_tables = len.min(KRY_KEY_CACHE_SIZE).checked_sub(KRY_KEY_CACHE_MIN_SIZE);
    let slots = for_tables.ok_or(Failure::needs_workspace(KRY_KEY_CACHE_SIZE))? / size_of::<Slot<K>>();
    // SAFETY: the memory is aligned, and has room for the head and, behind that, for `slots` slots that need no value.
    unsafe {
        let mut rest = slice::from_raw_parts_mut(memory.byte_add(KRY_KEY_CACHE_MIN_SIZE).cast(), slots);
        let cache =
            Cache::new(|slots| Region { memory: rest.split_off_mut(..slots).unwrap_or_default(), len: 0 });
        memory.cast::<Head<K>>().write(Head { mark: mark_at::<K>(memory), cache });
    }
    Ok(())
}

/// # Safety
/// `memory` is NULL or has eight readable bytes. If they are the mark, `init_cache` wrote them there.
pub(super) unsafe fn cache<'a, K: Key>(memory: *mut c_void) -> Result<&'a Cache<'a, K>, Reason> {
    call::usable(memory.cast::<u64>())?;
    let head = memory.cast::<Head<K>>();
    // SAFETY: the mark is written together with the cache, all of whose changes go through atomics and locks.
    unsafe {
        if (*head).mark == mark_at::<K>(memory) { Ok(&(*head).cache) } else { Err(Reason::NotPrepared) }
    }
}

/// Starts an empty cache for notaries' keys. Returns false, with the cause in `report`, if the memory is unusable.
#[cfg(feature = "pdr")]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_notary_cache_init(
    cache: *mut c_void,
    cache_len: usize,
    report: *mut kry_report,
) -> bool {
    // SAFETY: the caller lets us write `cache` and `report`, which do not overlap, and no thread is using the cache.
    unsafe {
        arguments::attempt(report, ptr::null_mut(), || {
            init_cache::<kryverify::signature::Ed25519Key>(cache, cache_len)
        })
    }
}

/// Starts an empty cache for the keys of issuers of receipts and webhooks, as `kry_notary_cache_init` does.
#[cfg(any(feature = "receipt", feature = "webhook"))]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_issuer_cache_init(
    cache: *mut c_void,
    cache_len: usize,
    report: *mut kry_report,
) -> bool {
    // SAFETY: the caller lets us write `cache` and `report`, which do not overlap, and no thread is using the cache.
    unsafe {
        arguments::attempt(report, ptr::null_mut(), || {
            init_cache::<kryverify::signature::Es256Key>(cache, cache_len)
        })
    }
}

/// The start of a notary's decoded keys, which lie behind it.
#[cfg(feature = "pdr")]
#[repr(C)]
struct NotaryHead {
    mark: u64,
    count: u64,
}

#[cfg(feature = "pdr")]
const NOTARY_MARK: u64 = 0x6B72_794E_6F74_6172;

/// The bytes that `kry_notary_keys_init` needs for so many keys.
#[cfg(feature = "pdr")]
#[unsafe(no_mangle)]
pub extern "C" fn kry_notary_keys_size(key_count: usize) -> usize {
    key_count
        .saturating_mul(size_of::<kryverify::signature::Ed25519Key>())
        .saturating_add(size_of::<NotaryHead>())
}

/// Decodes `key_count` keys of 32 bytes each into `keys`, which may then be moved, and read by any thread. Returns
/// false, with the cause in `report`, if one is unusable.
#[cfg(feature = "pdr")]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_notary_keys_init(
    keys: *mut c_void,
    keys_len: usize,
    report: *mut kry_report,
    raw_keys: *const u8,
    key_count: usize,
) -> bool {
    use kryverify::signature::Ed25519Key;
    const { assert!(align_of::<Ed25519Key>() <= align_of::<u64>()) };
    // SAFETY: the caller lets us read `raw_keys`, and write `keys` and `report`, none of which overlap. The memory is
    // aligned, and is checked to have room for the head and the keys. The mark is written last.
    unsafe {
        arguments::attempt(report, ptr::null_mut(), || {
            let size = kry_notary_keys_size(key_count);
            let memory = call::workspace(keys, keys_len)?.zeroed(size);
            let head = memory
                .get_mut(..size)
                .ok_or(Failure::needs_workspace(size))?
                .as_mut_ptr()
                .cast::<NotaryHead>();
            let raw_keys: &[[u8; 32]] = call::input(raw_keys.cast(), key_count)?;
            for (place, raw) in raw_keys.iter().enumerate() {
                head.add(1).cast::<Ed25519Key>().add(place).write(Ed25519Key::from_bytes(raw)?);
            }
            head.write(NotaryHead { mark: NOTARY_MARK, count: key_count as u64 });
            Ok(())
        })
    }
}

/// # Safety
/// `keys` is NULL or has `len` readable bytes that do not change during `'a`. If they start with the mark, they are
/// what `kry_notary_keys_init` wrote, or a copy of it.
#[cfg(feature = "pdr")]
pub(super) unsafe fn notary_keys<'a>(
    keys: *const c_void,
    len: usize,
) -> Result<&'a [kryverify::signature::Ed25519Key], Reason> {
    call::usable(keys.cast::<u64>())?;
    let head = keys.cast::<NotaryHead>();
    // SAFETY: the head is read only if it fits in `len`, and the keys only if they all do.
    unsafe {
        if len < size_of::<NotaryHead>()
            || (*head).mark != NOTARY_MARK
            || kry_notary_keys_size((*head).count as usize) > len
        {
            return Err(Reason::NotPrepared);
        }
        Ok(slice::from_raw_parts(head.add(1).cast(), (*head).count as usize))
    }
}

/// The bytes that `kry_issuer_keys_init` needs for any JWKS of this length.
#[cfg(any(feature = "receipt", feature = "webhook"))]
#[unsafe(no_mangle)]
pub extern "C" fn kry_issuer_keys_size(jwks_len: usize) -> usize {
    kryverify::receipt::Jwks::index_size(jwks_len)
}

/// Copies a JWKS into `keys` with an index by `kid`. That memory may then be moved, and read by any thread. Returns
/// false, with the cause in `report`, if the JWKS is malformed.
#[cfg(any(feature = "receipt", feature = "webhook"))]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_issuer_keys_init(
    keys: *mut c_void,
    keys_len: usize,
    report: *mut kry_report,
    jwks: *const u8,
    jwks_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `jwks`, and write `keys` and `report`, none of which overlap.
    unsafe {
        arguments::attempt(report, ptr::null_mut(), || {
            let memory = call::workspace(keys, keys_len)?.zeroed(kry_issuer_keys_size(jwks_len));
            kryverify::receipt::Jwks::write_index(call::input(jwks, jwks_len)?, memory).map(drop)
        })
    }
}

/// # Safety
/// `keys` is NULL or has `len` initialised bytes that do not change during `'a`.
#[cfg(any(feature = "receipt", feature = "webhook"))]
pub(super) unsafe fn issuer_keys<'a>(
    keys: *const c_void,
    len: usize,
) -> Result<kryverify::receipt::Jwks<'a>, Failure> {
    // SAFETY: `call::input` asks for the same.
    kryverify::receipt::Jwks::from_index(unsafe { call::input(keys.cast(), len) }?)
}
