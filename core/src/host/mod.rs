//! The host layer: what every program with a heap would otherwise write around the verifier. It holds no rule.
//!
//! The feature `alloc` gives calls that find their own workspace, and `std` adds readers, files and directories.

#[cfg(any(feature = "savings", feature = "actions"))]
mod attestation;
#[cfg(all(feature = "authorship", not(target_os = "none")))]
mod authorship;
#[cfg(all(feature = "authorship", feature = "registry", feature = "std"))]
mod dossier;
mod error;
#[cfg(any(feature = "savings", feature = "actions"))]
mod growing;
#[cfg(any(feature = "ed25519", feature = "es256"))]
mod keys;
mod memory;
#[cfg(feature = "packet")]
mod packet;
#[cfg(all(any(feature = "savings", feature = "actions"), feature = "std"))]
mod readers;
#[cfg(all(feature = "registry", feature = "std"))]
mod registry;
mod side_file;
#[cfg(any(feature = "pdr", feature = "nep413", feature = "receipt", feature = "webhook"))]
mod signed;
#[cfg(feature = "std")]
mod text;

#[cfg(any(feature = "savings", feature = "actions"))]
pub use attestation::verify_attestation;
#[cfg(all(feature = "authorship", not(target_os = "none")))]
pub use authorship::*;
#[cfg(all(feature = "authorship", feature = "registry", feature = "std"))]
pub use dossier::Dossier;
pub use error::Error;
#[cfg(any(feature = "ed25519", feature = "es256"))]
pub use keys::*;
pub use memory::{canonicalize, with_workspace, zeroed};
#[cfg(feature = "packet")]
pub use packet::*;
#[cfg(all(any(feature = "savings", feature = "actions"), feature = "std"))]
pub use readers::{verify_file, verify_reader, verify_seekable};
#[cfg(all(feature = "registry", feature = "std"))]
pub use registry::{check_offer, verify_registry};
pub use side_file::SideFile;
#[cfg(any(feature = "pdr", feature = "nep413", feature = "receipt", feature = "webhook"))]
pub use signed::*;
#[cfg(feature = "std")]
pub use text::{as_text, read_all};
