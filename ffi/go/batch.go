package kryverify

// #include "kryverify.h"
import "C"

import (
	"iter"
	"slices"
)

// A Result is what a record of a batch would have given alone.
type Result[T any] struct {
	Value *T // Nil unless Err is.
	Err   error
}

// batchLen is how many records go into one call. More would save no time, and take more memory.
const batchLen = 512

// A batch is records laid end to end, with room for their reports.
type batch struct {
	records []byte
	lengths []C.uint32_t
	reports []C.kry_report
}

// batches divides records into batches, each of which is good until the next.
func batches(records [][]byte) iter.Seq[*batch] {
	return func(yield func(*batch) bool) {
		b := &batch{reports: make([]C.kry_report, min(len(records), batchLen))}
		for part := range slices.Chunk(records, batchLen) {
			b.records, b.lengths = b.records[:0], b.lengths[:0]
			for _, record := range part {
				b.records, b.lengths = append(b.records, record...), append(b.lengths, C.uint32_t(len(record)))
			}
			if !yield(b) {
				return
			}
		}
	}
}

// appendResults adds a result for each record of b. It calls read with the position of each valid one.
func appendResults[T any](results []Result[T], b *batch, read func(i int) (*T, error)) []Result[T] {
	for i := range b.lengths {
		var result Result[T]
		if result.Err = conclude(b.reports[i].verdict, &b.reports[i]); result.Err == nil {
			result.Value, result.Err = read(i)
		}
		results = append(results, result)
	}
	return results
}

// decodeEach decodes every record. One that fails is left empty, to hold its place in a batch.
func decodeEach(records [][]byte, decode func([]byte) ([]byte, error)) ([][]byte, []error) {
	decoded, errs := make([][]byte, len(records)), make([]error, len(records))
	for i, record := range records {
		decoded[i], errs[i] = decode(record)
	}
	return decoded, errs
}

// withErrors puts the errors of decodeEach in the places of the empty records' results.
func withErrors[T any](results []Result[T], errs []error) []Result[T] {
	for i, err := range errs {
		if err != nil {
			results[i] = Result[T]{Err: err}
		}
	}
	return results
}
