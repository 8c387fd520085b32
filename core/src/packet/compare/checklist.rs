//! The reviewer checklist: two references to the artifact, and a text that never changes.

use super::basis::Basis;
use super::claims::expected_reference;
use super::expected::{Checked, Expected, object};
use super::saved::Saved;
use super::text::Digest;
use super::{Fault, Workspace, resaved};
use crate::Reason;

/// The hash of the checklist without `artifact` and `basis`.
const FIXED_PART: &str = "0ab15cc6b56614adeec7a1e297f280d529670babf4dd1afeab224f1146759677";

pub(super) fn check(file: &[u8], hash: &Digest, basis: &Basis, workspace: &mut Workspace) -> Checked {
    let workspace = &mut workspace.scope();
    let checklist =
        Saved::root(workspace.canonical(file).map_err(|failure| resaved::unparsable(failure, file))?);
    expected_reference(hash).check(checklist.member("artifact")?, workspace)?;
    let digests =
        object! { "tool_manifest_sha256": basis.tool_manifest, "review_basis_sha256": basis.digest };
    digests.check(checklist.member("basis")?, workspace)?;

    let fixed = checklist.members().filter(|(key, _)| *key != "artifact" && *key != "basis");
    let pieces = fixed.enumerate().flat_map(|(position, (key, member))| {
        [if position == 0 { b"{\"" } else { b",\"" }, key.spelling(), b"\":", member.value.text()]
    });
    if Digest::of(pieces.chain([&b"}"[..]])).is_hex(FIXED_PART) {
        return Ok(());
    }
    Err(Fault::from(Reason::ChecklistMismatch).with_hint("Its fixed text has been changed"))
}
