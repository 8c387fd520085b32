//! Offline verification of receipts from AI agents and notaries, with no heap and no `unsafe`.
//!
//! Each format is a module and a cargo feature. A verify function returns either a value that only it can
//! build, or a [`Failure`] that says what is wrong and where. The caller owns all memory, and passes in
//! keys and the time: there are no globals, no clock, no randomness and no I/O.
//!
//! The features `alloc` and `std` add the module `host`, whose calls find their own memory and read files. Start there
//! if your program has a heap.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(test),
    deny(
        clippy::expect_used,
        clippy::indexing_slicing,
        clippy::panic,
        clippy::string_slice,
        clippy::todo,
        clippy::unimplemented,
        clippy::unreachable,
        clippy::unwrap_used
    )
)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(test, feature = "std"))]
extern crate std;

#[cfg(any(feature = "savings", feature = "actions"))]
pub mod attestation;
#[cfg(all(feature = "authorship", not(target_os = "none")))]
pub mod authorship;
#[cfg(feature = "alloc")]
pub mod host;
pub mod json;
#[cfg(feature = "merkle")]
pub mod merkle;
#[cfg(feature = "nep413")]
pub mod nep413;
#[cfg(feature = "packet")]
pub mod packet;
#[cfg(feature = "pdr")]
pub mod pdr;
#[cfg(any(feature = "receipt", feature = "webhook"))]
pub mod receipt;
#[cfg(feature = "registry")]
pub mod registry;
#[cfg(feature = "serde")]
pub mod report;
#[cfg(any(feature = "ed25519", feature = "es256"))]
pub mod signature;

mod failure;
#[cfg(any(feature = "savings", feature = "actions"))]
mod held_failure;
mod invariant;
mod joined;
mod reason;
mod saved;
mod self_test;
mod sha256;
mod sort;
#[cfg(any(feature = "pdr", feature = "nep413", feature = "receipt"))]
mod spelling;
mod streaming;
mod unchecked;
mod verdict;

pub use failure::Failure;
#[cfg(any(feature = "hook-sha256", feature = "hook-ed25519", feature = "hook-p256"))]
pub use kryverify_hooks as hooks;
pub use reason::Reason;
pub use saved::{offset_in, refuse_compressed};
pub use self_test::self_test;
pub use streaming::Streaming;
pub use unchecked::{Caveat, Unchecked};
pub use verdict::Verdict;

/// Whether to spend code and stack on fast paths. Firmware is shorter of those than of time.
/// `--cfg kry_small` makes the same choice on any target.
const FAVOURS_SPEED: bool = !cfg!(any(target_os = "none", kry_small));

/// Whether the `hook-` features take effect.
#[allow(dead_code, reason = "only a build with a hook asks")]
const CALLS_HOOKS: bool = !cfg!(feature = "ignore-hooks");
