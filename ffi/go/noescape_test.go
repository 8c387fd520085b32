//go:build !arm && !mips && !mipsle

package kryverify_test

import (
	"testing"

	"kryverify"
)

func TestArgumentsStayOnTheStack(t *testing.T) {
	var err error
	equal(t, testing.AllocsPerRun(10, func() { err = kryverify.MerkleTree{Size: 1}.VerifyPath(kryverify.MerkleLeaf{}, nil) }), 0)
	equal(t, err, nil)
}

func TestOptionsCostNoAllocation(t *testing.T) {
	key, record := sampleKey("notary.key"), sample("pdr.txt")
	allocations := func(options *kryverify.PDROptions) float64 {
		return testing.AllocsPerRun(100, func() { must(key.VerifyPDR(record, options)) })
	}
	equal(t, allocations(&kryverify.PDROptions{WorkHash: &must(key.VerifyPDR(record, nil)).PayloadHash}), allocations(nil))
}
