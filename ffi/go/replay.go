package kryverify

import (
	"bytes"
	"errors"
	"io"
)

// The limits on a reader that cannot seek. One that can has none.
const (
	// MaxReplay is the length up to which an attestation may have its root members in any order. A longer one
	// that needs a second pass fails with [ReasonMemberOrder].
	MaxReplay = 64 << 20
	// MaxUnseekable is the length past which an attestation fails with [ReasonInputTooLarge], as it may never end.
	MaxUnseekable = 1 << 30
)

var errTooLong = errors.New("a reader that cannot seek may give 1 GiB")

// A replay keeps what is written to it, for a second pass. Its blocks are of one size, so that nothing is copied twice.
type replay struct {
	blocks []*workspace
	length int64
}

func (r *replay) release() {
	for _, block := range r.blocks {
		block.release()
	}
	r.blocks = nil
}

func (r *replay) Write(input []byte) (int, error) {
	end := r.length + int64(len(input))
	if end > MaxUnseekable {
		return 0, errTooLong
	}
	if end > MaxReplay {
		r.release()
		r.length = end
	}
	for rest := input; r.length < end; {
		used := r.length % maxChunk
		if used == 0 {
			r.blocks = append(r.blocks, borrow(maxChunk))
		}
		copied := copy(r.blocks[len(r.blocks)-1].bytes()[used:], rest)
		rest, r.length = rest[copied:], r.length+int64(copied)
	}
	return len(input), nil
}

func (r *replay) isWhole() bool {
	return r.length <= MaxReplay
}

func (r *replay) reader() io.Reader {
	readers := make([]io.Reader, len(r.blocks))
	for i, block := range r.blocks {
		readers[i] = bytes.NewReader(block.bytes()[:min(maxChunk, r.length-int64(i)*maxChunk)])
	}
	return io.MultiReader(readers...)
}
