package kryverify

// #include "kryverify.h"
import "C"

// Unmatched are the receipts that took no row of the provider's export, in per-request mode.
type Unmatched struct {
	ByReason map[string]uint64  // All of them, counted under each reason that some receipt has.
	Receipts []UnmatchedReceipt // The first 20, in the order of their file.
}

// An UnmatchedReceipt is a receipt that took no row.
type UnmatchedReceipt struct {
	Reason string // Why, such as "TOKEN_MISMATCH" or "DUPLICATE_ID".
	ID     string // Its receipt_id if that is a short run of ASCII letters, digits, '-', '_' and '.', and otherwise "".
	Offset uint64 // Where it starts in the T1 manifest, or in the mint log if there is none.
}

func unmatchedOf(out *C.kry_unmatched) Unmatched {
	unmatched := Unmatched{ByReason: map[string]uint64{}}
	for _, count := range out.by_reason[:out.by_reason_len] {
		unmatched.ByReason[textOf(count.reason[:])] = uint64(count.count)
	}
	for _, receipt := range out.receipts[:out.receipts_len] {
		listed := UnmatchedReceipt{textOf(receipt.reason[:]), textOf(receipt.id[:]), uint64(receipt.offset)}
		unmatched.Receipts = append(unmatched.Receipts, listed)
	}
	return unmatched
}
