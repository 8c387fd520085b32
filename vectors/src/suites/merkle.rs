//! Merkle inclusion and consistency proofs.

use crate::case::Case;
use crate::mint::Tree;
use crate::mint::savings::with;
use serde_json::{Value, json};

fn case(name: &str, reply: &Value, tree: &Tree) -> Case {
    let case = Case::new(name).with("input", reply.to_string());
    case.with("root", tree.root()).with("size", tree.leaves.len().to_string())
}

/// Every case of `merkle.txt`.
pub fn cases() -> Vec<Case> {
    [inclusion(), asked_leaves(), consistency()].concat()
}

fn included(case: Case, tree: &Tree, index: usize) -> Case {
    let case = case.expect("VALID", "verified").with("leaf", tree.leaves[index]);
    case.with("index", index.to_string()).with("path", tree.path(index).concat())
}

fn inclusion() -> Vec<Case> {
    let valid = [(1, 0), (2, 1), (7, 0), (7, 5), (7, 6), (9, 8)].map(|(size, index)| {
        let tree = Tree::new(size);
        included(case(&format!("leaf {index} of {size}"), &tree.reply(index), &tree), &tree, index)
    });
    let tree = Tree::new(4);
    let edited = |name, member: &str, value| {
        let mut reply = tree.reply(1);
        reply[member] = value;
        case(name, &reply, &tree)
    };
    let path: Vec<_> = tree.path(1).iter().map(hex::encode).collect();
    let root = hex::encode(tree.root());
    let root_as_leaf =
        json!({"merkle_leaf": root, "merkle_index": 0, "merkle_tree_size": 1, "merkle_proof": []});
    let refused = [
        edited("another index", "merkle_index", json!(0)).expect("INVALID", "root_mismatch"),
        edited("index at the size", "merkle_index", json!(4)).expect("INVALID", "index_beyond_tree"),
        edited("negative index", "merkle_index", json!(-1)).expect("INVALID", "not_an_integer"),
        edited("short path", "merkle_proof", json!(path[..1])).expect("INVALID", "path_length"),
        edited("long path", "merkle_proof", json!([path[0], path[1], root])).expect("INVALID", "path_length"),
        edited("short leaf", "merkle_leaf", json!(root[2..])).expect("PARSE_ERROR", "bad_hash"),
        case("the root as a leaf", &root_as_leaf, &tree).expect("INVALID", "tree_size_mismatch"),
    ];
    valid.into_iter().chain(refused).collect()
}

fn asked_leaves() -> Vec<Case> {
    let tree = Tree::new(7);
    let asking =
        |name, reply: &Value, index: usize| case(name, reply, &tree).with("asked_leaf", tree.leaves[index]);
    let (reply, anchor_proof) = (tree.reply(5), tree.anchor_proof(5));
    let both = with(reply.clone(), tree.anchor_proof(4));
    vec![
        included(asking("an anchor proof", &anchor_proof, 5), &tree, 5),
        included(asking("a reply for the leaf that is asked for", &reply, 5), &tree, 5),
        case("an anchor proof with no leaf", &anchor_proof, &tree).expect("NOT_CHECKED", "leaf_needed"),
        asking("an anchor proof for another leaf", &anchor_proof, 4).expect("INVALID", "root_mismatch"),
        asking("a reply for another leaf", &reply, 4).expect("INVALID", "leaf_mismatch"),
        asking("an anchor proof inside another leaf's reply", &both, 4).expect("INVALID", "leaf_mismatch"),
        asking("an anchor proof for another size", &with(anchor_proof.clone(), json!({ "size": 8 })), 5)
            .expect("INVALID", "tree_size_mismatch"),
    ]
}

fn consistency() -> Vec<Case> {
    let between = |name: &str, reply: &Value, old_size: u64, size| {
        let old_root = Tree::new(old_size.max(1)).root();
        case(name, reply, &Tree::new(size)).with("old_root", old_root).with("old_size", old_size.to_string())
    };
    let valid = [(1, 2), (4, 7), (3, 7), (6, 9), (7, 7)].map(|(old_size, size)| {
        let tree = Tree::new(size);
        between(
            &format!("from {old_size} to {size}"),
            &tree.consistency_reply(old_size as usize),
            old_size,
            size,
        )
        .expect("VALID", "verified")
        .with("path", tree.consistency(old_size as usize).concat())
    });
    let reply = Tree::new(7).consistency_reply(3);
    let edited = |name, pointer, value, reason| {
        let mut reply = reply.clone();
        *reply.pointer_mut(pointer).unwrap() = value;
        between(name, &reply, 3, 7).expect("INVALID", reason)
    };
    let other = json!(hex::encode([7; 32]));
    let refused = [
        edited("a changed hash in a consistency proof", "/proof/1", other.clone(), "trees_inconsistent"),
        edited("an empty consistency proof", "/proof", json!([]), "path_length"),
        edited("another older root", "/from/root", other.clone(), "other_tree"),
        edited("another newer root", "/to/root", other, "other_tree"),
        edited("another older size", "/from/size", json!(2), "tree_size_mismatch"),
        edited("another newer size", "/to/size", json!(8), "tree_size_mismatch"),
        between("an empty older tree", &reply, 0, 7).expect("NOT_CHECKED", "bad_older_tree"),
        between("an older tree that is larger", &reply, 7, 3).expect("NOT_CHECKED", "bad_older_tree"),
    ];
    valid.into_iter().chain(refused).collect()
}

/// The files for `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let tree = Tree::new(7);
    vec![
        ("merkle-proof.json", format!("{:#}\n", tree.reply(5)).into()),
        ("merkle-consistency.json", format!("{:#}\n", tree.consistency_reply(3)).into()),
        ("merkle-old-root.txt", format!("{}\n", hex::encode(Tree::new(3).root())).into()),
        ("merkle-root.txt", format!("{}\n", hex::encode(tree.root())).into()),
    ]
}
