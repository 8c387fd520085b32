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

	verified bool // Only a verify call sets it, so that no other value encodes as VALID.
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
	return leafOf(&out), nil
}

// VerifyLeaf is as [MerkleTree.VerifyProof], for the caller's own leaf. The reply may also be an anchor proof, which
// has index, size and path, and no leaf.
func (t MerkleTree) VerifyLeaf(json []byte, leaf [32]byte) (*MerkleLeaf, error) {
	var report C.kry_report
	var out C.kry_merkle_leaf
	if C.kry_verify_merkle_leaf_json(&report, &out, at(json), size(json), array(&leaf), array(&t.Root),
		C.uint64_t(t.Size)) != C.KRY_VALID {
		return nil, failure(&report)
	}
	return leafOf(&out), nil
}

func leafOf(out *C.kry_merkle_leaf) *MerkleLeaf {
	return &MerkleLeaf{uint64(out.index), [32]byte(bytesOf(out.hash[:])), true}
}

// VerifyPath verifies that path, from the leaf's sibling upwards, leads to the root.
func (t MerkleTree) VerifyPath(leaf MerkleLeaf, path [][32]byte) error {
	var report C.kry_report
	return conclude(C.kry_verify_merkle(&report, array(&leaf.Hash), C.uint64_t(leaf.Index),
		array(unsafe.SliceData(path)), size(path), array(&t.Root), C.uint64_t(t.Size)), &report)
}

// VerifyConsistency verifies a reply with from, to and proof.
//
// Success shows that this tree starts with all the leaves of the older one, and not that others see the same log.
func (t MerkleTree) VerifyConsistency(json []byte, older MerkleTree) error {
	var report C.kry_report
	return conclude(C.kry_verify_merkle_consistency_json(&report, at(json), size(json),
		array(&older.Root), C.uint64_t(older.Size), array(&t.Root), C.uint64_t(t.Size)), &report)
}

// VerifyConsistencyPath is as [MerkleTree.VerifyConsistency], for the proof's hashes alone.
func (t MerkleTree) VerifyConsistencyPath(proof [][32]byte, older MerkleTree) error {
	var report C.kry_report
	return conclude(C.kry_verify_merkle_consistency(&report, array(unsafe.SliceData(proof)), size(proof),
		array(&older.Root), C.uint64_t(older.Size), array(&t.Root), C.uint64_t(t.Size)), &report)
}
