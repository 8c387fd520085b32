package kryverify

// #include "kryverify.h"
import "C"

import (
	"errors"
	"io"
	"slices"
	"unsafe"
)

// maxChunk bounds the workspace that one update wants.
const maxChunk = 64 << 10

// A streamState is one of the library's states for input that arrives in pieces, with the calls that take it.
type streamState[T any] interface {
	workspaceWanted(chunk C.size_t) C.size_t
	update(work memory, chunk []byte) bool
	final(work memory) (*T, error)
	// rewind reports whether the input is needed again, and prepares for it.
	rewind() bool
}

// A stream is a state with a workspace that grows.
type stream[T any] struct {
	streamState[T]
	work    *workspace
	settled bool // More input cannot change the verdict.
}

var errSettled = errors.New("the verdict needs no more input")

func (s *stream[T]) release() {
	s.work.release()
}

// verify reads r as often as the stream asks. If r cannot seek, it keeps a copy for that.
func (s *stream[T]) verify(r io.Reader) (*T, error) {
	if seeker, ok := r.(io.Seeker); ok {
		// A pipe is an os.File too, so only trying tells.
		if start, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			for {
				verified, err := s.verdict(io.Copy(s, r))
				if !s.rewind() {
					return verified, err
				}
				if _, err := seeker.Seek(start, io.SeekStart); err != nil {
					return nil, notChecked(ReasonUnreadable, err)
				}
			}
		}
	}

	var replay replay
	defer replay.release()
	verified, err := s.verdict(io.Copy(io.MultiWriter(s, &replay), r))
	for replay.isWhole() && s.rewind() {
		verified, err = s.verdict(io.Copy(s, replay.reader()))
	}
	return verified, err
}

func (s *stream[T]) makeRoom(chunk C.size_t) {
	s.work = s.work.enlarged(s.workspaceWanted(chunk))
}

func (s *stream[T]) Write(input []byte) (int, error) {
	for chunk := range slices.Chunk(input, maxChunk) {
		s.makeRoom(size(chunk))
		if !s.update(s.work.memory, chunk) {
			s.settled = true
			return 0, errSettled
		}
	}
	return len(input), nil
}

// WriteString spares the copy that a [strings.Reader] would make. C only reads the bytes.
func (s *stream[T]) WriteString(input string) (int, error) {
	return s.Write(unsafe.Slice(unsafe.StringData(input), len(input)))
}

// verdict ends a pass, given what [io.Copy] returned.
func (s *stream[T]) verdict(_ int64, err error) (*T, error) {
	switch {
	case err == nil || s.settled:
	case errors.Is(err, errTooLong):
		return nil, notChecked(ReasonInputTooLarge, err)
	default:
		return nil, notChecked(ReasonUnreadable, err)
	}
	s.makeRoom(0)
	return s.final(s.work.memory)
}
