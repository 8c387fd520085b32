package kryverify

// #include "kryverify.h"
import "C"

import (
	"bytes"
	"io"
)

// VerifyAttestationReader is as [VerifyAttestation], but holds only one link at a time, and the ids. It stops reading
// once more input cannot change the verdict.
//
// A document whose root members are in neither the producer's nor sorted order is read twice, and the verdict is
// on the second reading alone. If r cannot seek, a copy of up to [MaxReplay] bytes is kept in memory for that, and no
// more than [MaxUnseekable] bytes are read.
func VerifyAttestationReader(r io.Reader, options *AttestationOptions) (*Attestation, error) {
	if isNil(r) {
		return nil, notChecked(ReasonNullPointer, nil)
	}
	if buffer, ok := r.(*bytes.Buffer); ok {
		return VerifyAttestation(buffer.Next(buffer.Len()), options)
	}
	stream := newAttestationStream(options)
	defer stream.release()
	return stream.verify(r)
}

type attestationState struct{ c C.kry_attestation_stream }

func newAttestationStream(options *AttestationOptions) *stream[Attestation] {
	var loan loan
	defer loan.end()
	state := new(attestationState)
	work := borrow(C.KRY_ATTESTATION_MIN_WORKSPACE + C.sizeof_double*size(orZero(options).Multipliers))
	C.kry_attestation_init(&state.c, work.at(), work.size(), options.toC(&loan))
	return &stream[Attestation]{streamState: state, work: work}
}

func (s *attestationState) workspaceWanted(chunk C.size_t) C.size_t {
	return C.kry_attestation_workspace_wanted(&s.c, chunk)
}

func (s *attestationState) update(work memory, chunk []byte) bool {
	return bool(C.kry_attestation_update(&s.c, work.at(), work.size(), at(chunk), size(chunk)))
}

func (s *attestationState) final(work memory) (*Attestation, error) {
	var report C.kry_report
	var out C.kry_attestation
	if C.kry_attestation_final(&s.c, work.at(), work.size(), &report, &out) != C.KRY_VALID {
		return nil, failure(&report)
	}
	return attestationOf(&out), nil
}

func (s *attestationState) rewind() bool {
	return bool(C.kry_attestation_rewind(&s.c))
}
