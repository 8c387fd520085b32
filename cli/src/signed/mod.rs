//! The subcommands for signed records.

pub mod merkle;
pub mod nep413;
pub mod pdr;
pub mod receipt;
pub mod webhook;

mod argument;
mod sheet;

/// The most that one record may hold, with whatever reply surrounds it.
const MAX_RECORD: u64 = 1 << 20;

fn bytes_of<'a>(records: &[crate::run::Record<'a>]) -> Vec<&'a [u8]> {
    records.iter().map(|record| record.bytes).collect()
}
