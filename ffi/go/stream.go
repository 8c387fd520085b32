package kryverify

// #include "kryverify.h"
import "C"

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unsafe"
)

// maxChunk bounds the workspace that one update wants.
const maxChunk = 64 << 10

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
	stream := newStream(options)
	defer stream.release()
	if seeker, ok := r.(io.Seeker); ok {
		// A pipe is an os.File too, so only trying tells.
		if start, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			attestation, err := stream.verdict(io.Copy(stream, r))
			if !stream.rewind() {
				return attestation, err
			}
			if _, err := seeker.Seek(start, io.SeekStart); err != nil {
				return nil, notChecked(ReasonUnreadable, err)
			}
			return stream.verdict(io.Copy(stream, r))
		}
	}

	var replay replay
	defer replay.release()
	attestation, err := stream.verdict(io.Copy(io.MultiWriter(stream, &replay), r))
	if replay.isWhole() && stream.rewind() {
		return stream.verdict(io.Copy(stream, replay.reader()))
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
	var loan loan
	defer loan.end()
	s := &stream{work: borrow(C.KRY_ATTESTATION_MIN_WORKSPACE + C.sizeof_double*size(orZero(options).Multipliers))}
	C.kry_attestation_init(&s.state, s.work.at(), s.work.size(), options.toC(&loan))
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

// WriteString spares the copy that a [strings.Reader] would make. C only reads the bytes.
func (s *stream) WriteString(input string) (int, error) {
	return s.Write(unsafe.Slice(unsafe.StringData(input), len(input)))
}

// verdict ends a pass, given what [io.Copy] returned.
func (s *stream) verdict(_ int64, err error) (*Attestation, error) {
	switch {
	case err == nil || s.settled:
	case errors.Is(err, errTooLong):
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
