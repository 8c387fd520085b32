package kryverify

/*
#cgo noescape kry_attestation_init
#cgo nocallback kry_attestation_init
#cgo noescape kry_attestation_workspace_wanted
#cgo nocallback kry_attestation_workspace_wanted
#cgo noescape kry_attestation_update
#cgo nocallback kry_attestation_update
#cgo noescape kry_attestation_final
#cgo nocallback kry_attestation_final
#cgo noescape kry_attestation_rewind
#cgo nocallback kry_attestation_rewind
#include "kryverify.h"
*/
import "C"

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"slices"
)

// maxChunk bounds the workspace that one update wants.
const maxChunk = 64 << 10

// VerifyAttestationReader is as [VerifyAttestation], but holds only one link at a time, and the ids. It stops reading
// once more input cannot change the verdict.
//
// A document whose root members are in neither the producer's nor sorted order is read twice. If r cannot seek, a
// copy of up to [MaxReplay] bytes is kept in memory for that, and no more than [MaxUnseekable] bytes are read.
func VerifyAttestationReader(r io.Reader, options *AttestationOptions) (*Attestation, error) {
	stream := newStream(options)
	defer stream.release()
	if seeker, ok := r.(io.Seeker); ok {
		// A pipe is an os.File too, so only trying tells.
		if start, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			attestation, err := stream.pass(r)
			if !stream.rewind() {
				return attestation, err
			}
			if _, err := seeker.Seek(start, io.SeekStart); err != nil {
				return nil, notChecked(ReasonUnreadable, err)
			}
			return stream.pass(r)
		}
	}

	replay := newReplay()
	defer replay.release()
	attestation, err := stream.pass(io.TeeReader(r, replay))
	if kept, isWhole := replay.kept(); isWhole && stream.rewind() {
		return stream.pass(bytes.NewReader(kept))
	}
	return attestation, err
}

type stream struct {
	state   C.kry_attestation_stream
	work    *workspace
	settled bool // More input cannot change the verdict.
}

var errSettled = errors.New("the verdict needs no more input")

func newStream(options *AttestationOptions) *stream {
	var pins runtime.Pinner
	defer pins.Unpin()
	cOptions := options.toC(&pins)
	s := &stream{work: borrow(C.KRY_ATTESTATION_MIN_WORKSPACE + C.sizeof_double*cOptions.multipliers_len)}
	C.kry_attestation_init(&s.state, s.work.at(), s.work.size(), &cOptions)
	return s
}

func (s *stream) release() {
	s.work.release()
}

// rewind reports whether the input is needed again, and prepares for it.
func (s *stream) rewind() bool {
	return bool(C.kry_attestation_rewind(&s.state))
}

func (s *stream) makeRoom(chunk C.size_t) {
	s.work = s.work.enlarged(C.kry_attestation_workspace_wanted(&s.state, chunk))
}

func (s *stream) Write(input []byte) (int, error) {
	for chunk := range slices.Chunk(input, maxChunk) {
		s.makeRoom(size(chunk))
		if !C.kry_attestation_update(&s.state, s.work.at(), s.work.size(), at(chunk), size(chunk)) {
			s.settled = true
			return 0, errSettled
		}
	}
	return len(input), nil
}

func (s *stream) pass(r io.Reader) (*Attestation, error) {
	switch _, err := io.Copy(s, r); {
	case err == nil || s.settled:
	case err == errTooLong:
		return nil, notChecked(ReasonInputTooLarge, err)
	default:
		return nil, notChecked(ReasonUnreadable, err)
	}
	var report C.kry_report
	var out C.kry_attestation
	s.makeRoom(0)
	if C.kry_attestation_final(&s.state, s.work.at(), s.work.size(), &report, &out) != C.KRY_VALID {
		return nil, failure(&report)
	}
	return attestationOf(&out), nil
}
