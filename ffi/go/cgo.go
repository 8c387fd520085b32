package kryverify

// #include "kryverify.h"
import "C"

import (
	"bytes"
	"fmt"
	"reflect"
	"time"
	"unsafe"
)

// The structs of two versions may differ, so no call to another version is safe.
func init() {
	if linked := C.kry_version(); linked != C.KRY_VERSION_NUMBER {
		panic(fmt.Sprintf("kryverify: this package needs libkryverify.a %d.%d.%d, and was linked with %d.%d.%d",
			C.KRY_VERSION_MAJOR, C.KRY_VERSION_MINOR, C.KRY_VERSION_PATCH, linked>>16, linked>>8&0xff, linked&0xff))
	}
}

// at is NULL for a nil slice, and for no other: that is how C tells "left out" from "empty".
func at(input []byte) *C.uint8_t {
	return (*C.uint8_t)(unsafe.SliceData(input))
}

// array takes a key, a hash or a signature, which may be left out.
func array[A [32]byte | [64]byte](input *A) *C.uint8_t {
	return (*C.uint8_t)(unsafe.Pointer(input))
}

func size[S ~[]T, T any](items S) C.size_t {
	return C.size_t(len(items))
}

// orZero lets a nil receiver act as the zero value, which verifies nothing.
func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

// isNil also sees a nil pointer in an interface, as a failed Open leaves.
func isNil(source any) bool {
	value := reflect.ValueOf(source)
	return source == nil || value.Kind() == reflect.Pointer && value.IsNil()
}

// bytesOf shares the memory of a C array.
func bytesOf(array []C.uint8_t) []byte {
	return unsafe.Slice((*byte)(unsafe.SliceData(array)), len(array))
}

// textOf copies a C array up to its NUL.
func textOf(array []C.char) string {
	text, _, _ := bytes.Cut(unsafe.Slice((*byte)(unsafe.Pointer(&array[0])), len(array)), []byte{0})
	return string(text)
}

func within(buffer []byte, span C.kry_span) []byte {
	return buffer[span.offset:][:span.len]
}

// unixTime keeps a time that Go cannot hold in the far future, where a conversion would wrap it into the past.
func unixTime(seconds C.uint64_t) time.Time {
	return time.Unix(int64(min(seconds, 1<<62)), 0).UTC()
}
