//! Workspaces from the heap.

use crate::{Failure, Reason, json};
use alloc::vec::Vec;
use zerocopy::FromZeros;

/// A workspace. The system backs only the pages that get used, and its refusal is a verdict and not a crash.
pub fn zeroed(len: usize) -> Result<Vec<u8>, Failure> {
    u8::new_vec_zeroed(len).map_err(|_| Reason::OutOfMemory.into())
}

/// Runs `verify` with a workspace of `first_size`, and again with a larger one for as long as it asks for that.
///
/// The size that a failure names is enough for the worst input of that length, which is many times what a real one
/// takes. So it is approached in steps.
pub fn with_workspace<T, E: AsRef<Failure> + From<Failure>>(
    first_size: usize,
    mut verify: impl FnMut(&mut Vec<u8>) -> Result<T, E>,
) -> Result<T, E> {
    const GROWTH: usize = 4;
    let mut size = first_size.max(1);
    loop {
        let outcome = verify(&mut zeroed(size)?);
        match outcome.as_ref().err().and_then(|refusal| refusal.as_ref().workspace_needed) {
            Some(enough) if enough > size => size = enough.min(size.saturating_mul(GROWTH)),
            _ => return outcome,
        }
    }
}

/// The canonical form of a JSON document, as [`json::canonicalize`] describes it.
pub fn canonicalize(document: &[u8]) -> Result<Vec<u8>, Failure> {
    with_workspace(2 * document.len() + 4096, |workspace| {
        let len = json::canonicalize(document, workspace)?.len();
        workspace.truncate(len);
        Ok(core::mem::take(workspace))
    })
}
