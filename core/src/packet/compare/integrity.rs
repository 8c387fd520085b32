//! What is checked before anything is derived: the artifact's own hashes, and its records of the input files.

use super::expected::{Expected, Rule, list, object};
use crate::packet::base::{Checked, Digest, Fault, Span, Workspace};
use crate::packet::files::{Inputs, NamedInput, Rules, Stated, why_changed};
use crate::{Reason, invariant::OrEmpty, json::Kind};

/// Passes a document that says it is an artifact.
pub fn is_artifact(artifact: Stated, workspace: &mut Workspace) -> Checked {
    "kry_verified_savings_artifact/v1".check(artifact.member("schema")?, workspace)?;
    artifact.member("command_inputs")?.of_kind(Kind::Object).map(drop)
}

/// The hash is taken with both of its copies blanked, and must equal both.
pub fn own_hash(artifact: Stated, workspace: &mut Workspace) -> Result<Digest, Fault> {
    let copies = [
        artifact.member("artifact_hash")?,
        artifact.at(&["claim_evidence_manifest", "artifact", "artifact_hash"])?,
    ];
    let text = artifact.value.text();
    let [first, second] = copies.map(|copy| Span::of(copy.value.text(), text));
    let part = |start, end| Span { start, end }.within(text);
    let after = text.get(second.end as usize..).or_empty();
    let hash = Digest::of([part(0, first.start), b"\"\"", part(first.end, second.start), b"\"\"", after]);
    copies.into_iter().try_for_each(|copy| hash.check(copy, workspace)).map(|()| hash)
}

/// The digest of a tool manifest that is consistent in itself, from whatever revision.
pub fn tool_manifest(artifact: Stated, rules: &Rules, workspace: &mut Workspace) -> Result<Digest, Fault> {
    const SCHEMA: &str = "kry_tool_manifest/v1";
    let manifest = artifact.member("tool_manifest")?;
    let files = manifest.member("files")?.of_kind(Kind::Array)?.value.text();
    let digest = Digest::of([b"{\"files\":", files, b",\"schema\":\"", SCHEMA.as_bytes(), b"\"}"]);
    let record = |&(path, bytes, sha256)| object! { "path": path, "bytes": bytes, "sha256": sha256 };
    let own_files = rules.own_files(artifact).map(|files| list(move || files.iter().map(record)));
    let files = Rule(|stated, workspace| own_files.iter().try_for_each(|it| it.check(stated, workspace)));
    object! { "schema": SCHEMA, "files": files, "sha256": digest }.check(manifest, workspace).map(|()| digest)
}

/// Comes before the rest of the comparison, so that a changed or lost file is named as the cause, and not one of its
/// many consequences.
pub fn file_records(artifact: Stated, inputs: &Inputs, workspace: &mut Workspace) -> Checked {
    let (records, reviews) = (artifact.member("inputs")?, artifact.member("review_evidence")?);
    for NamedInput { input, file, .. } in inputs.iter() {
        let name = input.name();
        let record =
            if input.is_review() { reviews.member(name)?.member("file") } else { records.member(name) }?;
        // Anything else that is wrong with a record is the artifact's own fault, and is found later.
        let (Ok(bytes), Ok(sha256)) = (record.member("bytes"), record.member("sha256")) else { continue };
        let file = file.as_ref().ok_or_else(|| inputs.blame(*input, Reason::PacketFileMissing))?;
        if let Err(mut fault) =
            (file.bytes.len() as u64).check(bytes, workspace).and(file.digest.check(sha256, workspace))
        {
            fault.hint = Some(why_changed(file.bytes));
            return Err(inputs.blame(*input, fault.because(Reason::InputChanged)));
        }
    }
    Ok(())
}
