//! KRY savings and action attestations (KRY-SPEC v1.3), whole or as a stream.
//!
//! VALID shows that the chain is intact and that the declared figures follow from it. It does not show that
//! the events took place, and [`Findings::unchecked`] lists what else it leaves open.
//!
//! A program with a heap need not think of workspaces: see `host::verify_reader`, under the feature `std`.
//!
//! ```
//! use kryverify::attestation::{self, Figures, Options};
//!
//! let document = include_bytes!("../../../examples/records/savings.json");
//! let anchor = include_bytes!("../../../examples/records/savings.anchor.json");
//! let options = Options { anchor: Some(anchor), ..Options::default() };
//! let mut workspace = vec![0; attestation::workspace_size(document.len())];
//! let verified = attestation::verify(document, &options, &mut workspace)?;
//! assert!(matches!(verified.figures, Figures::Savings(savings) if savings.total_kry > 0.0));
//! # Ok::<(), kryverify::Failure>(())
//! ```
//!
//! The specification's rules are in `savings`, `action`, `chain` and `anchor`. `engine` reads the document and hands
//! them one `link` at a time, and `workspace` holds whatever must be remembered.

mod action;
mod anchor;
mod chain;
mod engine;
mod figures;
mod fingerprint;
#[cfg(feature = "serde")]
mod json_report;
mod link;
mod options;
mod preimage;
mod savings;
mod workspace;

pub use engine::{MAX_ENVELOPE_BYTES, MAX_LINK_BYTES, Stream, verify};
pub use figures::{Actions, AtAnchor, Attestation, Events, Figures, Findings, Savings, Tiers, Warning};
pub use options::{Options, Profile};
pub use savings::{PUBLISHED_MULTIPLIERS, USD_PER_KRY, read_multipliers};
pub use workspace::{MIN_WORKSPACE, WORKSPACE_PER_ID, workspace_size};
