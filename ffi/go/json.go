package kryverify

// #include "kryverify.h"
import "C"

import "bytes"

// Canonicalize returns the bytes of Python's json.dumps(value, sort_keys=True, separators=(",", ":")).
func Canonicalize(json []byte) ([]byte, error) {
	var canonical []byte
	if err := withWorkspace(2*size(json), func(work memory, report *C.kry_report) bool {
		var length C.size_t
		result := C.kry_canonicalize(work.at(), work.size(), report, &length, at(json), size(json))
		canonical = bytes.Clone(work.bytes()[:length])
		return result == C.KRY_VALID
	}); err != nil {
		return nil, err
	}
	return canonical, nil
}

// Commit returns KRY's commit(v): the SHA-256 of the canonical form.
func Commit(json []byte) ([32]byte, error) {
	var digest [32]byte
	if err := withWorkspace(2*size(json), func(work memory, report *C.kry_report) bool {
		return C.kry_commit(work.at(), work.size(), report, array(&digest), at(json), size(json)) == C.KRY_VALID
	}); err != nil {
		return [32]byte{}, err
	}
	return digest, nil
}

// unescape returns the text of a JSON string.
func unescape(json []byte) (string, error) {
	var report C.kry_report
	var length C.size_t
	text := make([]byte, len(json))
	if !C.kry_json_unescape(at(text), size(text), &report, &length, at(json), size(json)) {
		return "", failure(&report)
	}
	return string(text[:length]), nil
}
