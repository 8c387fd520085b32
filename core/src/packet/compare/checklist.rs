//! The reviewer checklist: two references to the artifact, and a text that never changes.

use super::claims::artifact_reference;
use super::expected::{Expected, object};
use crate::Reason;
use crate::packet::base::{Checked, Digest, Fault, Workspace};
use crate::packet::{evidence::basis::Basis, files::Stated};

/// The hash of the checklist without `artifact` and `basis`.
const FIXED_PART: &str = "0ab15cc6b56614adeec7a1e297f280d529670babf4dd1afeab224f1146759677";

pub fn check(file: &[u8], hash: Digest, basis: &Basis, workspace: &mut Workspace) -> Checked {
    let checklist = Stated::parse(file, workspace)?;
    artifact_reference(hash).check(checklist.member("artifact")?, workspace)?;
    let digests =
        object! { "tool_manifest_sha256": basis.tool_manifest, "review_basis_sha256": basis.digest };
    digests.check(checklist.member("basis")?, workspace)?;

    let fixed = checklist.members().filter(|(key, _)| *key != "artifact" && *key != "basis");
    let pieces = fixed.enumerate().flat_map(|(position, (key, member))| {
        [if position == 0 { b"{\"" } else { b",\"" }, key.spelling(), b"\":", member.value.text()]
    });
    let is_unchanged = Digest::of(pieces.chain([&b"}"[..]])).is_hex(FIXED_PART);
    is_unchanged
        .then_some(())
        .ok_or_else(|| Fault::new(Reason::ChecklistMismatch, "Its fixed text has been changed"))
}
