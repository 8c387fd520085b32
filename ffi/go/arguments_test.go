package kryverify_test

import (
	"archive/zip"
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"kryverify"
)

// functions holds every exported function. Methods are found through receivers.
var functions = map[string]any{
	"Canonicalize":                  kryverify.Canonicalize,
	"Commit":                        kryverify.Commit,
	"DecodePDR":                     kryverify.DecodePDR,
	"NewIssuerKeys":                 kryverify.NewIssuerKeys,
	"NewNotaryKeys":                 kryverify.NewNotaryKeys,
	"ParseKey":                      kryverify.ParseKey,
	"ParsePaymentType":              kryverify.ParsePaymentType,
	"ParseUnverifiedPDR":            kryverify.ParseUnverifiedPDR,
	"ReceiptKeyID":                  kryverify.ReceiptKeyID,
	"SplitHeaders":                  kryverify.SplitHeaders,
	"VerifyAttestation":             kryverify.VerifyAttestation,
	"VerifyAttestationReader":       kryverify.VerifyAttestationReader,
	"VerifySignedAttestation":       kryverify.VerifySignedAttestation,
	"VerifySignedAttestationReader": kryverify.VerifySignedAttestationReader,
	"VerifyRegistry":                kryverify.VerifyRegistry,
	"VerifyPDRAny":                  kryverify.VerifyPDRAny,
	"VerifyPacket":                  kryverify.VerifyPacket,
	"VerifyPacketWith":              kryverify.VerifyPacketWith,
	"VerifyPacketDirWith":           kryverify.VerifyPacketDirWith,
	"VerifyPacketDir":               kryverify.VerifyPacketDir,
}

// everyCall returns the functions, and the methods of each type that they lead to, as "Type.Method".
func everyCall() map[string]reflect.Value {
	calls, seen := map[string]reflect.Value{}, map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(kind reflect.Type) {
		if seen[kind] || kind.PkgPath() != "" && kind.PkgPath() != "kryverify" {
			return
		}
		seen[kind] = true
		// A method that takes a value comes last, and replaces its twin that takes a pointer.
		for _, receiver := range []reflect.Type{reflect.PointerTo(kind), kind} {
			for i := 0; kind.PkgPath() != "" && kind.Kind() != reflect.Interface && i < receiver.NumMethod(); i++ {
				name, _, _ := strings.Cut(kind.Name(), "[")
				calls[name+"."+receiver.Method(i).Name] = receiver.Method(i).Func
				visit(receiver.Method(i).Type)
			}
		}
		for _, part := range partsOf(kind) {
			visit(part)
		}
	}
	for name, function := range functions {
		calls[name] = reflect.ValueOf(function)
		visit(calls[name].Type())
	}
	for _, root := range []any{kryverify.JWKS{}, kryverify.MerkleTree{}, kryverify.Error{}, kryverify.Unchecked(0)} {
		visit(reflect.TypeOf(root))
	}
	return calls
}

func partsOf(kind reflect.Type) (parts []reflect.Type) {
	switch kind.Kind() {
	case reflect.Pointer, reflect.Slice:
		parts = append(parts, kind.Elem())
	case reflect.Struct:
		for i := range kind.NumField() {
			if kind.Field(i).IsExported() {
				parts = append(parts, kind.Field(i).Type)
			}
		}
	case reflect.Func:
		for i := range kind.NumIn() {
			parts = append(parts, kind.In(i))
		}
		for i := range kind.NumOut() {
			parts = append(parts, kind.Out(i))
		}
	}
	return parts
}

func TestEveryExportedCallIsTried(t *testing.T) {
	var declared []string
	for _, path := range must(filepath.Glob("*.go")) {
		for _, declaration := range must(parser.ParseFile(token.NewFileSet(), path, nil, 0)).Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok || !function.Name.IsExported() || strings.HasSuffix(path, "_test.go") {
				continue
			}
			name := function.Name.Name
			if function.Recv != nil {
				receiver := function.Recv.List[0].Type
				if pointer, ok := receiver.(*ast.StarExpr); ok {
					receiver = pointer.X
				}
				if generic, ok := receiver.(*ast.IndexExpr); ok {
					receiver = generic.X
				}
				name = receiver.(*ast.Ident).Name + "." + name
			}
			if ast.IsExported(name) {
				declared = append(declared, name)
			}
		}
	}
	equal(t, slices.Sorted(maps.Keys(everyCall())), slices.Sorted(slices.Values(declared)))
}

// A host holds bytes beside a pointer, as a caller's own struct may.
type host struct {
	pointer *int
	bytes   [512]uint64
}

var globalHost = host{pointer: new(int)}

// A filler makes arguments whose every pointer and slice leads into a host.
type filler struct {
	host  *host
	text  []byte // What each slice of bytes holds. Other slices have one item, or none if this is empty.
	ready []any  // Values that stand for their types.
}

