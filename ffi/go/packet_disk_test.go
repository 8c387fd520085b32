//go:build unix

package kryverify_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"kryverify"
	"kryverify/internal/cases"
)

func changeOnDisk(dir, kind, name, argument string) error {
	path := filepath.Join(dir, name)
	switch kind {
	case "file":
		return os.WriteFile(path, []byte(argument), 0o600)
	case "sparse":
		return errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, must(strconv.ParseInt(argument, 10, 64))))
	case "directory":
		return os.MkdirAll(path, 0o700)
	case "symlink":
		return os.Symlink(argument, path)
	case "special":
		return syscall.Mkfifo(path, 0o600)
	case "absent":
		return os.Remove(path)
	case "moved":
		return os.Rename(path, filepath.Join(dir, argument))
	case "crowd":
		err := os.Mkdir(path, 0o700)
		for number := range must(strconv.Atoi(argument)) {
			err = errors.Join(err, os.WriteFile(filepath.Join(path, strconv.Itoa(number)), nil, 0o600))
		}
		return err
	}
	return fmt.Errorf("unknown kind %q", kind)
}

func TestPacketsOnDisk(t *testing.T) {
	eachCase(t, "packet_directory", func(t *testing.T, c cases.Case) {
		dir := t.TempDir()
		equal(t, os.CopyFS(dir, os.DirFS(samplePacket)), nil)
		for i, kind := range c["kind"] {
			equal(t, changeOnDisk(dir, string(kind), string(c["name"][i]), string(c["bytes"][i])), nil)
		}
		packet, err := kryverify.VerifyPacketDir(dir, sampleTime)
		if isValid(t, c, packet, err) {
			equal(t, fmt.Sprintf("%q", packet.Ignored), fmt.Sprintf("%q", c["ignored"]))
		} else if c["entry"] != nil {
			equal(t, outcome(t, c, err).Packet.File, c.Text("entry"))
		}
	})
}
