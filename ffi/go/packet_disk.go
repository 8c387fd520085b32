package kryverify

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

var errReplaced = errors.New("it was replaced while the packet was read")

// openFlags keep a pipe from blocking the call, should one take a file's place.
const openFlags = os.O_RDONLY | syscall.O_NONBLOCK

// withoutLinks is a directory in which no symlink is followed. [os.Root] alone follows those that stay inside it.
type withoutLinks struct{ root *os.Root }

func (w withoutLinks) Open(name string) (fs.File, error) {
	var listed fs.FileInfo
	for end := 1; end <= len(name); end++ {
		if end < len(name) && name[end] != '/' {
			continue
		}
		var err error
		if listed, err = w.root.Lstat(name[:end]); err != nil {
			return nil, err
		}
		if !listed.IsDir() && !listed.Mode().IsRegular() {
			return nil, &fs.PathError{Op: "open", Path: name[:end], Err: errReplaced}
		}
	}
	file, err := w.root.OpenFile(name, openFlags, 0)
	if err != nil {
		return nil, err
	}
	if opened, err := file.Stat(); err != nil || !os.SameFile(listed, opened) {
		return nil, errors.Join(&fs.PathError{Op: "open", Path: name, Err: errReplaced}, err, file.Close())
	}
	return file, nil
}

// refuseFile names the cause if path is something other than a directory, such as a packet that is still in its zip.
func refuseFile(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return nil
	}
	if info.Mode().IsRegular() {
		if _, err := Commit(firstBytes(path)); errors.Is(err, ReasonZipInput) || errors.Is(err, ReasonGzipInput) {
			return err
		}
	}
	return notChecked(ReasonUnreadable, &fs.PathError{Op: "open", Path: path, Err: syscall.ENOTDIR})
}

// firstBytes are enough for the library to tell a compressed file, or nil.
func firstBytes(path string) []byte {
	file, err := os.OpenFile(path, openFlags, 0)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 16))
	return start
}
