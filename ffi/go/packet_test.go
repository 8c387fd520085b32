package kryverify_test

import (
	"archive/zip"
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kryverify"
	"kryverify/internal/cases"
)

const samplePacket = "../../examples/records/packet"

var sampleTime = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func TestPacketVectors(t *testing.T) {
	eachCase(t, "packet", func(t *testing.T, c cases.Case) {
		packet, err := kryverify.VerifyPacket(c.Files(), time.Unix(int64(c.Number("now")), 0))
		if !isValid(t, c, packet, err) {
			fault := outcome(t, c, err).Packet
			equal(t, [2]string{fault.File, fault.Pointer}, [2]string{c.Text("entry"), c.Text("pointer")})
			return
		}
		gates := strings.Fields(c.Text("gates"))
		equal(t, packet.ShipScope.String(), c.Text("ship_scope"))
		equal(t, packet.Gates, kryverify.Gates{
			ProductPasses:        gates[0] == "PASS",
			SciencePasses:        gates[1] == "PASS",
			ExternalReviewPasses: gates[2] == "PASS",
			KillIsClear:          gates[3] == "CLEAR",
		})
		equal(t, fmt.Sprint(packet.Claims), "{"+c.Text("claims")+"}")
		equal(t, packet.Savings.SavedUSD, double(c.Bytes("saved_usd")))
		var failed [][]byte
		for _, check := range packet.FailedChecks {
			failed = append(failed, []byte(check.Gate+":"+check.Name))
		}
		equal(t, failed, c["failed"])

		var artifact struct {
			Hash string `json:"artifact_hash"`
		}
		equal(t, json.Unmarshal(c.Files()["artifact.json"].Data, &artifact), nil)
		equal(t, hex.EncodeToString(packet.ArtifactHash[:]), artifact.Hash)
		var report struct{ Verdict string }
		equal(t, json.Unmarshal(packet.JSON, &report), nil)
		equal(t, report.Verdict, "VALID")
	})
}

func TestAPacketInAZipFile(t *testing.T) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	equal(t, errors.Join(writer.AddFS(os.DirFS(samplePacket)), writer.Close()), nil)
	files := must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len())))
	equal(t, must(kryverify.VerifyPacket(files, sampleTime)), must(kryverify.VerifyPacketDir(samplePacket, sampleTime)))
}

// afterChange verifies a copy of the sample in which change was applied to the path of this entry.
func afterChange(t *testing.T, name string, change func(path string) error) error {
	dir := t.TempDir()
	equal(t, errors.Join(os.CopyFS(dir, os.DirFS(samplePacket)), change(filepath.Join(dir, name))), nil)
	_, err := kryverify.VerifyPacketDir(dir, sampleTime)
	return err
}

func TestAPacketOnDiskNamesTheFileAtFault(t *testing.T) {
	const name = "usage_log.jsonl"
	link := func(path string) error {
		return errors.Join(os.Remove(path), os.Symlink(must(filepath.Abs(filepath.Join(samplePacket, name))), path))
	}
	grow := func(path string) error { return os.Truncate(path, 1<<30) }
	equal(t, fails(t, afterChange(t, name, link), kryverify.ErrInvalid, kryverify.ReasonNotAFile).Packet.File, name)
	equal(t, fails(t, afterChange(t, name, os.Remove), kryverify.ErrInvalid, kryverify.ReasonPacketFileMissing).Packet.File, name)
	equal(t, fails(t, afterChange(t, name, grow), kryverify.ErrNotChecked, kryverify.ReasonInputTooLarge).Packet.File, name)
}

func TestADirectoryThatIsNoPacket(t *testing.T) {
	nest := func(path string) error { return os.MkdirAll(path, 0o700) }
	fails(t, afterChange(t, strings.Repeat("d/", 33), nest), kryverify.ErrNotChecked, kryverify.ReasonInputTooLarge)

	_, err := kryverify.VerifyPacketDir(filepath.Join(t.TempDir(), "absent"), sampleTime)
	fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonUnreadable)
	equal(t, errors.Is(err, fs.ErrNotExist), true)
}

func TestAnErrorPrintsNoTerminalCode(t *testing.T) {
	err := afterChange(t, "a\x1b[2J\n", func(path string) error { return os.WriteFile(path, nil, 0o600) })
	fails(t, err, kryverify.ErrInvalid, kryverify.ReasonUnboundEntry)
	equal(t, strings.Contains(err.Error(), "[2J"), true)
	equal(t, strings.ContainsAny(err.Error(), "\x1b\n"), false)
}

type withLockedFile struct {
	fs.FS
	name string
}

func (w withLockedFile) Open(name string) (fs.File, error) {
	if name == w.name {
		return nil, fs.ErrPermission
	}
	return w.FS.Open(name)
}

func TestAnUnreadableFileIsNoVerdict(t *testing.T) {
	for _, name := range []string{"artifact.json", "usage_log.jsonl"} {
		_, err := kryverify.VerifyPacket(withLockedFile{os.DirFS(samplePacket), name}, sampleTime)
		equal(t, fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonUnreadable).Packet.File, name)
		equal(t, errors.Is(err, fs.ErrPermission), true)
	}
}
