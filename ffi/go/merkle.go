package kryverify

// #include "kryverify.h"
import "C"

import "unsafe"

// A MerkleTree is an RFC 9162 tree. Both fields must come from a source that the caller trusts: a proof that could
// choose the size could pass off an inner node as a leaf.
type MerkleTree struct {
	Root [32]byte
	Size uint64
}

// A MerkleLeaf is a leaf that is already hashed.
type MerkleLeaf struct {
	Index uint64 // From 0.
	Hash  [32]byte
}

// VerifyProof verifies a reply with merkle_leaf, merkle_index, merkle_tree_size and merkle_proof.
//
// Success shows that the leaf is in the tree, and never that a given PDR is.
func (t MerkleTree) VerifyProof(json []byte) (*MerkleLeaf, error) {
	var report C.kry_report
	var out C.kry_merkle_leaf
	if C.kry_verify_merkle_json(&report, &out, at(json), size(json), array(&t.Root), C.uint64_t(t.Size)) != C.KRY_VALID {
		return nil, failure(&report)
	}
	return &MerkleLeaf{uint64(out.index), [32]byte(bytesOf(out.hash[:]))}, nil
}

// VerifyPath verifies that path, from the leaf's sibling upwards, leads to the root.
func (t MerkleTree) VerifyPath(leaf MerkleLeaf, path [][32]byte) error {
	var report C.kry_report
	return conclude(C.kry_verify_merkle(&report, array(&leaf.Hash), C.uint64_t(leaf.Index),
		array(unsafe.SliceData(path)), size(path), array(&t.Root), C.uint64_t(t.Size)), &report)
}
