package kryverify

// #include "kryverify.h"
import "C"

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"strings"
)

// String returns the key in hex.
func (k Key) String() string { return hex.EncodeToString(k[:]) }

// MarshalJSON returns the report that the command prints.
func (p PDR) MarshalJSON() ([]byte, error) { return report(p.verified, p.members()) }

// String returns the JSON.
func (p PDR) String() string { return jsonText(p) }

// MarshalJSON returns the verdict NOT_CHECKED, and the record's fields under "claimed".
func (u UnverifiedPDR) MarshalJSON() ([]byte, error) { return report(false, u.Claimed.members()) }

// String returns the JSON.
func (u UnverifiedPDR) String() string { return jsonText(u) }

func (p PDR) members() object {
	var form string
	var fields object
	if record := p.External; record != nil {
		form, fields = "external", object{
			{"issuer", lossyText(record.Issuer)},
			{"subject_hash", hexBytes(p.SubjectHash[:])}, {"payload_hash", hexBytes(p.PayloadHash[:])},
			{"merkle_root", hexBytes(record.MerkleRoot[:])}, {"payment_hash", hexBytes(record.PaymentHash[:])},
		}
	} else if record := p.Internal; record != nil {
		form, fields = "internal", object{
			{"pdr_type", record.Type}, {"task_id", hexBytes(record.TaskID[:])},
			{"agent_account_hash", hexBytes(p.SubjectHash[:])}, {"work_hash", hexBytes(p.PayloadHash[:])},
			{"timestamp_ns", p.timestamp*1e9 + uint64(p.Time.Nanosecond())},
			{"global_seq", record.GlobalSeq}, {"parent_seq", record.ParentSeq},
			{"payment_ref", hexBytes(record.PaymentRef[:])}, {"semantic_anchor", hexBytes(record.SemanticAnchor[:])},
			{"signing_mode", record.SigningMode}, {"reputation_count", record.ReputationCount},
		}
	}
	payment := cmp.Or(C.GoString(C.kry_pdr_payment_name(C.uint8_t(p.PaymentType))), "unlisted")
	members := object{
		{"form", form}, {"version", p.Version}, {"timestamp", p.timestamp},
		{"payment_type", p.PaymentType}, {"payment_name", payment},
	}
	return append(append(members, fields...), member{"key", p.Key}, member{"unchecked", p.Unchecked})
}

// MarshalJSON returns the report that the command prints.
func (n NEP413) MarshalJSON() ([]byte, error) {
	members := object{{"signed_message", n.Message}, {"recipient", n.Recipient}, {"nonce", n.Nonce[:]}}.
		with(n.CallbackURL != nil, "callback_url", n.CallbackURL)
	return report(n.verified, append(members, member{"unchecked", n.Unchecked}))
}

// String returns the JSON.
func (n NEP413) String() string { return jsonText(n) }

// MarshalJSON returns the report that the command prints.
func (l MerkleLeaf) MarshalJSON() ([]byte, error) {
	return report(l.verified, object{{"leaf", hexBytes(l.Hash[:])}, {"index", l.Index}})
}

// String returns the JSON.
func (l MerkleLeaf) String() string { return jsonText(l) }

// MarshalJSON returns the report that the command prints.
func (r Receipt) MarshalJSON() ([]byte, error) {
	return report(r.verified, object{{"unchecked", r.Unchecked}, {"claims", r.Claims}})
}

// String returns the JSON.
func (r Receipt) String() string { return jsonText(r) }

// MarshalJSON returns the report that the command prints, which has the delivery's whole body.
func (w Webhook) MarshalJSON() ([]byte, error) {
	// The library takes a byte-order mark before JSON, and package json does not.
	body := json.RawMessage(strings.TrimPrefix(w.body, "\ufeff"))
	return report(w.verified, object{{"id", w.ID}, {"created", w.Created.Unix()}}.with(len(body) > 0, "body", body))
}

// String returns the JSON.
func (w Webhook) String() string { return jsonText(w) }
