//! The C ABI. It converts and calls, and decides nothing. The doc comments become `include/kryverify.h`.
//!
//! As a Rust dependency this crate brings no panic handler. The C libraries are built with
//! `--cfg kry_standalone`, which adds one.

#![no_std]
#![allow(non_camel_case_types)]
#![allow(
    rustdoc::bare_urls,
    rustdoc::broken_intra_doc_links,
    reason = "the comments are written for the header"
)]
#![allow(clippy::missing_safety_doc, reason = "the header states the calling rules once, for every function")]

/// Copies the fields that have the same names on both sides.
#[cfg(any(feature = "savings", feature = "actions"))]
macro_rules! same_fields {
    ($from:expr => $to:ident { $($field:ident)* } $($rest:tt)*) => { $to { $($field: $from.$field,)* $($rest)* } };
}

mod call;
#[cfg(any(feature = "savings", feature = "actions"))]
mod feed;
#[cfg(kry_standalone)]
mod panic;
mod workspace;

// Each public module is a section of the header, in this order.
pub mod version;

pub mod report;
pub mod unchecked;

#[cfg(any(feature = "savings", feature = "actions"))]
pub mod attestation;

#[cfg(all(feature = "authorship", not(target_os = "none")))]
pub mod authorship;

#[cfg(feature = "registry")]
pub mod registry;

#[cfg(any(
    feature = "pdr",
    feature = "nep413",
    feature = "merkle",
    feature = "receipt",
    feature = "webhook"
))]
pub mod signed;

#[cfg(feature = "packet")]
pub mod packet;

pub mod json;

pub mod self_test;
