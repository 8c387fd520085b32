//! Inclusion proofs: RFC 9162, section 2.1.3.2.

use super::tree::{self, Path, Tree};
use crate::json::{self, Field, Value};
use crate::{Failure, Reason};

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
    check(*leaf, index, path.iter().copied().map(Ok), tree)
}

/// As [`verify`], for a reply with `merkle_leaf`, `merkle_index`, `merkle_tree_size` and `merkle_proof`.
pub fn verify_json(reply: &[u8], tree: &Tree) -> Result<Included, Failure> {
    check_reply(reply, None, tree)
}

/// As [`verify_json`], for the caller's own leaf. The reply may also be an anchor proof, which has `index`, `size` and
/// `path`, and no leaf.
pub fn verify_leaf_json(reply: &[u8], leaf: &[u8; 32], tree: &Tree) -> Result<Included, Failure> {
    check_reply(reply, Some(*leaf), tree)
}

fn check_reply(reply: &[u8], wanted: Option<[u8; 32]>, tree: &Tree) -> Result<Included, Failure> {
    let reply = json::parse(reply)?;
    let [leaf, rest @ ..] =
        Field::unique(reply, ["merkle_leaf", "merkle_index", "merkle_tree_size", "merkle_proof"])?;
    let is_anchor_proof = rest.iter().all(|field| field.value.is_none()) && reply.get("path").is_some();
    let [index, size, path] =
        if is_anchor_proof { Field::unique(reply, ["index", "size", "path"])? } else { rest };
    tree::ensure_size(size, tree)?;
    let path = tree::read_path(path)?;
    let stated = leaf.optional(|leaf| leaf.read(tree::read_hash, Reason::BadHash))?;
    leaf.ensure(stated.zip(wanted).is_none_or(|(stated, wanted)| stated == wanted), Reason::LeafMismatch)?;
    let no_leaf = if is_anchor_proof {
        Reason::LeafNeeded.into()
    } else {
        Failure::from(leaf.fault(Reason::MissingField))
    };
    check(wanted.or(stated).ok_or(no_leaf)?, index.read(Value::as_u64, Reason::NotAnInteger)?, path, tree)
}

fn check(leaf: [u8; 32], index: u64, path: impl Path, tree: &Tree) -> Result<Included, Failure> {
    if index >= tree.size {
        return Err(Reason::IndexBeyondTree.into());
    }
    let root = tree::climb(leaf, (index, tree.size - 1), path, |_| {})?;
    if root == tree.root { Ok(Included { leaf, index }) } else { Err(Reason::RootMismatch.into()) }
}
