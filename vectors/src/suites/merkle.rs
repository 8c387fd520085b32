//! Merkle inclusion proofs.

use crate::case::Case;
use crate::mint::Tree;
use serde_json::{Value, json};

fn case(name: &str, reply: &Value, tree: &Tree) -> Case {
    let case = Case::new(name).with("input", reply.to_string());
    case.with("root", tree.root()).with("size", tree.leaves.len().to_string())
}

/// Every case of `merkle.txt`.
pub fn cases() -> Vec<Case> {
    let valid = [(1, 0), (2, 1), (7, 0), (7, 5), (7, 6), (9, 8)].map(|(size, index)| {
        let tree = Tree::new(size);
        case(&format!("leaf {index} of {size}"), &tree.reply(index), &tree)
            .expect("VALID", "verified")
            .with("leaf", tree.leaves[index])
            .with("index", index.to_string())
            .with("path", tree.path(index).concat())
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

/// The files for `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let tree = Tree::new(7);
    vec![
        ("merkle-proof.json", format!("{:#}\n", tree.reply(5)).into()),
        ("merkle-root.txt", format!("{}\n", hex::encode(tree.root())).into()),
    ]
}
