//! Savings packets, from memory or from a directory.

#[cfg(feature = "std")]
mod directory;
mod entries;
#[cfg(feature = "std")]
mod listing;

#[cfg(feature = "std")]
pub use directory::{PacketError, verify_packet_dir};
pub use entries::verify_packet;
