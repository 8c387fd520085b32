//! KRY savings and action attestations (KRY-SPEC v1.3), whole or as a stream.
//!
//! VALID shows that the chain is intact and that the declared figures follow from it. It does not show that
//! the events took place, and without an anchor it does not show that the chain was never minted again.
//!
//! ```
//! use kryverify::attestation::{self, Figures, Options};
//!
//! let document = include_bytes!("../../../examples/records/savings.json");
//! let anchor = include_bytes!("../../../examples/records/savings.anchor.json");
//! let options = Options { anchor: Some(anchor), ..Options::default() };
//! let verified = attestation::verify(document, &options, &mut [0; attestation::MIN_WORKSPACE])?;
//! assert!(matches!(verified.figures, Figures::Savings(savings) if savings.total_kry > 0.0));
//! # Ok::<(), kryverify::Failure>(())
//! ```

mod action;
mod anchor;
mod chain;
#[path = "../json/field.rs"]
mod field;
mod figures;
#[path = "workspace/ids.rs"]
mod ids;
#[cfg(feature = "serde")]
mod json_report;
#[path = "fingerprint.rs"]
mod key;
mod preimage;
#[path = "engine/position.rs"]
mod progress;
#[path = "engine/reader.rs"]
mod reader;
#[path = "engine/rules.rs"]
mod rules;
mod savings;
#[path = "engine/stream.rs"]
mod stream;

pub use figures::{Actions, Attestation, Events, Figures, Savings, Tiers, Warning};
pub use savings::magnitude::{PUBLISHED_MULTIPLIERS, read_multipliers};
pub use stream::{MAX_ENVELOPE_BYTES, MAX_LINK_BYTES, Stream};

use crate::{Failure, Reason};

/// The two kinds of attestation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// KRY minted for tokens saved.
    Savings,
    /// A log of an agent's tool calls.
    Action,
}

/// What the caller trusts and allows. The default is the strictest that needs no input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The JSON text of an anchor that the operator published.
    pub anchor: Option<&'a [u8]>,
    /// The profile that the document must have. With `None`, its `kind` decides.
    pub profile: Option<Profile>,
    /// Accepts savings links below version 4, whose chain hash binds no amount.
    pub allow_legacy: bool,
    /// Replaces [`PUBLISHED_MULTIPLIERS`]. Each takes 8 bytes of the workspace.
    pub multipliers: Option<&'a [f64]>,
}

/// Workspace for a chain of any length as its producer writes it, if it has no promotions.
pub const MIN_WORKSPACE: usize = 3072;

/// Workspace for each receipt id and each promotion, in a chain that has promotions or unordered ids.
pub const WORKSPACE_PER_ID: usize = ids::ENTRY_SIZE;

/// Workspace for a document of this length, with room to spare for any that a producer writes.
///
/// A document that needs more, say for one huge link, gets [`Failure::workspace_needed`].
pub const fn workspace_size(document_len: usize) -> usize {
    // A link is never under 200 bytes, so a quarter holds its id.
    4 * MIN_WORKSPACE + document_len / 4
}

/// Verifies a whole document, with its members in any order.
pub fn verify(document: &[u8], options: &Options, workspace: &mut [u8]) -> Result<Attestation, Failure> {
    let mut stream = Stream::new(options, workspace);
    loop {
        stream.update(workspace, document);
        match stream.finish(workspace) {
            Err(Failure { reason: Reason::MemberOrder, .. }) if stream.rewind() => {}
            verdict => return verdict,
        }
    }
}
