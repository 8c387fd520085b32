//! The canonical form of a document that is wholly in memory.

use super::writer::{Canonical, Cursor, MAX_EXPANSION};
use crate::Failure;
use crate::json::Scanner;
use crate::sha256::Sha256;

/// A workspace size that is enough for [`canonicalize`] and [`commit`] on any input of this length.
///
/// Most documents need no more than twice their length and a few hundred bytes.
pub const fn canonical_workspace_size(input_len: usize) -> usize {
    input_len.saturating_add(2).saturating_mul(MAX_EXPANSION)
}

/// The canonical form of `document`, at the start of `workspace`.
///
/// These are the bytes of Python's `json.dumps(value, sort_keys=True, separators=(",", ":"))`. Of a repeated
/// key, the last one counts. At most 4 GiB of the workspace are used.
pub fn canonicalize<'w>(document: &[u8], workspace: &'w mut [u8]) -> Result<&'w [u8], Failure> {
    let (mut scanner, mut canonical) = (Scanner::new(), Canonical::resume(Cursor::START, workspace));
    scanner.scan(document, &mut canonical)?;
    scanner.scan_end(&mut canonical)?;
    let Canonical { cursor, buffer } = canonical;
    buffer.get(..cursor.len()).ok_or(Failure::needs_workspace(canonical_workspace_size(document.len())))
}

/// KRY's `commit(v)`: the SHA-256 of the canonical form of `document`.
pub fn commit(document: &[u8], workspace: &mut [u8]) -> Result<[u8; 32], Failure> {
    canonicalize(document, workspace).map(Sha256::digest)
}
