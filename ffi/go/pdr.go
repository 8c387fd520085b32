package kryverify

// #include "kryverify.h"
import "C"

import (
	"bytes"
	"runtime"
	"unsafe"
)

// PDROptions say what a PDR must say. Only nil asks for no check, so a setting that is empty by mistake skips none.
// A check that the record's form rules out fails.
type PDROptions struct {
	Issuer   []byte    // The notary's account. An internal record has none.
	Subject  []byte    // The agent's account, whose hash the record holds.
	WorkHash *[32]byte // The SHA-256 of the work.

	// What a version 4 record binds to the work. Give both with WorkHash, and for no other version.
	// [PDR.Unchecked] tells whether the signature itself holds.
	AgentSignature *[64]byte
	AgentKey       *Key

	// The raw internal record that locked the escrow which this one settles. It is verified under the same key.
	EscrowLock []byte

	// The payment types to accept. With nil an unpaid record passes too.
	PaymentTypes []PaymentType
}

// VerifyPDR verifies a PDR, in any spelling that [DecodePDR] takes, under the notary's key.
//
// Success shows that this key signed these fields. It does not show that the time is right or that the payment was
// made, nor, without WorkHash, which work the record is for.
func (k Key) VerifyPDR(record []byte, options *PDROptions) (*PDR, error) {
	return verifyPDR([]Key{k}, nil, nil, record, options)
}

// VerifyPDRAny is as [Key.VerifyPDR], under whichever of these keys signed the record. [PDR.Key] tells which.
func VerifyPDRAny(record []byte, keys []Key, options *PDROptions) (*PDR, error) {
	if len(keys) == 0 {
		return nil, notChecked(ReasonBadArgument, nil)
	}
	return verifyPDR(keys, nil, nil, record, options)
}

// VerifyPDR is as [Key.VerifyPDR].
func (k *PreparedKey) VerifyPDR(record []byte, options *PDROptions) (*PDR, error) {
	return verifyPDR(nil, orZero(k).tables, nil, record, options)
}

// verifyPDR takes keys, tables or a set, since a callback in their place would make Go move every argument to the heap.
func verifyPDR(keys []Key, tables memory, set *keySet, record []byte, options *PDROptions) (*PDR, error) {
	var report C.kry_report
	var raw C.kry_pdr_bytes
	if !C.kry_pdr_decode(&report, &raw, at(record), size(record)) {
		return nil, failure(&report)
	}
	var loan loan
	defer loan.end()
	cOptions := options.toC(&loan)
	var out C.kry_pdr
	var result C.kry_result
	switch {
	case set != nil:
		cache, trusted := set.current()
		result = C.kry_verify_pdr_cached(cache, &report, &out, &raw.bytes[0], C.size_t(raw.len), trusted.at(), trusted.size(), cOptions)
		runtime.KeepAlive(set)
	case len(keys) == 1:
		result = C.kry_verify_pdr(&report, &out, &raw.bytes[0], C.size_t(raw.len), at(keys[0][:]), cOptions)
	case len(keys) > 1:
		result = C.kry_verify_pdr_any(&report, &out, &raw.bytes[0], C.size_t(raw.len), at(keys[0][:]), size(keys), cOptions)
	default:
		result = C.kry_verify_pdr_prepared(tables.at(), tables.size(), &report, &out, &raw.bytes[0], C.size_t(raw.len), cOptions)
	}
	if result != C.KRY_VALID {
		return nil, failure(&report)
	}
	return pdrOf(&out), nil
}

// VerifyPDRBatch is as [Key.VerifyPDR] for each record, and sooner.
func (k *PreparedKey) VerifyPDRBatch(records [][]byte, options *PDROptions) []Result[PDR] {
	var loan loan
	defer loan.end()
	tables, cOptions := orZero(k).tables, options.toC(&loan)
	raw, decodeErrs := decodeEach(records, DecodePDR)
	results, outs := make([]Result[PDR], 0, len(records)), make([]C.kry_pdr, min(len(records), batchLen))
	for b := range batches(raw) {
		C.kry_verify_pdr_batch(tables.at(), tables.size(), &b.reports[0], &outs[0],
			at(b.records), size(b.records), &b.lengths[0], size(b.lengths), cOptions)
		results = appendResults(results, b, func(i int) (*PDR, error) { return pdrOf(&outs[i]), nil })
	}
	return withErrors(results, decodeErrs)
}

// VerifyPDREnvelope verifies a signature in a PDR's envelope over any payload. AOTrust calls this NEP-413, but
// wallets sign something else: see [Key.VerifyNEP413].
func (k Key) VerifyPDREnvelope(payload []byte, signature [64]byte) error {
	var report C.kry_report
	return conclude(C.kry_verify_pdr_envelope(&report, at(payload), size(payload), array(&signature), at(k[:])), &report)
}

// DecodePDR returns the raw bytes of a PDR that is held as raw bytes, hex, base64, base64url, a link or a reply with
// "pdr_b64", in quotes or wrapped over lines. It verifies nothing.
func DecodePDR(input []byte) ([]byte, error) {
	var report C.kry_report
	var raw C.kry_pdr_bytes
	if !C.kry_pdr_decode(&report, &raw, at(input), size(input)) {
		return nil, failure(&report)
	}
	return bytes.Clone(bytesOf(raw.bytes[:raw.len])), nil
}

// An UnverifiedPDR is what a record says, with no signature checked: anyone could have written it.
type UnverifiedPDR struct {
	Claimed PDR
}

// ParseUnverifiedPDR reads a PDR's fields without checking its signature.
func ParseUnverifiedPDR(record []byte) (*UnverifiedPDR, error) {
	raw, err := DecodePDR(record)
	if err != nil {
		return nil, err
	}
	var report C.kry_report
	var out C.kry_pdr_unverified
	if !C.kry_pdr_parse_unverified(&report, &out, at(raw), size(raw)) {
		return nil, failure(&report)
	}
	return &UnverifiedPDR{*pdrOf(&out.claimed)}, nil
}

func (o *PDROptions) toC(loan *loan) *C.kry_pdr_options {
	if o == nil {
		return nil
	}
	var options C.kry_pdr_options
	options.issuer, options.issuer_len = pin(loan, at(o.Issuer)), size(o.Issuer)
	options.subject, options.subject_len = pin(loan, at(o.Subject)), size(o.Subject)
	options.work_hash = pin(loan, array(o.WorkHash))
	options.agent_signature = pin(loan, array(o.AgentSignature))
	options.agent_key = pin(loan, array((*[32]byte)(o.AgentKey)))
	options.escrow_lock, options.escrow_lock_len = pin(loan, at(o.EscrowLock)), size(o.EscrowLock)
	payments := (*C.uint8_t)(unsafe.SliceData(o.PaymentTypes))
	options.payment_types, options.payment_types_len = pin(loan, payments), size(o.PaymentTypes)
	return lend(loan, options)
}
