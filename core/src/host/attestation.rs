//! An attestation in a workspace that grows with it.

use super::error::Error;
use super::memory::zeroed;
use crate::attestation::{self, Attestation, Options, Stream};
use crate::{Failure, Reason, json};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// The most input that the stream is given at once, which bounds the workspace that it wants. It is small enough to
/// stay in the processor's cache between being read and being scanned.
pub(super) const CHUNK: usize = 64 << 10;

/// Verifies a savings or action attestation that is in memory, with its members in any order.
pub fn verify_attestation(document: &[u8], options: &Options) -> Result<Attestation, Error> {
    let mut stream = GrowingStream::new(options, document.len())?;
    loop {
        for chunk in document.chunks(CHUNK) {
            if !stream.update(chunk)? {
                break;
            }
        }
        let verdict = stream.finish();
        if !stream.inner.rewind() {
            return verdict;
        }
    }
}

/// A stream that owns its workspace.
pub(super) struct GrowingStream<'a> {
    pub inner: Stream,
    workspace: Vec<u8>,
    anchor: Option<&'a [u8]>,
}

impl<'a> GrowingStream<'a> {
    pub fn new(options: &Options<'a>, expected_len: usize) -> Result<Self, Failure> {
        // Enlarging touches every page, so room for all of a document's ids is reserved at once, within reason.
        let for_ids = attestation::workspace_size(expected_len.min(256 << 20));
        let for_text = json::canonical_workspace_size(2 * expected_len.min(CHUNK));
        let mut workspace = zeroed(for_ids + for_text + options.multipliers.map_or(0, size_of_val))?;
        Ok(Self { inner: Stream::new(options, &mut workspace), workspace, anchor: options.anchor })
    }

    /// Returns false once more input cannot change the verdict.
    pub fn update(&mut self, chunk: &[u8]) -> Result<bool, Failure> {
        self.make_room(chunk.len())?;
        Ok(self.inner.update(&mut self.workspace, chunk))
    }

    pub fn finish(&mut self) -> Result<Attestation, Error> {
        self.make_room(0)?;
        let verdict = self.inner.finish(&mut self.workspace);
        verdict.map_err(|failure| Error::with_detail(failure, self.detail(&failure)))
    }

    fn make_room(&mut self, chunk_len: usize) -> Result<(), Failure> {
        // The stream uses no more than 4 GiB, and says so itself if that is too little.
        let wanted = self.inner.workspace_wanted(chunk_len).min(u32::MAX as usize);
        if wanted > self.workspace.len() {
            // Unlike `resize`, this leaves the new pages untouched.
            let mut larger = zeroed(wanted)?;
            larger.split_at_mut(self.workspace.len()).0.copy_from_slice(&self.workspace);
            self.workspace = larger;
        }
        Ok(())
    }

    fn detail(&self, failure: &Failure) -> Option<String> {
        match failure.reason {
            Reason::BadAnchor => anchor_flaw(self.anchor?, failure.field?).map(Into::into),
            _ => self.inner.name_at_fault().map(|name| format!("the name is \"{name}\"")),
        }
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
