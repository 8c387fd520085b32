import CKryVerify
import Foundation

/// An RFC 9162 tree. Both of its values must come from a source that the caller trusts.
public struct MerkleTree: Hashable, Sendable {
    /// The root hash.
    public var root: Bytes32
    /// The number of leaves.
    public var size: UInt64

    /// The tree with this root and size.
    public init(root: Bytes32, size: UInt64) {
        self.root = root
        self.size = size
    }

    /// Verifies a reply with `from`, `to` and `proof`, which shows that this tree starts with all the leaves of the
    /// older one. That does not show that others see the same log.
    public func verifyConsistency(_ json: some ContiguousBytes, with older: MerkleTree) throws(VerificationError) {
        try expectValid { report in
            json.withPointer {
                kry_verify_merkle_consistency_json(report, $0, $1, Array(older.root), older.size, Array(root), size)
            }
        }
    }

    /// The same for the proof's hashes alone.
    public func verifyConsistency(path: [Bytes32], with older: MerkleTree) throws(VerificationError) {
        let hashes = Array(path.joined())
        try expectValid {
            kry_verify_merkle_consistency($0, hashes, path.count, Array(older.root), older.size, Array(root), size)
        }
    }
}
