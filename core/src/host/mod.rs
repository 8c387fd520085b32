//! The host layer: what every program with a heap would otherwise write around the verifier. It holds no rule.
//!
//! The feature `alloc` gives calls that find their own workspace, and `std` adds readers, files and directories.

mod error;
#[cfg(any(feature = "ed25519", feature = "es256"))]
mod keys;
mod memory;
#[cfg(feature = "packet")]
mod packet;
#[cfg(any(feature = "pdr", feature = "nep413", feature = "receipt", feature = "webhook"))]
mod signed;
#[cfg(feature = "std")]
mod text;

pub use error::Error;
pub use memory::{canonicalize, with_workspace, zeroed};
#[cfg(feature = "packet")]
pub use packet::*;
#[cfg(any(feature = "pdr", feature = "nep413", feature = "receipt", feature = "webhook"))]
pub use signed::*;
#[cfg(feature = "std")]
pub use text::{as_text, read_all};
