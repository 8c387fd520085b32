package kryverify

// #include "kryverify.h"
import "C"

import "errors"

// The limits on a reader that cannot seek. One that can has none.
const (
	// MaxReplay is the length up to which an attestation may have its root members in any order. A longer one
	// that needs a second pass fails with [ReasonMemberOrder].
	MaxReplay = 64 << 20
	// MaxUnseekable is the length past which an attestation fails with [ReasonInputTooLarge], as it may never end.
	MaxUnseekable = 1 << 30
)

var errTooLong = errors.New("a reader that cannot seek may give 1 GiB")

// A replay keeps what is written to it, for a second pass.
type replay struct {
	copy   *workspace
	length int
}

func newReplay() *replay {
	return &replay{copy: borrow(maxChunk)}
}

func (r *replay) release() {
	r.copy.release()
}

func (r *replay) Write(chunk []byte) (int, error) {
	start := r.length
	r.length += len(chunk)
	if r.length > MaxUnseekable {
		return 0, errTooLong
	}
	if r.length <= MaxReplay {
		r.copy = r.copy.enlarged(C.size_t(r.length))
		copy(r.copy.bytes()[start:], chunk)
	}
	return len(chunk), nil
}

func (r *replay) kept() (input []byte, isWhole bool) {
	if r.length > MaxReplay {
		return nil, false
	}
	return r.copy.bytes()[:r.length], true
}
