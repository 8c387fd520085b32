package kryverify

// #include <stdlib.h>
import "C"

import (
	"runtime"
	"unsafe"
)

// A loan lets C follow pointers to Go's memory that stand in a struct. Every such struct is passed in one way:
//
//	var loan loan
//	defer loan.end()
//	options := lend(&loan, C.kry_pdr_options{issuer: pin(&loan, at(issuer)), issuer_len: size(issuer)})
//
// The struct must not stay in Go's memory. There cgo would inspect all of each object that it points into, and panic
// if the bytes are a field of a global, or of a struct that also holds a pointer. Pinned pointers in C's memory are
// what [runtime.Pinner] is for, and nothing that they point to is copied.
//
// A pointer to bytes that is itself an argument needs none of this: cgo knows by its type that it leads to no pointer.
type loan struct {
	pins   runtime.Pinner
	blocks *block // The last that was lent.
}

// A block is the head of an allocation in C's memory. What was lent follows it, aligned to 8 bytes.
type block struct {
	previous *block
}

const blockHeadSize = 8

// pin keeps what pointer points to in its place until the loan ends.
func pin[T any](l *loan, pointer *T) *T {
	if pointer != nil {
		l.pins.Pin(pointer)
	}
	return pointer
}

// lend copies structs to C's memory, where they stay until the loan ends. Each pointer in them must be pinned.
func lend[T any](l *loan, structs ...T) *T {
	if len(structs) == 0 {
		return nil
	}
	size := blockHeadSize + uintptr(len(structs))*unsafe.Sizeof(structs[0])
	memory := C.malloc(C.size_t(size))
	// The collector looks at each pointer that is overwritten, so none may be left from an earlier use.
	clear(unsafe.Slice((*byte)(memory), size))
	(*block)(memory).previous, l.blocks = l.blocks, (*block)(memory)
	lent := (*T)(unsafe.Add(memory, blockHeadSize))
	copy(unsafe.Slice(lent, len(structs)), structs)
	return lent
}

func (l *loan) end() {
	for l.blocks != nil {
		last := l.blocks
		l.blocks = last.previous
		C.free(unsafe.Pointer(last))
	}
	l.pins.Unpin()
}
