// Package cases reads the files that vectors/README.md describes.
package cases

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"testing/fstest"
)

// A Case holds the values of each field, in order.
type Case map[string][][]byte

// Read returns the cases of a file.
func Read(path string) ([]Case, error) {
	rest, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var all []Case
	for current := (Case{}); len(rest) > 0; {
		if rest[0] == '\n' {
			all, current, rest = append(all, current), Case{}, rest[1:]
			continue
		}
		name, after, _ := bytes.Cut(rest, []byte(" "))
		digits, after, _ := bytes.Cut(after, []byte(" "))
		length, err := strconv.Atoi(string(digits))
		if err != nil || length < 0 || length >= len(after) {
			return nil, fmt.Errorf("%s: case %d has a malformed field", path, len(all)+1)
		}
		current[string(name)] = append(current[string(name)], after[:length:length])
		rest = after[length+1:]
	}
	return all, nil
}

// Bytes returns a field's first value. It is nil only if the field is absent.
func (c Case) Bytes(name string) []byte {
	if values := c[name]; values != nil {
		return values[0]
	}
	return nil
}

// Text returns a field's first value, or "".
func (c Case) Text(name string) string {
	return string(c.Bytes(name))
}

// Number returns a decimal field, or 0.
func (c Case) Number(name string) uint64 {
	number, _ := strconv.ParseUint(c.Text(name), 10, 64)
	return number
}

// Files returns a packet's entries as a file system.
func (c Case) Files() fstest.MapFS {
	modes := map[string]fs.FileMode{"directory": fs.ModeDir, "symlink": fs.ModeSymlink, "special": fs.ModeNamedPipe}
	files := fstest.MapFS{}
	for i, name := range c["name"] {
		files[string(name)] = &fstest.MapFile{Data: c["bytes"][i], Mode: modes[string(c["kind"][i])]}
	}
	return files
}

// Header returns a webhook's headers.
func (c Case) Header() map[string][]string {
	header := map[string][]string{}
	for i, name := range c["header_name"] {
		header[string(name)] = append(header[string(name)], string(c["header_value"][i]))
	}
	return header
}
