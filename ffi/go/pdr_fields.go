package kryverify

// #include "kryverify.h"
import "C"

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

// A PDR holds the fields of a notary's record.
type PDR struct {
	Version     uint8 // 2 for v2.2, 3 for v2.3 and the internal form, 4 for the bilateral v2.4.
	PaymentType PaymentType
	Time        time.Time
	SubjectHash [32]byte // The SHA-256 of the agent's account. Often zero.
	PayloadHash [32]byte // The SHA-256 of the work, or in version 4 the binding hash.
	Signature   [64]byte
	External    *ExternalPDR // Nil in the notary's internal form.
	Internal    *InternalPDR // Nil in every other.

	Key       Key       // The key that signed. Zero in an unverified record.
	Unchecked Unchecked // UncheckedWork and UncheckedAgentSignature, where they apply. Zero in an unverified record.

	timestamp uint64 // The seconds as they were signed, which can be more than Time holds.
	verified  bool   // Only a verify call sets it, so that no other value encodes as VALID.
}

// ExternalPDR holds what only the published forms have.
type ExternalPDR struct {
	Issuer      string   // The notary's account. It need not be text.
	MerkleRoot  [32]byte // The root of the day's anchor. Often zero.
	PaymentHash [32]byte // The hash of the payment's transaction.
}

// InternalPDR holds what only the notary's 193-byte form has.
type InternalPDR struct {
	Type            uint8
	SigningMode     uint8 // 1 for an ordinary record, 2 for a bilateral one.
	ReputationCount uint16
	GlobalSeq       uint64 // The record's number in the notary's sequence.
	ParentSeq       uint64 // In a settled escrow, the GlobalSeq of its lock.
	TaskID          [16]byte
	SemanticAnchor  [8]byte // Its meaning is unpublished.
	PaymentRef      [4]byte // The first bytes of the payment's hash.
}

// A PaymentType tells how the notary was paid.
type PaymentType uint8

// String returns a name such as "X402_BASE", or the number if the notary has published none.
func (p PaymentType) String() string {
	return cmp.Or(C.GoString(C.kry_pdr_payment_name(C.uint8_t(p))), strconv.Itoa(int(p)))
}

// ParsePaymentType returns the type that [PaymentType.String] spells this way, in any letter case.
func ParsePaymentType(name string) (PaymentType, error) {
	for number := range 256 {
		if strings.EqualFold(PaymentType(number).String(), name) {
			return PaymentType(number), nil
		}
	}
	return 0, notChecked(ReasonBadArgument, nil)
}

func pdrOf(out *C.kry_pdr) *PDR {
	pdr := &PDR{
		Version:     uint8(out.version),
		PaymentType: PaymentType(out.payment_type),
		Time:        unixTime(out.timestamp).Add(time.Duration(out.timestamp_ns % 1e9)),
		SubjectHash: [32]byte(bytesOf(out.subject_hash[:])),
		PayloadHash: [32]byte(bytesOf(out.payload_hash[:])),
		Signature:   [64]byte(bytesOf(out.signature[:])),
		Key:         Key(bytesOf(out.key[:])),
		Unchecked:   Unchecked(out.unchecked),
		timestamp:   uint64(out.timestamp),
	}
	pdr.verified = pdr.Key != Key{} // The library names a key only if its signature holds.
	if out.internal {
		pdr.Internal = &InternalPDR{
			Type:            uint8(out.pdr_type),
			SigningMode:     uint8(out.signing_mode),
			ReputationCount: uint16(out.reputation_count),
			GlobalSeq:       uint64(out.global_seq),
			ParentSeq:       uint64(out.parent_seq),
			TaskID:          [16]byte(bytesOf(out.task_id[:])),
			SemanticAnchor:  [8]byte(bytesOf(out.semantic_anchor[:])),
			PaymentRef:      [4]byte(bytesOf(out.payment_ref[:])),
		}
	} else {
		pdr.External = &ExternalPDR{
			Issuer:      string(bytesOf(out.issuer_id[:out.issuer_len])),
			MerkleRoot:  [32]byte(bytesOf(out.merkle_root[:])),
			PaymentHash: [32]byte(bytesOf(out.payment_hash[:])),
		}
	}
	return pdr
}
