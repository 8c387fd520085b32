//! Consistency proofs: RFC 9162, section 2.1.4.2.

use super::tree::{self, Path, Tree};
use crate::json::{self, Field};
use crate::{Failure, Reason};

/// Two trees of which the newer is proven to start with all the leaves of the older.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Consistent {
    older: Tree,
    newer: Tree,
}

impl Consistent {
    /// The older tree.
    pub const fn older(&self) -> &Tree {
        &self.older
    }

    /// The newer tree.
    pub const fn newer(&self) -> &Tree {
        &self.newer
    }
}

#[cfg(feature = "serde")]
impl crate::report::Report for Consistent {
    fn members<M: serde::ser::SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("old_size", &self.older.size)?;
        object.serialize_entry("old_root", &crate::report::Hex(&self.older.root))?;
        object.serialize_entry("size", &self.newer.size)?;
        object.serialize_entry("root", &crate::report::Hex(&self.newer.root))
    }
}

#[cfg(feature = "serde")]
crate::report::serialize_as_report!(Consistent);

/// Checks that `proof` shows `newer` to be `older` with leaves added. Between equal trees the proof is empty.
pub fn verify_consistency(proof: &[[u8; 32]], older: &Tree, newer: &Tree) -> Result<Consistent, Failure> {
    ensure_comparable(older, newer)?;
    check(proof.iter().copied().map(Ok), older, newer)
}

/// As [`verify_consistency`], for a reply with `from`, `to` and `proof`. The first two each hold a `size` and a `root`,
/// which must be the caller's.
pub fn verify_consistency_json(reply: &[u8], older: &Tree, newer: &Tree) -> Result<Consistent, Failure> {
    ensure_comparable(older, newer)?;
    let [from, to, proof] = Field::unique(json::parse(reply)?, ["from", "to", "proof"])?;
    ensure_stated(from, ["from.size", "from.root"], older)?;
    ensure_stated(to, ["to.size", "to.root"], newer)?;
    check(tree::read_path(proof)?, older, newer)
}

/// Every tree starts with the empty one, so a VALID for that would show nothing.
fn ensure_comparable(older: &Tree, newer: &Tree) -> Result<(), Reason> {
    if (1..=newer.size).contains(&older.size) { Ok(()) } else { Err(Reason::BadOlderTree) }
}

fn ensure_stated(
    stated: Field,
    [size_path, root_path]: [&'static str; 2],
    tree: &Tree,
) -> Result<(), Failure> {
    let [size, root] = Field::unique(stated.object()?, ["size", "root"])?;
    tree::ensure_size(Field { name: size_path, ..size }, tree)?;
    let root = Field { name: root_path, ..root };
    Ok(root.ensure(root.read(tree::read_hash, Reason::BadHash)? == tree.root, Reason::OtherTree)?)
}

/// The proof is the path of the largest complete subtree that ends the older tree. All of the path leads to the newer
/// root, and the siblings on the left alone lead to the older.
fn check(mut proof: impl Path, older: &Tree, newer: &Tree) -> Result<Consistent, Failure> {
    let height = older.size.trailing_zeros();
    let place = if older.size == newer.size {
        (0, 0)
    } else {
        ((older.size - 1) >> height, (newer.size - 1) >> height)
    };
    // A subtree that is the whole older tree is left out of the proof, since the caller has its root.
    let subtree = if place.0 == 0 { older.root } else { proof.next().ok_or(Reason::PathLength)?? };
    let mut older_root = subtree;
    let newer_root = tree::climb(subtree, place, proof, |left| older_root = tree::parent(left, &older_root))?;
    if older_root == older.root && newer_root == newer.root {
        Ok(Consistent { older: *older, newer: *newer })
    } else {
        Err(Reason::TreesInconsistent.into())
    }
}
