package kryverify

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
)

// MarshalJSON returns the refusal as the command prints it. Its "detail" is the text of Err.
func (e Error) MarshalJSON() ([]byte, error) {
	text, err := e.members().MarshalJSON()
	if e.Packet != nil && e.Packet.report != "" {
		text, err = packetReport(e.Packet.report)
	}
	if err != nil || e.Err == nil {
		return text, err
	}
	detail, err := json.Marshal(e.Err.Error())
	return appendASCII(text[:len(text)-1], fmt.Sprintf(`,"detail":%s}`, detail)), err
}

func (e Error) members() object {
	return object{{"verdict", e.Verdict}, {"reason", e.Reason}, {"message", e.Reason.Error()}}.
		with(e.Link >= 0, "link", e.Link).
		with(e.Field != "", "field", e.Field).
		with(e.Offset >= 0, "offset", e.Offset)
}

// String returns the JSON. Package fmt prints a pointer with [Error.Error] instead.
func (e Error) String() string { return jsonText(e) }

// LogValue makes both of slog's handlers log the JSON, where the text handler would log [Error.Error].
func (e *Error) LogValue() slog.Value {
	if e == nil {
		return slog.AnyValue(nil)
	}
	return slog.AnyValue(*e)
}

// MarshalJSON returns the JSON of Err if there is one, and otherwise that of Value.
func (r Result[T]) MarshalJSON() ([]byte, error) {
	var refusal *Error
	switch {
	case r.Err == nil && r.Value != nil:
		return json.Marshal(r.Value)
	case errors.As(r.Err, &refusal) && refusal != nil:
		return refusal.MarshalJSON()
	default:
		return notChecked(ReasonNotVerified, r.Err).MarshalJSON()
	}
}

// String returns the JSON.
func (r Result[T]) String() string { return jsonText(r) }

// MarshalText returns the name, such as "INVALID".
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.Error()), nil }

// MarshalText returns the name, such as "chain_hash_mismatch".
func (r Reason) MarshalText() ([]byte, error) { return []byte(r.Name()), nil }

// MarshalJSON returns the name too. Without it, slog's JSON handler would log the sentence, as for any error.
func (r Reason) MarshalJSON() ([]byte, error) { return json.Marshal(r.Name()) }

// MarshalJSON returns an array of the names.
func (u Unchecked) MarshalJSON() ([]byte, error) { return json.Marshal(u.Names()) }
