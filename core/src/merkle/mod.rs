//! Merkle proofs, as in RFC 9162, over leaves that are already hashed.
//!
//! An inclusion proof shows that its leaf is in the tree. How AOTrust derives a leaf from a PDR is unpublished, so it
//! never shows that a given PDR is. A consistency proof shows that a log only grew.

mod consistency;
mod inclusion;
mod tree;

pub use consistency::{Consistent, verify_consistency, verify_consistency_json};
pub use inclusion::{Included, verify, verify_json, verify_leaf_json};
pub use tree::Tree;
