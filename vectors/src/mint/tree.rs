//! Merkle proofs.

use super::sha256;
use serde_json::{Value, json};

/// A Merkle tree, by the recursive definitions of RFC 9162, sections 2.1.1, 2.1.3.1 and 2.1.4.1.
pub struct Tree {
    /// The hashed leaves.
    pub leaves: Vec<[u8; 32]>,
}

impl Tree {
    /// A tree of distinct leaves.
    pub fn new(size: u64) -> Self {
        Self { leaves: (0..size).map(|index| sha256(index.to_le_bytes())).collect() }
    }

    /// The root hash.
    pub fn root(&self) -> [u8; 32] {
        root(&self.leaves)
    }

    /// The inclusion path of a leaf.
    pub fn path(&self, index: usize) -> Vec<[u8; 32]> {
        path(&self.leaves, index)
    }

    /// A leaf's proof as the notary's API sends it.
    pub fn reply(&self, index: usize) -> Value {
        json!({
            "merkle_leaf": hex::encode(self.leaves[index]),
            "merkle_index": index,
            "merkle_tree_size": self.leaves.len(),
            "merkle_proof": self.path(index).iter().map(hex::encode).collect::<Vec<_>>(),
        })
    }

    /// The same as an anchor proof, which holds no leaf.
    pub fn anchor_proof(&self, index: usize) -> Value {
        json!({ "size": self.leaves.len(), "index": index, "path": self.reply(index)["merkle_proof"] })
    }

    /// The proof that this tree starts with that of its first `old_size` leaves.
    pub fn consistency(&self, old_size: usize) -> Vec<[u8; 32]> {
        subproof(&self.leaves, old_size, true)
    }

    /// That proof as the notary's API sends it.
    pub fn consistency_reply(&self, old_size: usize) -> Value {
        let stated = |leaves: &[_]| json!({ "size": leaves.len(), "root": hex::encode(root(leaves)) });
        let proof: Vec<_> = self.consistency(old_size).iter().map(hex::encode).collect();
        json!({ "from": stated(&self.leaves[..old_size]), "to": stated(&self.leaves), "proof": proof })
    }
}

fn subproof(leaves: &[[u8; 32]], old_size: usize, is_whole_old_tree: bool) -> Vec<[u8; 32]> {
    match halves(leaves) {
        _ if old_size == leaves.len() && is_whole_old_tree => vec![],
        _ if old_size == leaves.len() => vec![root(leaves)],
        (left, right) if old_size <= left.len() => {
            [subproof(left, old_size, is_whole_old_tree), vec![root(right)]].concat()
        }
        (left, right) => [subproof(right, old_size - left.len(), false), vec![root(left)]].concat(),
    }
}

fn halves(leaves: &[[u8; 32]]) -> (&[[u8; 32]], &[[u8; 32]]) {
    leaves.split_at(leaves.len().next_power_of_two() / 2)
}

fn root(leaves: &[[u8; 32]]) -> [u8; 32] {
    match halves(leaves) {
        ([], [leaf]) => *leaf,
        (left, right) => sha256([&[1][..], &root(left), &root(right)].concat()),
    }
}

fn path(leaves: &[[u8; 32]], index: usize) -> Vec<[u8; 32]> {
    match halves(leaves) {
        ([], _) => vec![],
        (left, right) if index < left.len() => [path(left, index), vec![root(right)]].concat(),
        (left, right) => [path(right, index - left.len()), vec![root(left)]].concat(),
    }
}
