package kryverify

// #include "kryverify.h"
import "C"

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"
	"unsafe"
)

const artifactName = "artifact.json"

const maxEntries, maxLevels = C.KRY_PACKET_MAX_ENTRIES, C.KRY_PACKET_MAX_LEVELS

var errTooManyEntries = fmt.Errorf("a packet may have %d entries, in %d levels", maxEntries, maxLevels)

// A directory is a packet as the library takes it: every entry listed, and only the needed files read.
type directory struct {
	files    fs.FS
	loan     *loan
	names    []string
	entries  []C.kry_packet_entry
	readErrs map[string]error
}

func readDirectory(files fs.FS, loan *loan) (*directory, error) {
	d := &directory{files: files, loan: loan, readErrs: map[string]error{}}
	if err := fs.WalkDir(files, ".", d.list); err == errTooManyEntries {
		return nil, notChecked(ReasonInputTooLarge, err)
	} else if err != nil {
		return nil, notChecked(ReasonUnreadable, err)
	}
	var artifact []byte
	if i := slices.Index(d.names, artifactName); i >= 0 {
		artifact = d.read(i, C.KRY_PACKET_MAX_FILE)
	}
	limits := make([]C.size_t, len(d.entries))
	if !C.kry_packet_read_limits(unsafe.SliceData(limits), lend(loan, d.entries...), size(d.entries), at(artifact), size(artifact)) {
		return nil, notChecked(ReasonBadArgument, nil)
	}
	for i, limit := range limits {
		if limit > 0 {
			d.read(i, limit)
		}
	}
	return d, nil
}

func (d *directory) list(name string, found fs.DirEntry, err error) error {
	if err != nil || name == "." {
		return err
	}
	if len(d.entries) == maxEntries || strings.Count(name, "/") == maxLevels {
		return errTooManyEntries
	}
	entry := C.kry_packet_entry{name: pin(d.loan, at([]byte(name))), name_len: C.size_t(len(name))}
	switch mode := found.Type(); {
	case mode&fs.ModeSymlink != 0:
		entry.kind = C.KRY_ENTRY_SYMLINK
	case mode.IsDir():
		entry.kind = C.KRY_ENTRY_DIRECTORY
	case !mode.IsRegular():
		entry.kind = C.KRY_ENTRY_SPECIAL
	default:
		entry.kind = C.KRY_ENTRY_UNREAD
	}
	d.names, d.entries = append(d.names, name), append(d.entries, entry)
	return nil
}

// read fills in a regular file. One that is too large or cannot be read stays unread, for the library to judge.
func (d *directory) read(i int, limit C.size_t) []byte {
	entry := &d.entries[i]
	if entry.kind != C.KRY_ENTRY_UNREAD {
		return nil
	}
	contents, length, err := readWithin(d.files, d.names[i], int64(limit))
	switch {
	case err != nil:
		d.readErrs[d.names[i]] = err
	case contents == nil:
		entry.len = C.size_t(min(uint64(length), math.MaxInt))
	default:
		entry.kind, entry.bytes, entry.len = C.KRY_ENTRY_FILE, pin(d.loan, at(contents)), size(contents)
	}
	return contents
}

// readWithin returns a file's contents, or only its length if that is over the limit.
func readWithin(files fs.FS, name string, limit int64) (contents []byte, length int64, err error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	if uint64(info.Size()) > uint64(limit) {
		return nil, info.Size(), nil
	}
	buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	// One byte past the limit shows a file that has grown meanwhile.
	if length, err = buffer.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, 0, err
	}
	return buffer.Bytes(), length, nil
}
