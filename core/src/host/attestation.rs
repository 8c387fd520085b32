//! An attestation in a workspace that grows with it.

use super::error::Error;
use super::growing::{CHUNK, Growing};
use crate::attestation::{self, Attestation, Options, Stream};
use crate::{Reason, Streaming, json};
use alloc::format;

/// Verifies a savings or action attestation that is in memory, with its members in any order.
pub fn verify_attestation(document: &[u8], options: &Options) -> Result<Attestation, Error> {
    options.verify_in_memory(document)
}

/// What an attestation is checked against: the options alone, or a signature too.
pub(super) trait Check {
    type Stream: Streaming;

    /// Whether the document may be turned from UTF-16 into UTF-8, which a signature over its bytes rules out.
    #[cfg(feature = "std")]
    const CONVERTS_TEXT: bool;

    /// The workspace that [`Self::start`] needs.
    fn workspace_to_start(&self) -> usize;

    fn start(&self, workspace: &mut [u8]) -> Self::Stream;

    /// The part of the stream that reads the attestation.
    #[cfg(feature = "std")]
    fn attestation(stream: &Self::Stream) -> &Stream;

    /// Adds to a refusal what a host can say in words.
    fn explain(&self, stream: &Self::Stream, error: Error) -> Error;

    fn start_for(&self, expected_len: usize) -> Result<Growing<Self::Stream>, Error> {
        // Enlarging touches every page, so room for all of a document's ids is reserved at once, within reason.
        let for_ids = attestation::workspace_size(expected_len.min(256 << 20));
        let for_text = json::canonical_workspace_size(2 * expected_len.min(CHUNK));
        Ok(Growing::new(for_ids + for_text + self.workspace_to_start(), |workspace| self.start(workspace))?)
    }

    fn verify_in_memory(&self, document: &[u8]) -> Result<Verified<Self>, Error> {
        let mut growing = self.start_for(document.len())?;
        growing.verify_whole(document).map_err(|failure| self.explain(&growing.stream, failure.into()))
    }
}

pub(super) type Verified<C> = <<C as Check>::Stream as Streaming>::Verified;

impl Check for Options<'_> {
    type Stream = Stream;

    #[cfg(feature = "std")]
    const CONVERTS_TEXT: bool = true;

    fn workspace_to_start(&self) -> usize {
        self.multipliers.map_or(0, size_of_val)
    }

    fn start(&self, workspace: &mut [u8]) -> Stream {
        Stream::new(self, workspace)
    }

    #[cfg(feature = "std")]
    fn attestation(stream: &Stream) -> &Stream {
        stream
    }

    fn explain(&self, stream: &Stream, error: Error) -> Error {
        let detail = match (error.failure.reason, self.anchor.zip(error.failure.field)) {
            (Reason::BadAnchor, Some((anchor, field))) => anchor_flaw(anchor, field).map(Into::into),
            _ => stream.name_at_fault().map(|name| format!("the name is \"{name}\"")),
        };
        Error { detail: error.detail.or(detail), ..error }
    }
}

/// What the member of an anchor that was refused should have been.
fn anchor_flaw(anchor: &[u8], field: &str) -> Option<&'static str> {
    Some(match field.strip_prefix("anchor.") {
        None => json::parse_convertible(anchor).err()?.reason.sentence(),
        Some("count") => "its count must be an integer that is not negative",
        Some("tip" | "chain_tip") => {
            "its tip must be 64 lower-case hex digits, and all zeros if its count is 0"
        }
        Some(_) => {
            r#"it must be an object with "schema": "kry_chain_anchor/v1" or "kind": "kry_action_anchor""#
        }
    })
}
