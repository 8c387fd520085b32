//go:build !arm && !mips && !mipsle

package kryverify_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"kryverify"
)

// Without both directives, a call's arguments move to the heap.
func TestEveryCallIsMarkedNoescapeAndNocallback(t *testing.T) {
	var sources strings.Builder
	for _, path := range must(filepath.Glob("*.go")) {
		sources.Write(must(os.ReadFile(path)))
	}
	header := string(must(os.ReadFile("kryverify.h")))
	calls := regexp.MustCompile(`C\.(kry_\w+)\(`).FindAllStringSubmatch(sources.String(), -1)
	equal(t, len(calls) > 0, true)
	for _, call := range calls {
		isFunction := strings.Contains(header, call[1]+"(")
		if isFunction && !strings.Contains(sources.String(), "#cgo noescape "+call[1]+"\n#cgo nocallback "+call[1]+"\n") {
			t.Errorf("%s lacks a directive", call[1])
		}
	}
}

func TestArgumentsStayOnTheStack(t *testing.T) {
	var err error
	equal(t, testing.AllocsPerRun(10, func() { err = kryverify.MerkleTree{Size: 1}.VerifyPath(kryverify.MerkleLeaf{}, nil) }), 0)
	equal(t, err, nil)
}
