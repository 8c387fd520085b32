//! Merkle inclusion proofs.

use super::arguments;
use crate::call;
use crate::report::{kry_report, kry_result};
use core::ptr;
use kryverify::merkle::{self, Tree};

/// A leaf that is proven to be in the tree.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_merkle_leaf {
    /// Its position, from 0.
    pub index: u64,
    /// Its hash.
    pub hash: [u8; 32],
}

/// Verifies an RFC 9162 inclusion proof for a leaf that is already hashed. `path` is `path_count` hashes of 32
/// bytes, from the leaf's sibling upwards. Both `root` and `tree_size` must come from a source that the caller
/// trusts: a proof that could choose the size could pass off an inner node as a leaf.
///
/// `KRY_VALID` shows that the leaf is in the tree, and never that a given PDR is.
///
/// cbindgen:ptrs-as-arrays=[[leaf;32],[root;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_merkle(
    report: *mut kry_report,
    leaf: *const u8,
    index: u64,
    path: *const u8,
    path_count: usize,
    root: *const u8,
    tree_size: u64,
) -> kry_result {
    // SAFETY: the caller lets us read `leaf`, `path` and `root`, and write `report`, each for its stated size. What is
    // written overlaps no other argument.
    unsafe {
        call::conclude(report, ptr::null_mut(), || {
            let tree = Tree { root: *arguments::array(root)?, size: tree_size };
            merkle::verify(arguments::array(leaf)?, index, call::input(path.cast(), path_count)?, &tree)
                .map(drop)
        })
    }
}

/// As `kry_verify_merkle`, for a reply with `merkle_leaf`, `merkle_index`, `merkle_tree_size` and `merkle_proof`.
///
/// cbindgen:ptrs-as-arrays=[[root;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_merkle_json(
    report: *mut kry_report,
    out: *mut kry_merkle_leaf,
    json: *const u8,
    json_len: usize,
    root: *const u8,
    tree_size: u64,
) -> kry_result {
    // SAFETY: the caller lets us read `json` and `root`, and write `report` and `out`, each for its stated size. What
    // is written overlaps no other argument.
    unsafe {
        call::conclude(report, out, || {
            let tree = Tree { root: *arguments::array(root)?, size: tree_size };
            let leaf = merkle::verify_json(call::input(json, json_len)?, &tree)?;
            Ok(kry_merkle_leaf { index: leaf.index(), hash: *leaf.leaf() })
        })
    }
}
