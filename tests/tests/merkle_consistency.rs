//! Consistency proofs, against the recursive definition of RFC 9162.

use kryverify::Reason;
use kryverify::merkle::{self, verify_consistency};
use kryverify_vectors::mint::Tree;

const LARGEST: u64 = 70;

fn trusted(tree: &Tree) -> merkle::Tree {
    merkle::Tree { root: tree.root(), size: tree.leaves.len() as u64 }
}

#[test]
fn every_pair_of_sizes_has_its_proof_and_no_other() {
    let trees = Vec::from_iter((1..=LARGEST).map(|size| trusted(&Tree::new(size))));
    for newer in &trees {
        let minted = Tree::new(newer.size);
        for older in &trees[..newer.size as usize] {
            let (proof, sizes) = (minted.consistency(older.size as usize), (older.size, newer.size));
            assert_eq!(verify_consistency(&proof, older, newer).unwrap().older(), older, "{sizes:?}");

            let holds = |proof: &[_], older: &_, newer: &_| verify_consistency(proof, older, newer).is_ok();
            let other_root = |tree: &merkle::Tree| merkle::Tree { root: [7; 32], ..*tree };
            assert!(
                !holds(&proof, &other_root(older), newer) && !holds(&proof, older, &other_root(newer)),
                "{sizes:?}"
            );
            assert!(!holds(&[&proof[..], &[newer.root]].concat(), older, newer), "{sizes:?}");
            for place in 0..proof.len() {
                let mut changed = proof.clone();
                changed[place][0] ^= 1;
                assert!(!holds(&changed, older, newer) && !holds(&proof[..place], older, newer), "{sizes:?}");
            }
            assert_eq!(Vec::from_iter(trees.iter().filter(|tree| holds(&proof, tree, newer))), [older]);
        }
    }
}

#[test]
fn a_log_that_was_rewritten_has_no_proof() {
    for size in 1..20 {
        let mut rewritten = Tree::new(20);
        rewritten.leaves[size - 1][0] ^= 1;
        let outcome = verify_consistency(
            &rewritten.consistency(size),
            &trusted(&Tree::new(size as u64)),
            &trusted(&rewritten),
        );
        assert_eq!(outcome.unwrap_err().reason, Reason::TreesInconsistent);
    }
}

#[test]
fn the_largest_sizes_do_not_overflow() {
    let tree = |size| merkle::Tree { root: [0; 32], size };
    for older in [1, 1 << 63, u64::MAX - 1] {
        assert_eq!(
            verify_consistency(&[], &tree(older), &tree(u64::MAX)).unwrap_err().reason,
            Reason::PathLength
        );
    }
}
