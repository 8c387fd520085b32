import CKryVerify
import Foundation

/// A leaf that an RFC 9162 proof shows to be in a tree. That never shows that a given PDR is.
///
/// Both the root and the tree's size must come from a source that the caller trusts: a proof that could choose the
/// size could pass off an inner node as a leaf.
public struct MerkleLeaf: Hashable, Sendable {
    /// Its position, from 0.
    public let index: UInt64
    /// Its hash.
    public let hash: Bytes32

    /// Verifies a reply with `merkle_leaf`, `merkle_index`, `merkle_tree_size` and `merkle_proof`.
    public static func verify(
        _ json: some ContiguousBytes, root: Bytes32, treeSize: UInt64
    ) throws(VerificationError) -> MerkleLeaf {
        var out = kry_merkle_leaf()
        try expectValid { report in
            root.withPointer { root, _ in
                json.withPointer { kry_verify_merkle_json(report, &out, $0, $1, root, treeSize) }
            }
        }
        return MerkleLeaf(index: out.index, hash: Bytes32(tuple: out.hash))
    }

    /// The same for the caller's own leaf. The reply may also be an anchor proof, which has `index`, `size` and
    /// `path`, and no leaf.
    public static func verify(
        _ json: some ContiguousBytes, hash: Bytes32, root: Bytes32, treeSize: UInt64
    ) throws(VerificationError) -> MerkleLeaf {
        var out = kry_merkle_leaf()
        try expectValid { report in
            json.withPointer { kry_verify_merkle_leaf_json(report, &out, $0, $1, Array(hash), Array(root), treeSize) }
        }
        return MerkleLeaf(index: out.index, hash: Bytes32(tuple: out.hash))
    }

    /// Verifies a bare proof. `path` runs from the leaf's sibling upwards.
    public static func verify(
        hash: Bytes32, index: UInt64, path: [Bytes32], root: Bytes32, treeSize: UInt64
    ) throws(VerificationError) {
        try expectValid { report in
            path.withUnsafeBytes { hashes in
                hashes.withPointer { hashes, _ in
                    kry_verify_merkle(report, Array(hash), index, hashes, path.count, Array(root), treeSize)
                }
            }
        }
    }
}
