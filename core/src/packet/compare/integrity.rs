//! The saved artifact: its own hash, and its records of the input files.

use super::expected::{Checked, Expected};
use super::inputs::{Input, Inputs};
use super::saved::Saved;
use super::text::Digest;
use super::workspace::span;
use super::{Fault, Workspace, resaved};
use crate::Reason;
use crate::json::Kind;

pub(super) const SCHEMA: &str = "kry_verified_savings_artifact/v1";

/// A document that says it is an artifact.
pub(super) struct Artifact<'a> {
    pub root: Saved<'a>,
    pub command_inputs: Saved<'a>,
}

impl<'a> Artifact<'a> {
    pub fn read(file: &[u8], workspace: &mut Workspace<'a>) -> Result<Self, Fault> {
        let canonical = workspace.canonical(file).map_err(|failure| resaved::unparsable(failure, file))?;
        let root = Saved::root(canonical);
        let command_inputs = root
            .member("schema")
            .and_then(|schema| SCHEMA.check(schema, workspace))
            .and_then(|()| root.member("command_inputs")?.of_kind(Kind::Object))
            .map_err(|fault| fault.because(Reason::NotAnArtifact))?;
        Ok(Self { root, command_inputs })
    }

    /// The hash is taken with both of its copies blanked, and must equal both.
    pub fn check_hash(&self, workspace: &mut Workspace) -> Result<Digest, Fault> {
        let mut check = || {
            let copies = [
                self.root.member("artifact_hash")?,
                self.root.nested(&["claim_evidence_manifest", "artifact", "artifact_hash"])?,
            ];
            let text = self.root.value.text();
            let [first, second] = copies.map(|copy| span(text, copy.value.text()).map(|at| at as usize));
            let around = [text.get(..first[0]), text.get(first[1]..second[0]), text.get(second[1]..)];
            let [before, between, after] = around.map(Option::unwrap_or_default);
            let hash = Digest::of([before, b"\"\"", between, b"\"\"", after]);
            copies.into_iter().try_for_each(|copy| hash.check(copy, workspace)).map(|()| hash)
        };
        check().map_err(|fault| fault.because(Reason::ArtifactHashMismatch))
    }

    /// Comes before the rest of the comparison, so that a changed or lost file is named as the cause, and not
    /// one of its many consequences.
    pub fn check_file_records(&self, inputs: &Inputs, workspace: &mut Workspace) -> Checked {
        let (records, reviews) = (self.root.member("inputs")?, self.root.member("review_evidence")?);
        for named in Input::ALL.into_iter().filter_map(|input| inputs.named(input)) {
            let record = if Input::REVIEWS.contains(&named.input) {
                reviews.nested(&[named.input.name(), "file"])?
            } else {
                records.member(named.input.name())?
            };
            // Anything else that is wrong with a record is the artifact's own fault, and is found later.
            let (Ok(bytes), Ok(sha256)) = (record.member("bytes"), record.member("sha256")) else { continue };
            let missing = || inputs.reject(named.input, Reason::PacketFileMissing);
            let file = inputs.file(named.input).ok_or_else(missing)?;
            let is_unchanged =
                file.bytes.len().check(bytes, workspace).and(file.digest.check(sha256, workspace));
            is_unchanged.map_err(|fault| {
                file.reject(fault.because(Reason::InputChanged).with_hint(resaved::hint(file.bytes)))
            })?;
        }
        Ok(())
    }
}
