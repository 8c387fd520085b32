package kryverify

// #include "kryverify.h"
import "C"

import (
	"math"
	"math/bits"
	"sync"
	"unsafe"
)

// maxWorkspace is the most that the library uses.
const maxWorkspace = min(math.MaxUint32, math.MaxInt/2)

// memory is aligned as the library requires.
type memory []uint64

func newMemory(size C.size_t) memory {
	return make(memory, (size+7)/8)
}

func (m memory) at() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(m)) }
func (m memory) size() C.size_t     { return 8 * C.size_t(len(m)) }
func (m memory) bytes() []byte      { return unsafe.Slice((*byte)(m.at()), 8*len(m)) }

// A workspace is borrowed memory. Each power of two has its own pool, so that small inputs keep no large one alive.
type workspace struct {
	memory
	pool *sync.Pool
}

var pools [bits.UintSize]sync.Pool

// borrow returns a workspace of at least this size, or of the largest. It holds what its last user left.
func borrow(size C.size_t) *workspace {
	class := bits.Len(uint(min(max(size, 1), maxWorkspace) - 1))
	if work, ok := pools[class].Get().(*workspace); ok {
		return work
	}
	return &workspace{newMemory(1 << class), &pools[class]}
}

func (w *workspace) release() {
	w.pool.Put(w)
}

func (w *workspace) canGrowTo(size C.size_t) bool {
	return w.size() < min(size, maxWorkspace)
}

// enlarged returns the same contents with at least this much room, and takes the place of w.
func (w *workspace) enlarged(size C.size_t) *workspace {
	if !w.canGrowTo(size) {
		return w
	}
	larger := borrow(size)
	copy(larger.memory, w.memory)
	w.release()
	return larger
}

// withWorkspace repeats call, with more room each time, until it succeeds or fails for another reason than room.
func withWorkspace(size C.size_t, call func(work memory, report *C.kry_report) bool) *Error {
	var report C.kry_report
	for {
		work := borrow(size)
		succeeded := call(work.memory, &report)
		needed := C.size_t(min(report.workspace_needed, maxWorkspace))
		tryAgain := work.canGrowTo(needed)
		// What the report asks for is enough for the worst input, and can be far more than this one needs.
		size = min(needed, 4*work.size())
		work.release()
		switch {
		case succeeded:
			return nil
		case !tryAgain:
			return failure(&report)
		}
	}
}
