//! Merkle inclusion proofs, as in RFC 9162, section 2.1.3.2, over a leaf that is already hashed.
//!
//! A proof shows that its leaf is in the tree. How AOTrust derives a leaf from a PDR is unpublished, so it
//! never shows that a given PDR is.

use crate::json::{self, Field, Value};
use crate::sha256::Sha256;
use crate::{Failure, Reason};

/// A tree that the caller trusts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tree {
    /// The root hash.
    pub root: [u8; 32],
    /// The number of leaves. A proof that could choose this could pass off an inner node as a leaf.
    pub size: u64,
}

/// A leaf that is proven to be in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Included {
    leaf: [u8; 32],
    index: u64,
}

impl Included {
    /// The leaf's hash.
    pub const fn leaf(&self) -> &[u8; 32] {
        &self.leaf
    }

    /// The leaf's position, from 0.
    pub const fn index(&self) -> u64 {
        self.index
    }
}

#[cfg(feature = "serde")]
impl crate::report::Report for Included {
    fn members<M: serde::ser::SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("leaf", &crate::report::Hex(&self.leaf))?;
        object.serialize_entry("index", &self.index)
    }
}

#[cfg(feature = "serde")]
crate::report::serialize_as_report!(Included);

/// Checks that `path`, which starts at the leaf's sibling, leads from the leaf to the tree's root.
pub fn verify(leaf: &[u8; 32], index: u64, path: &[[u8; 32]], tree: &Tree) -> Result<Included, Failure> {
    climb(*leaf, index, path.iter().copied().map(Ok), tree)
}

/// As [`verify`], for a reply with `merkle_leaf`, `merkle_index`, `merkle_tree_size` and `merkle_proof`.
pub fn verify_json(reply: &[u8], tree: &Tree) -> Result<Included, Failure> {
    let [leaf, index, size, proof] = Field::unique(
        json::parse(reply)?,
        ["merkle_leaf", "merkle_index", "merkle_tree_size", "merkle_proof"],
    )?;
    size.ensure(size.read(Value::as_u64, Reason::NotAnInteger)? == tree.size, Reason::TreeSizeMismatch)?;
    let path = proof.read(Value::elements, Reason::NotAnArray)?;
    let path = path.map(|node| hash(node).ok_or(proof.fault(Reason::BadHash).into()));
    climb(leaf.read(hash, Reason::BadHash)?, index.read(Value::as_u64, Reason::NotAnInteger)?, path, tree)
}

fn hash(value: Value<'_>) -> Option<[u8; 32]> {
    hex::FromHex::from_hex(value.as_str()?.unescape(&mut [0; 64]).ok()?).ok()
}

fn climb(
    leaf: [u8; 32],
    index: u64,
    mut path: impl Iterator<Item = Result<[u8; 32], Failure>>,
    tree: &Tree,
) -> Result<Included, Failure> {
    if index >= tree.size {
        return Err(Reason::IndexBeyondTree.into());
    }
    let (mut node, mut position, mut last) = (leaf, index, tree.size - 1);
    while last > 0 {
        let is_right_child = position % 2 == 1;
        // The last node of a level moves up unchanged if it has no sibling.
        if is_right_child || position < last {
            let sibling = path.next().ok_or(Reason::PathLength)??;
            let [left, right] = if is_right_child { [sibling, node] } else { [node, sibling] };
            node = Sha256::new().chain_update([1]).chain_update(left).chain_update(right).finalize();
        }
        (position, last) = (position / 2, last / 2);
    }
    match path.next() {
        Some(_) => Err(Reason::PathLength.into()),
        None if node == tree.root => Ok(Included { leaf, index }),
        None => Err(Reason::RootMismatch.into()),
    }
}
