//! Strict Ed25519 and ES256, under a plain key or a prepared one.
//!
//! A plain key needs only a few KiB of stack. A [`Prepared`] key spends the caller's memory on tables of
//! multiples, and gives the same answers several times sooner. On hosts, a `KeyCache` prepares keys by itself.
//!
//! Hashes, field elements and scalars always come from libraries. The points are summed by a library on one path
//! only. The others run this crate's own code, which is all in the folder `signature/arithmetic`:
//!
//! | Call | Build | Ed25519 | ES256 |
//! |---|---|---|---|
//! | Plain key | Hosts | `ed25519-dalek`'s verify | Our ladder and formulas |
//! | Plain key | Bare metal, or `--cfg kry_small` | Our ladder | The same |
//! | Prepared key | Any | Our tables | Our tables, and quicker formulas |
//! | Batch | Any | The same | Our tables, and formulas that share inversions |
//! | Any | With the scheme's hook | The hook | The hook |
//!
//! Ed25519's points are always added by `curve25519-dalek`'s formulas. The formulas for ES256's tables leave out a
//! few rare additions, and a signature that needs one is checked as under a plain key.
//!
//! Everything here handles public data only, and takes variable time.

mod arithmetic;
#[cfg(not(target_os = "none"))]
mod cache;
mod constant;
#[cfg(feature = "ed25519")]
mod ed25519;
#[cfg(feature = "es256")]
mod es256;
#[cfg(any(feature = "hook-ed25519", feature = "hook-p256"))]
#[allow(dead_code, reason = "a hook's scheme need not be built")]
mod hooked;
mod prepared;
mod verifier;

pub use arithmetic::{curve::Slot, tables::WINDOW_BITS};
#[cfg(not(target_os = "none"))]
#[doc(hidden)]
pub use cache::Cacheable;
#[cfg(not(target_os = "none"))]
pub use cache::{Cached, KEY_CACHE_BUDGET, KeyCache, TableMemory};
#[cfg(feature = "ed25519")]
pub use ed25519::Ed25519Key;
#[cfg(feature = "es256")]
pub use es256::Es256Key;
pub use prepared::Prepared;
pub use verifier::{Key, Signature, Verifier};

#[cfg(feature = "alloc")]
pub(crate) use arithmetic::tables::Windows;
pub(crate) use constant::from_hex;
#[cfg(feature = "nep413")]
pub(crate) use ed25519::decode_base58;
#[cfg(any(feature = "pdr", feature = "nep413", feature = "receipt"))]
pub(crate) use prepared::WithTables;
#[cfg(feature = "receipt")]
pub(crate) use prepared::batch::SignatureCheck;

/// 2^31 + 413, which starts what NEAR wallets and AOTrust notaries sign. No NEAR transaction starts so.
#[cfg(any(feature = "pdr", feature = "nep413"))]
// A constant would share a section with all others of its length, and firmware would link them all.
pub(crate) static NEP413_TAG: [u8; 4] = ((1_u32 << 31) + 413).to_le_bytes();
