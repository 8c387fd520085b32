//! The three functions through which `kryverify` calls a firmware's own cryptography.
//!
//! The linker binds them, and naming a symbol takes `unsafe`, which `kryverify` forbids. So this crate holds both ends
//! of each call, and no rule. `include/kryverify_hooks.h` declares the same functions for C.

#![no_std]

/// What a hook returns. Any number but these counts as [`Answer::FAILED`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
#[must_use]
pub struct Answer(i32);

impl Answer {
    /// The signature holds, or the blocks are hashed. In C, `KRY_VALID`.
    pub const VALID: Self = Self(0x3CA5_965A);
    /// The work could not be done. In C, `KRY_NOT_CHECKED`.
    pub const FAILED: Self = Self(0);
    /// The signature does not hold. In C, `KRY_INVALID`.
    pub const INVALID: Self = Self(1);
    /// The key is not a point on the curve. In C, `KRY_PARSE_ERROR`.
    pub const KEY_OFF_CURVE: Self = Self(2);
}

unsafe extern "C" {
    fn kry_hook_sha256(state: &mut [u32; 8], blocks: *const u8, block_count: usize) -> Answer;
    fn kry_hook_ed25519(
        message: *const u8,
        message_len: usize,
        signature: &[u8; 64],
        key: &[u8; 32],
    ) -> Answer;
    safe fn kry_hook_p256(digest: &[u8; 32], signature: &[u8; 64], key: &[u8; 65]) -> Answer;
}

/// Runs SHA-256's compression function on each block. `state` is H0 to H7 of FIPS 180-4.
#[inline]
pub fn sha256(state: &mut [u32; 8], blocks: &[[u8; 64]]) -> Answer {
    // SAFETY: the hook reads `block_count` blocks, and the slice has that many.
    unsafe { kry_hook_sha256(state, blocks.as_ptr().cast(), blocks.len()) }
}

/// Verifies an Ed25519 signature, as in RFC 8032.
#[inline]
pub fn ed25519(message: &[u8], signature: &[u8; 64], key: &[u8; 32]) -> Answer {
    // SAFETY: the hook reads `message_len` bytes, and the slice has that many.
    unsafe { kry_hook_ed25519(message.as_ptr(), message.len(), signature, key) }
}

/// Verifies ECDSA over P-256. The signature is r and s, and the key is the byte 4, x and y, all big-endian.
#[inline]
pub fn p256(digest: &[u8; 32], signature: &[u8; 64], key: &[u8; 65]) -> Answer {
    kry_hook_p256(digest, signature, key)
}

/// Makes Rust functions the hooks. Each has the type of the function of its name in this module.
///
/// ```
/// use kryverify_hooks::{self as hooks, Answer};
///
/// fn on_the_secure_element(_digest: &[u8; 32], _signature: &[u8; 64], _key: &[u8; 65]) -> Answer {
///     Answer::FAILED
/// }
/// hooks::define!(p256 = on_the_secure_element);
///
/// assert_eq!(hooks::p256(&[0; 32], &[0; 64], &[0; 65]), Answer::FAILED);
/// ```
#[macro_export]
macro_rules! define {
    ($($name:ident = $hook:expr),+ $(,)?) => { $(const _: () = { $crate::define!(@$name $hook); };)+ };
    (@sha256 $hook:expr) => {
        const KRY_HOOK: fn(&mut [u32; 8], &[[u8; 64]]) -> $crate::Answer = $hook;
        #[unsafe(no_mangle)]
        unsafe extern "C" fn kry_hook_sha256(state: &mut [u32; 8], blocks: *const u8, count: usize) -> $crate::Answer {
            // SAFETY: the one caller passes the parts of a slice.
            KRY_HOOK(state, unsafe { ::core::slice::from_raw_parts(blocks.cast(), count) })
        }
    };
    (@ed25519 $hook:expr) => {
        const KRY_HOOK: fn(&[u8], &[u8; 64], &[u8; 32]) -> $crate::Answer = $hook;
        #[unsafe(no_mangle)]
        unsafe extern "C" fn kry_hook_ed25519(
            message: *const u8,
            len: usize,
            signature: &[u8; 64],
            key: &[u8; 32],
        ) -> $crate::Answer {
            // SAFETY: the one caller passes the parts of a slice.
            KRY_HOOK(unsafe { ::core::slice::from_raw_parts(message, len) }, signature, key)
        }
    };
    (@p256 $hook:expr) => {
        const KRY_HOOK: fn(&[u8; 32], &[u8; 64], &[u8; 65]) -> $crate::Answer = $hook;
        #[unsafe(no_mangle)]
        extern "C" fn kry_hook_p256(digest: &[u8; 32], signature: &[u8; 64], key: &[u8; 65]) -> $crate::Answer {
            KRY_HOOK(digest, signature, key)
        }
    };
}
