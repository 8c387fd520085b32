//! Signed records: PDRs, wallet messages, Merkle proofs, receipts and webhooks.
//!
//! A plain key and a prepared one have separate entry points, so that a firmware links no table code.

// Each format uses a part of the first four modules.
#![cfg_attr(
    not(all(feature = "pdr", feature = "nep413", feature = "receipt", feature = "webhook")),
    allow(dead_code, unused_imports)
)]

mod arguments;
mod batch;
#[cfg(any(feature = "pdr", feature = "nep413", feature = "receipt", feature = "webhook"))]
mod prepared;
pub mod span;

#[cfg(any(feature = "pdr", feature = "nep413"))]
pub mod ed25519;
#[cfg(any(feature = "receipt", feature = "webhook"))]
pub mod es256;

#[cfg(all(not(target_os = "none"), any(feature = "pdr", feature = "receipt", feature = "webhook")))]
pub mod key_sets;

#[cfg(feature = "merkle")]
pub mod merkle;
#[cfg(feature = "nep413")]
pub mod nep413;
#[cfg(feature = "pdr")]
pub mod pdr;
#[cfg(feature = "receipt")]
pub mod receipt;
#[cfg(feature = "webhook")]
pub mod webhook;
