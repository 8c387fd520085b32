//go:build unix

package kryverify

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// A symlink can reach Open only by taking an entry's place after the listing.
func TestASymlinkThatAppearsDuringTheRunIsNotFollowed(t *testing.T) {
	dir := t.TempDir()
	root, err := os.OpenRoot(dir)
	if err := errors.Join(
		err,
		os.Mkdir(filepath.Join(dir, "real"), 0o700),
		os.WriteFile(filepath.Join(dir, "real", "usage"), nil, 0o600),
		os.Symlink("real", filepath.Join(dir, "logs")),
		os.Symlink("real/usage", filepath.Join(dir, "usage")),
	); err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	for name, want := range map[string]error{"real/usage": nil, "logs/usage": errReplaced, "usage": errReplaced} {
		file, err := withoutLinks{root}.Open(name)
		if !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
		if err == nil {
			file.Close()
		}
	}
}
