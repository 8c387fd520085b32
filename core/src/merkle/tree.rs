//! The shape of a tree, and the way from a node to its root, which both kinds of proof take.

use crate::json::{Field, Value};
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

/// A proof's hashes, from the lowest level upwards.
pub(super) trait Path: Iterator<Item = Result<[u8; 32], Failure>> {}

impl<I: Iterator<Item = Result<[u8; 32], Failure>>> Path for I {}

pub(super) fn read_path(proof: Field) -> Result<impl Path, Failure> {
    let nodes = proof.read(Value::elements, Reason::NotAnArray)?;
    Ok(nodes.map(move |node| read_hash(node).ok_or(proof.fault(Reason::BadHash).into())))
}

pub(super) fn read_hash(value: Value<'_>) -> Option<[u8; 32]> {
    hex::FromHex::from_hex(value.as_str()?.unescape(&mut [0; 64]).ok()?).ok()
}

/// Checks that a proof states the size that the caller trusts.
pub(super) fn ensure_size(size: Field, tree: &Tree) -> Result<(), Failure> {
    Ok(size.ensure(size.read(Value::as_u64, Reason::NotAnInteger)? == tree.size, Reason::TreeSizeMismatch)?)
}

pub(super) fn parent(left: &[u8; 32], right: &[u8; 32]) -> [u8; 32] {
    Sha256::new().chain_update([1]).chain_update(left).chain_update(right).finalize()
}

/// The root that `path` leads to from the node at `position`, on a level whose last node is at `last`. All of the path
/// must be used. `on_left` is shown each sibling that lies to the left.
pub(super) fn climb(
    mut node: [u8; 32],
    (mut position, mut last): (u64, u64),
    mut path: impl Path,
    mut on_left: impl FnMut(&[u8; 32]),
) -> Result<[u8; 32], Failure> {
    while last > 0 {
        let is_right_child = position % 2 == 1;
        // The last node of a level moves up unchanged if it has no sibling.
        if is_right_child || position < last {
            let sibling = path.next().ok_or(Reason::PathLength)??;
            if is_right_child {
                on_left(&sibling);
            }
            let [left, right] = if is_right_child { [sibling, node] } else { [node, sibling] };
            node = parent(&left, &right);
        }
        (position, last) = (position / 2, last / 2);
    }
    if path.next().is_some() { Err(Reason::PathLength.into()) } else { Ok(node) }
}