func (f filler) make(kind reflect.Type) reflect.Value {
	value := reflect.New(kind).Elem()
	for _, ready := range f.ready {
		if reflect.TypeOf(ready) == kind {
			return reflect.ValueOf(ready)
		}
	}
	inHost := unsafe.Pointer(&f.host.bytes)
	switch kind.Kind() {
	case reflect.Pointer:
		if kind.Elem().Kind() == reflect.Array {
			return reflect.NewAt(kind.Elem(), inHost)
		}
		value.Set(reflect.New(kind.Elem()))
		value.Elem().Set(f.make(kind.Elem()))
	case reflect.Slice:
		switch kind.Elem().Kind() {
		case reflect.Uint8:
			room := unsafe.Slice((*byte)(inHost), unsafe.Sizeof(f.host.bytes))
			value.SetBytes(room[:copy(room, f.text)])
		case reflect.Array, reflect.Float64:
			value.Set(reflect.SliceAt(kind.Elem(), inHost, 1).Slice(0, min(len(f.text), 1)))
		default:
			value.Set(reflect.Append(value, f.make(kind.Elem())))
		}
	case reflect.Struct:
		for i := range kind.NumField() {
			if kind.Field(i).IsExported() {
				value.Field(i).Set(f.make(kind.Field(i).Type))
			}
		}
	case reflect.String:
		value.SetString(unsafe.String((*byte)(inHost), len(f.text)))
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		value.SetUint(math.MaxUint64)
	case reflect.Int32, reflect.Int64:
		value.SetInt(-1)
	}
	return value
}

// variants returns a value with everything in it, its zero, and each struct that has only one of its fields.
func variants(full reflect.Value) []reflect.Value {
	all := []reflect.Value{full, reflect.Zero(full.Type())}
	fields := reflect.Indirect(full)
	for i := 0; fields.Kind() == reflect.Struct && i < fields.NumField(); i++ {
		if fields.Type().Field(i).IsExported() {
			one := reflect.New(fields.Type())
			one.Elem().Field(i).Set(fields.Field(i))
			if full.Kind() != reflect.Pointer {
				one = one.Elem()
			}
			all = append(all, one)
		}
	}
	return all
}

func TestNoArgumentPanics(t *testing.T) {
	jwks := kryverify.JWKS(sample("jwks.json"))
	ready := []any{
		must(sampleKey("notary.key").Prepare(smallWindow)), must(jwks.PrepareFor(sample("receipt.txt"), smallWindow)),
		must(kryverify.NewNotaryKeys(sampleKey("notary.key"))), must(kryverify.NewIssuerKeys(jwks)),
		time.Unix(math.MinInt64, 0),
	}
	for name, call := range everyCall() {
		t.Run(name, func(t *testing.T) {
			for _, host := range []*host{&globalHost, {pointer: new(int)}} {
				// A call that takes a PDR reads its options only once the record decodes.
				for _, text := range [][]byte{{}, sample("pdr.txt")} {
					arguments := make([]reflect.Value, call.Type().NumIn())
					for i := range arguments {
						arguments[i] = filler{host, text, ready}.make(call.Type().In(i))
					}
					callWithVariants(call, arguments)
				}
			}
			zeros := make([]reflect.Value, call.Type().NumIn())
			for i := range zeros {
				zeros[i] = reflect.Zero(call.Type().In(i))
			}
			for _, result := range invoke(call, zeros) {
				// Nothing is valid without input.
				if result.Type() == reflect.TypeFor[error]() && strings.Contains(name, "Verify") {
					equal(t, result.IsNil(), false)
				}
			}
		})
	}
}

func callWithVariants(call reflect.Value, arguments []reflect.Value) {
	for i, full := range arguments {
		for _, arguments[i] = range variants(full) {
			invoke(call, arguments)
		}
		arguments[i] = full
	}
}

func invoke(call reflect.Value, arguments []reflect.Value) []reflect.Value {
	if call.Type().IsVariadic() {
		return call.CallSlice(arguments)
	}
	return call.Call(arguments)
}

func TestBytesBesideAPointerGetTheirVerdict(t *testing.T) {
	key, record := sampleKey("notary.key"), sample("pdr.txt")
	pdr := must(key.VerifyPDR(record, nil))
	must(key.VerifyPDR(record, &kryverify.PDROptions{WorkHash: &pdr.PayloadHash}))
	_, err := key.VerifyPDR(record, &kryverify.PDROptions{WorkHash: &pdr.SubjectHash})
	equal(t, err.(*kryverify.Error).Verdict, kryverify.ErrInvalid)

	for _, host := range []*host{&globalHost, {pointer: new(int)}} {
		anchor := filler{host: host, text: sample("savings.anchor.json")}.make(reflect.TypeFor[[]byte]()).Bytes()
		options := &kryverify.AttestationOptions{Anchor: anchor}
		equal(t, must(kryverify.VerifyAttestation(sample("savings.json"), options)).AnchorChecked, true)
	}
}

func TestANilSourceIsNoVerdict(t *testing.T) {
	for _, reader := range []io.Reader{nil, (*os.File)(nil), (*bytes.Buffer)(nil), (*strings.Reader)(nil)} {
		_, err := kryverify.VerifyAttestationReader(reader, nil)
		fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonNullPointer)
	}
	for _, files := range []fs.FS{nil, (*zip.Reader)(nil)} {
		_, err := kryverify.VerifyPacket(files, time.Now())
		fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonNullPointer)
	}
}
