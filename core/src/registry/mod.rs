//! KRY's settlement registry: a hash chain, one JSON object a line, of the KRY that each party has settled.
//!
//! VALID shows that the chain is intact and that no grant is settled twice. It does not show that the registry is
//! whole, unless an anchor covers it, nor that an attestation belongs to the party that makes an offer.
//!
//! A program with a heap need not think of workspaces: see `host::verify_registry`, under the feature `std`.
//!
//! ```
//! use kryverify::{attestation, registry};
//!
//! let text = include_bytes!("../../../examples/records/registry.jsonl");
//! let anchor = include_bytes!("../../../examples/records/registry.anchor.json");
//! let options = registry::Options { anchor: Some(anchor), party: Some("acme") };
//! let settlements = registry::verify(text, &options, &mut [0; 4096])?;
//!
//! let document = include_bytes!("../../../examples/records/savings.json");
//! let savings = attestation::verify(document, &Default::default(), &mut [0; 8192])?;
//! let offer = settlements.check_offer(&savings, 100.0)?;
//! assert!(offer.available >= 100.0);
//! # Ok::<(), kryverify::Failure>(())
//! ```
//!
//! The rules are in `entry`, `anchor` and `offer`. `stream` cuts the input into lines, and `table` remembers the names.

mod anchor;
mod entry;
mod figures;
mod offer;
mod stream;
mod table;

pub use figures::{Findings, Registry};
pub use offer::{Balance, Offer};
pub use stream::{MAX_BYTES, MAX_LINE_BYTES, Options, Stream, verify, workspace_size};
pub use table::{MAX_NAMES, WORKSPACE_PER_NAME};
