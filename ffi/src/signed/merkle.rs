//! Merkle inclusion and consistency proofs.

use super::arguments;
use crate::call;
use crate::report::{kry_report, kry_result};
use core::ptr;
use kryverify::Failure;
use kryverify::merkle::{self, Included, Tree};

/// A leaf that is proven to be in the tree.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_merkle_leaf {
    /// Its position, from 0.
    pub index: u64,
    /// Its hash.
    pub hash: [u8; 32],
}

impl From<Included> for kry_merkle_leaf {
    fn from(included: Included) -> Self {
        Self { index: included.index(), hash: *included.leaf() }
    }
}

unsafe fn tree(root: *const u8, size: u64) -> Result<Tree, Failure> {
    // SAFETY: the caller lets us read 32 bytes at `root`.
    Ok(Tree { root: *unsafe { arguments::array(root) }?, size })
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
            let tree = tree(root, tree_size)?;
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
            let tree = tree(root, tree_size)?;
            merkle::verify_json(call::input(json, json_len)?, &tree).map(Into::into)
        })
    }
}

/// As `kry_verify_merkle_json`, for the caller's own leaf. The reply may also be an anchor proof, which has `index`,
/// `size` and `path`, and no leaf.
///
/// cbindgen:ptrs-as-arrays=[[leaf;32],[root;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_merkle_leaf_json(
    report: *mut kry_report,
    out: *mut kry_merkle_leaf,
    json: *const u8,
    json_len: usize,
    leaf: *const u8,
    root: *const u8,
    tree_size: u64,
) -> kry_result {
    // SAFETY: the caller passes readable inputs, and writable outputs that overlap nothing.
    unsafe {
        call::conclude(report, out, || {
            let (json, leaf) = (call::input(json, json_len)?, arguments::array(leaf)?);
            merkle::verify_leaf_json(json, leaf, &tree(root, tree_size)?).map(Into::into)
        })
    }
}

/// Verifies an RFC 9162 consistency proof of `proof_count` hashes of 32 bytes. Both roots and both sizes must come
/// from a source that the caller trusts.
///
/// `KRY_VALID` shows that the tree starts with all the leaves of the old one, and not that others see the same log.
///
/// cbindgen:ptrs-as-arrays=[[old_root;32],[root;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_merkle_consistency(
    report: *mut kry_report,
    proof: *const u8,
    proof_count: usize,
    old_root: *const u8,
    old_size: u64,
    root: *const u8,
    tree_size: u64,
) -> kry_result {
    // SAFETY: the caller passes readable inputs, and a writable report that overlaps nothing.
    unsafe {
        call::conclude(report, ptr::null_mut(), || {
            let proof = call::input(proof.cast(), proof_count)?;
            merkle::verify_consistency(proof, &tree(old_root, old_size)?, &tree(root, tree_size)?).map(drop)
        })
    }
}

/// As `kry_verify_merkle_consistency`, for a reply with `from`, `to` and `proof`.
///
/// cbindgen:ptrs-as-arrays=[[old_root;32],[root;32]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_merkle_consistency_json(
    report: *mut kry_report,
    json: *const u8,
    json_len: usize,
    old_root: *const u8,
    old_size: u64,
    root: *const u8,
    tree_size: u64,
) -> kry_result {
    // SAFETY: the caller passes readable inputs, and a writable report that overlaps nothing.
    unsafe {
        call::conclude(report, ptr::null_mut(), || {
            let json = call::input(json, json_len)?;
            merkle::verify_consistency_json(json, &tree(old_root, old_size)?, &tree(root, tree_size)?)
                .map(drop)
        })
    }
}
