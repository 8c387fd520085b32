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
		required := map[string]kryverify.ScopeRequirement{"none": kryverify.RequireNone, "external": kryverify.RequireExternal}
		options, now := kryverify.PacketOptions{Require: required[c.Text("require")]}, time.Unix(int64(c.Number("now")), 0)
		packet, err := kryverify.VerifyPacketWith(c.Files(), now, options)
		if c["require"] == nil {
			_, byDefault := kryverify.VerifyPacket(c.Files(), now)
			outcome(t, c, byDefault)
		}
		if !isValid(t, c, packet, err) {
			fault := outcome(t, c, err).Packet
			equal(t, [2]string{fault.File, fault.Pointer}, [2]string{c.Text("entry"), c.Text("pointer")})
			equal(t, fault.Rules, c.Text("rules"))
			equal(t, fault.Figures != nil, c["ship_scope"] != nil)
			if packet = (*kryverify.Packet)(fault.Figures); packet == nil {
				return
			}
		}
		equal(t, packet.Metered.LoggedCompletionTokens, c.Number("logged_tokens"))
		equal(t, packet.Metered.ConfirmedCompletionTokens, c.Number("confirmed_tokens"))
		equal(t, packet.Metered.ConfirmedCalls != nil, c.Text("mode") == "per-request")
		equal(t, packet.Weaknesses.MeteredBeyondExport, c["metered_beyond_export"] != nil)
		equal(t, packet.IgnoredCount, uint64(len(c["ignored"])))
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
		equal(t, [2]string{packet.Rules, packet.MatchingBasis}, [2]string{c.Text("rules"), c.Text("matching_basis")})
		equal(t, packet.PromptCache != nil, c["prompt_cache_usd"] != nil)
		if packet.PromptCache != nil {
			equal(t, packet.PromptCache.SelfReportedSavingUSD, double(c.Bytes("prompt_cache_usd")))
		}
		checkUnmatched(t, c, packet.Unmatched)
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
		equal(t, report.Verdict, c.Text("verdict"))
	})
}

func checkUnmatched(t *testing.T, c cases.Case, unmatched kryverify.Unmatched) {
	var receipts [][]byte
	for _, receipt := range unmatched.Receipts {
		receipts = append(receipts, []byte(receipt.ID+" "+receipt.Reason))
	}
	equal(t, receipts, c["unmatched"])
	equal(t, len(unmatched.ByReason), len(c["unmatched_count"]))
	for _, field := range c["unmatched_count"] {
		reason, count, _ := strings.Cut(string(field), " ")
		equal(t, fmt.Sprint(unmatched.ByReason[reason]), count)
	}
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

func TestAPathThatIsNoDirectory(t *testing.T) {
	path := filepath.Join(t.TempDir(), "packet")
	_, err := kryverify.VerifyPacketDir(path, sampleTime)
	fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonUnreadable)
	equal(t, errors.Is(err, fs.ErrNotExist), true)

	verifyFile := func(contents string) error {
		equal(t, os.WriteFile(path, []byte(contents), 0o600), nil)
		_, err := kryverify.VerifyPacketDir(path, sampleTime)
		return err
	}
	fails(t, verifyFile("PK\x03\x04\x14"), kryverify.ErrParse, kryverify.ReasonZipInput)
	fails(t, verifyFile("\x1f\x8b\x08"), kryverify.ErrParse, kryverify.ReasonGzipInput)
	fails(t, verifyFile("{}"), kryverify.ErrNotChecked, kryverify.ReasonUnreadable)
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
