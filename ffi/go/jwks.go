package kryverify

// #include "kryverify.h"
import "C"

import (
	"cmp"
	"slices"
)

// A JWKS is the JSON of an issuer's keys, as at https://ckrets.ai/.well-known/jwks.json.
type JWKS []byte

// A KeyUse is what a key of a JWKS may sign. A key for one use never counts for the other.
type KeyUse int32

const (
	// ForReceipts is the use "sig", or none.
	ForReceipts KeyUse = C.KRY_KEY_USE_RECEIPTS
	// ForWebhooks is the use "ckrets-event".
	ForWebhooks KeyUse = C.KRY_KEY_USE_WEBHOOKS
)

// A PreparedJWKS gives the verdicts of its [JWKS], and takes batches. It has tables for one of the keys, whose
// signatures it checks several times sooner. The other keys still count.
type PreparedJWKS struct {
	jwks   JWKS
	tables memory
}

// Prepare builds the tables of the key with this kid and use. Each bit of the window, from 4 to 12, nearly doubles
// their size. 0 stands for 11, which takes 3 MiB.
func (j JWKS) Prepare(kid string, use KeyUse, windowBits uint8) (*PreparedJWKS, error) {
	var report C.kry_report
	p, name := j.withRoom(windowBits), []byte(kid)
	if !C.kry_es256_prepare(p.tables.at(), p.tables.size(), &report, at(j), size(j), at(name), size(name), C.kry_key_use(use)) {
		return nil, failure(&report)
	}
	return p, nil
}

// PrepareFor is as [JWKS.Prepare], for the key that a receipt names. It does not verify the receipt.
func (j JWKS) PrepareFor(receipt []byte, windowBits uint8) (*PreparedJWKS, error) {
	receipt, err := decodeReceipt(receipt)
	if err != nil {
		return nil, err
	}
	p := j.withRoom(windowBits)
	if err := withWorkspace(C.kry_receipt_workspace_size(size(receipt)), func(work memory, report *C.kry_report) bool {
		return bool(C.kry_receipt_prepare(p.tables.at(), p.tables.size(), work.at(), work.size(), report,
			at(receipt), size(receipt), at(j), size(j)))
	}); err != nil {
		return nil, err
	}
	return p, nil
}

func (j JWKS) withRoom(windowBits uint8) *PreparedJWKS {
	return &PreparedJWKS{slices.Clone(j), newMemory(C.kry_es256_prepared_size(C.uint32_t(cmp.Or(windowBits, 11))))}
}
