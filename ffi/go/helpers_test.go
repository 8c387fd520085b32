package kryverify_test

import (
	"errors"
	"math"
	"os"
	"reflect"
	"strconv"
	"testing"

	"kryverify"
	"kryverify/internal/cases"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sample returns a file of examples/records.
func sample(name string) []byte {
	return must(os.ReadFile("../../examples/records/" + name))
}

func suite(name string) []cases.Case {
	return must(cases.Read("../../vectors/cases/" + name + ".txt"))
}

// eachCase runs the cases at once, so that the race detector sees them share keys and workspaces.
func eachCase(t *testing.T, name string, check func(*testing.T, cases.Case)) {
	verdicts := map[bool]bool{}
	for _, c := range suite(name) {
		verdicts[c.Text("verdict") == "VALID"] = true
		t.Run(c.Text("case"), func(t *testing.T) {
			t.Parallel()
			check(t, c)
		})
	}
	equal(t, len(verdicts), 2)
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

// exported returns a result's exported fields alone, to compare them with a literal.
func exported[T any](result T) (fields T) {
	from, to := reflect.ValueOf(result), reflect.ValueOf(&fields).Elem()
	for i := range to.NumField() {
		if to.Field(i).CanSet() {
			to.Field(i).Set(from.Field(i))
		}
	}
	return fields
}

// fails checks that err matches this verdict, no other, and this reason.
func fails(t *testing.T, err error, verdict kryverify.Verdict, reason kryverify.Reason) *kryverify.Error {
	t.Helper()
	var failure *kryverify.Error
	if !errors.As(err, &failure) || !errors.Is(err, reason) {
		t.Fatalf("got %v, want %s", err, reason.Name())
	}
	for _, other := range []kryverify.Verdict{kryverify.ErrInvalid, kryverify.ErrParse, kryverify.ErrNotChecked} {
		equal(t, errors.Is(err, other), other == verdict)
	}
	return failure
}

// outcome checks a case's verdict and reason. It returns nil for a valid one.
func outcome(t *testing.T, c cases.Case, err error) (failure *kryverify.Error) {
	t.Helper()
	got := [2]string{"VALID", "verified"}
	if err != nil {
		equal(t, errors.As(err, &failure), true)
		fails(t, err, failure.Verdict, failure.Reason)
		got = [2]string{failure.Verdict.Error(), failure.Reason.Name()}
	}
	equal(t, got, [2]string{c.Text("verdict"), c.Text("reason")})
	return failure
}

// isValid is outcome for a call that has a value, which must be nil exactly if the call failed.
func isValid[T any](t *testing.T, c cases.Case, value *T, err error) bool {
	t.Helper()
	equal(t, value == nil, outcome(t, c, err) != nil)
	return value != nil
}

func result[T any](value *T, err error) kryverify.Result[T] {
	return kryverify.Result[T]{Value: value, Err: err}
}

func double(hex []byte) float64 {
	return math.Float64frombits(must(strconv.ParseUint(string(hex), 16, 64)))
}

func optional[A [32]byte | [64]byte | kryverify.Key](field []byte) *A {
	if field == nil {
		return nil
	}
	array := A(field)
	return &array
}
