package kryverify

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// An object is the members of a JSON object, in order.
type object []member

type member struct {
	name  string
	value any
}

func (o object) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, member := range o {
		value, err := json.Marshal(member.value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = appendASCII(fmt.Appendf(text, "%q:", member.name), string(value))
	}
	return append(text, '}'), nil
}

// with adds a member that only some objects have.
func (o object) with(isPresent bool, name string, value any) object {
	if !isPresent {
		return o
	}
	return append(o, member{name, value})
}

// report encodes a result. What no verify call returned is a refusal, with its fields set apart under "claimed".
func report(verified bool, members object) ([]byte, error) {
	if verified {
		return append(object{{"verdict", "VALID"}, {"reason", "verified"}}, members...).MarshalJSON()
	}
	// These two tell what a check found, and an empty "unchecked" would read as if all had been checked.
	claimed := slices.DeleteFunc(members, func(m member) bool { return m.name == "key" || m.name == "unchecked" })
	return append(notChecked(ReasonNotVerified, nil).members(), member{"claimed", claimed}).MarshalJSON()
}

// appendASCII adds JSON as the command prints it: in printable ASCII, which is harmless on a terminal.
func appendASCII(text []byte, json string) []byte {
	for _, r := range json {
		if r <= '~' {
			text = append(text, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	return text
}

// jsonText is what each String method returns.
func jsonText(value json.Marshaler) string {
	text, err := value.MarshalJSON()
	if err != nil {
		return printable("kryverify: " + err.Error())
	}
	return string(text)
}

type hexBytes []byte

func (h hexBytes) MarshalText() ([]byte, error) {
	return hex.AppendEncode(nil, h), nil
}

// lossyText has one U+FFFD for a character that is cut short, as the command does. Go would have one for each byte.
func lossyText(bytes string) string {
	var text []rune
	for bytes != "" {
		r, length := utf8.DecodeRuneInString(bytes)
		for length < len(bytes) && !utf8.FullRuneInString(bytes[:length+1]) {
			length++
		}
		text, bytes = append(text, r), bytes[length:]
	}
	return string(text)
}
