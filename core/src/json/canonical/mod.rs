//! The canonical form: the bytes that Python's `json.dumps` writes with sorted keys and no spaces.

mod members;
mod whole;
mod writer;

pub(crate) use members::Sorted;
pub use whole::{canonical_workspace_size, canonicalize, commit};
pub(crate) use writer::{Canonical, Cursor, MAX_EXPANSION};
