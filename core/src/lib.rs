//! Offline verification of receipts from AI agents and notaries, with no heap and no `unsafe`.
//!
//! Each format is a module and a cargo feature. A verify function returns either a value that only it can
//! build, or a [`Failure`] that says what is wrong and where. The caller owns all memory, and passes in
//! keys and the time: there are no globals, no clock, no randomness and no I/O.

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

#[cfg(test)]
extern crate std;

#[cfg(feature = "attestation")]
pub mod attestation;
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
#[cfg(feature = "serde")]
pub mod report;
#[cfg(any(feature = "ed25519", feature = "es256"))]
pub mod signature;

mod failure;
#[cfg(any(
    feature = "pdr",
    feature = "nep413",
    feature = "merkle",
    feature = "receipt",
    feature = "webhook"
))]
mod member;
mod reason;
mod sort;

pub use failure::{Failure, Verdict};
pub use reason::Reason;

/// Whether to spend code and stack on fast paths. Firmware is shorter of those than of time.
/// `--cfg kry_small` makes the same choice on any target.
const FAVOURS_SPEED: bool = !cfg!(any(target_os = "none", kry_small));

/// Text without what saving or pasting puts around it: a byte-order mark and white space.
fn trim_saved(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text).trim_ascii()
}
