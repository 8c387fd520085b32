package kryverify

// #include "kryverify.h"
import "C"

import "strings"

// Unchecked is a set of flags: what a valid record leaves open, which an option or a newer record could have closed.
type Unchecked uint32

// Has reports whether any of these flags is set.
func (u Unchecked) Has(flags Unchecked) bool {
	return u&flags != 0
}

// Names returns the stable name of each flag that is set, such as "links_after_anchor".
func (u Unchecked) Names() []string {
	return u.describe(func(flag C.kry_unchecked) *C.char { return C.kry_unchecked_name(flag) })
}

// Sentences returns a sentence for a person for each flag that is set. Their wording may change.
func (u Unchecked) Sentences() []string {
	return u.describe(func(flag C.kry_unchecked) *C.char { return C.kry_unchecked_sentence(flag) })
}

// String returns the names, with commas between them.
func (u Unchecked) String() string {
	return strings.Join(u.Names(), ", ")
}

func (u Unchecked) describe(text func(C.kry_unchecked) *C.char) []string {
	texts := []string{}
	for flag := Unchecked(1); flag != 0; flag <<= 1 {
		if u.Has(flag) {
			texts = append(texts, C.GoString(text(C.kry_unchecked(flag))))
		}
	}
	return texts
}
