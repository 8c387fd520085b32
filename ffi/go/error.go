package kryverify

// #include "kryverify.h"
import "C"

import (
	"fmt"
	"strings"
	"unicode"
)

// A Verdict is one of the three ways in which an input is not VALID.
type Verdict int32

const (
	// ErrInvalid means that the input was read, and a check failed.
	ErrInvalid Verdict = C.KRY_INVALID
	// ErrParse means that the input is not well formed.
	ErrParse Verdict = C.KRY_PARSE_ERROR
	// ErrNotChecked means that nothing is known: a limit, a bad argument or a failed read. It is no sign of forgery.
	ErrNotChecked Verdict = C.KRY_NOT_CHECKED
)

// Error returns "INVALID", "PARSE_ERROR" or "NOT_CHECKED".
func (v Verdict) Error() string {
	return C.GoString(C.kry_verdict_name(C.kry_verdict(v)))
}

// A Reason is the cause of a verdict. Later versions add more.
type Reason int32

// Name returns a stable name, such as "chain_hash_mismatch".
func (r Reason) Name() string {
	return C.GoString(C.kry_reason_name(C.kry_reason(r)))
}

// Error returns one sentence for a person. Its wording may change.
func (r Reason) Error() string {
	return C.GoString(C.kry_reason_sentence(C.kry_reason(r)))
}

// An Error tells why an input is not VALID, and where.
type Error struct {
	Verdict Verdict
	Reason  Reason
	Link    int64        // The position in an attestation's links, from 0, or -1.
	Field   string       // The member at fault, or "".
	Offset  int64        // Bytes from the start of the input to the fault, or to what holds it, or -1.
	Packet  *PacketFault // The place in a packet, or nil.
	Err     error        // What stopped the input from being read, or nil.
}

// Error returns one line that is safe to print.
func (e *Error) Error() string {
	if e == nil {
		return "<nil>"
	}
	message := "kryverify: " + e.Verdict.Error() + ": " + e.explanation()
	if e.Err != nil {
		message += ": " + e.Err.Error()
	}
	return printable(message)
}

// Unwrap returns the verdict, the reason and, if there is one, Err.
func (e *Error) Unwrap() []error {
	if e == nil {
		return nil
	}
	if e.Err != nil {
		return []error{e.Verdict, e.Reason, e.Err}
	}
	return []error{e.Verdict, e.Reason}
}

func (e *Error) explanation() string {
	if e.Packet != nil {
		return e.Packet.Message
	}
	place, text := e.Field, e.Reason.Error()
	if e.Link >= 0 {
		place = strings.TrimSuffix(fmt.Sprintf("links[%d].%s", e.Link, e.Field), ".")
	}
	if place != "" {
		text = place + ": " + text
	}
	if e.Offset >= 0 {
		text += fmt.Sprintf(" (byte %d)", e.Offset)
	}
	return text
}

func printable(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, `\u{%x}`, r)
		}
	}
	return escaped.String()
}

func failure(report *C.kry_report) *Error {
	err := &Error{Verdict: Verdict(report.verdict), Reason: Reason(report.reason), Link: -1, Offset: -1}
	err.Field = textOf(report.field[:])
	if report.has_link {
		err.Link = int64(report.link)
	}
	if report.has_offset {
		err.Offset = int64(report.offset)
	}
	return err
}

// conclude turns what a verify call returned into nil or its failure.
func conclude(result C.kry_result, report *C.kry_report) error {
	if result == C.KRY_VALID {
		return nil
	}
	return failure(report)
}

// notChecked is for an input that never reached the library.
func notChecked(reason Reason, cause error) *Error {
	return &Error{Verdict: ErrNotChecked, Reason: reason, Link: -1, Offset: -1, Err: cause}
}
