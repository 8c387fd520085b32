//! The subcommands for signed records.

pub mod merkle;
pub mod nep413;
pub mod pdr;
pub mod receipt;
pub mod webhook;

mod argument;
mod exact;
mod rows;
mod tables;

/// The most that one record may hold, with whatever reply surrounds it.
const MAX_RECORD: u64 = 1 << 20;
