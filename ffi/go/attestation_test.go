package kryverify_test

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"kryverify"
	"kryverify/internal/cases"
)

func attestationOptions(c cases.Case) *kryverify.AttestationOptions {
	profiles := map[string]kryverify.Profile{"savings": kryverify.ProfileSavings, "action": kryverify.ProfileAction}
	options := &kryverify.AttestationOptions{
		Anchor:      c.Bytes("anchor"),
		Profile:     profiles[c.Text("profile")],
		AllowLegacy: c["allow_legacy"] != nil,
	}
	for _, multiplier := range c["multiplier"] {
		options.Multipliers = append(options.Multipliers, double(multiplier))
	}
	return options
}

func TestAttestationVectors(t *testing.T) {
	eachCase(t, "attestation", func(t *testing.T, c cases.Case) {
		input, options := c.Bytes("input"), attestationOptions(c)
		attestation, err := kryverify.VerifyAttestation(input, options)

		midway := bytes.NewReader(slices.Concat([]byte("preamble"), input))
		must(midway.Seek(int64(len("preamble")), io.SeekStart))
		for _, r := range []io.Reader{
			midway, iotest.OneByteReader(bytes.NewReader(input)), pipe(t, input),
			bytes.NewBuffer(input), strings.NewReader(string(input)), io.NopCloser(bytes.NewReader(input)),
		} {
			equal(t, result(kryverify.VerifyAttestationReader(r, options)), result(attestation, err))
		}

		if !isValid(t, c, attestation, err) {
			failure := outcome(t, c, err)
			equal(t, failure.Field, c.Text("field"))
			equal(t, strconv.FormatInt(failure.Link, 10), cmp.Or(c.Text("link"), "-1"))
			return
		}
		equal(t, attestation.Links, int(c.Number("links")))
		equal(t, attestation.AnchorChecked, c["anchored_links"] != nil)
		equal(t, attestation.AnchoredLinks, int(c.Number("anchored_links")))
		equal(t, attestation.Unchecked.String(), string(bytes.Join(c["unchecked"], []byte(", "))))
		covered := attestation.AtAnchor
		equal(t, covered.Links, attestation.AnchoredLinks)
		equal(t, covered.Count, c.Number("anchor_count"))
		equal(t, covered.AnchoredActions, int(c.Number("covered_anchored_actions")))
		for name, figure := range map[string]float64{
			"covered_total_kry": covered.TotalKRY, "covered_anchored_kry": covered.AnchoredKRY,
			"covered_veracity_floor": covered.VeracityFloor,
		} {
			if bits := c.Bytes(name); bits != nil {
				equal(t, figure, double(bits))
			}
		}
		if total := c.Bytes("total_kry"); total != nil {
			equal(t, attestation.Savings.TotalKRY, double(total))
		}
		if floor := c.Bytes("veracity_floor"); floor != nil {
			equal(t, attestation.VeracityFloor, double(floor))
		}
	})
}

// pipe returns a reader that has a Seek method, and cannot seek.
func pipe(t *testing.T, input []byte) io.Reader {
	r, w, err := os.Pipe()
	equal(t, err, nil)
	t.Cleanup(func() { r.Close() })
	go func() {
		defer w.Close()
		w.Write(input)
	}()
	return r
}

func TestSavingsFiguresAreTheDeclaredOnes(t *testing.T) {
	var declared struct {
		ChainHead string         `json:"chain_head"`
		USD       float64        `json:"usd_equivalent"`
		Events    map[string]int `json:"event_type_counts"`
		Veracity  struct {
			Tiers    map[string]float64 `json:"by_tier"`
			Anchored float64            `json:"anchored_kry"`
		}
	}
	equal(t, json.Unmarshal(sample("savings.json"), &declared), nil)
	attestation := must(kryverify.VerifyAttestation(sample("savings.json"), nil))
	tiers, events := declared.Veracity.Tiers, declared.Events

	equal(t, attestation.Actions, nil)
	equal(t, hex.EncodeToString(attestation.Head[:]), declared.ChainHead)
	equal(t, attestation.Savings.USDEquivalent, declared.USD)
	equal(t, attestation.Savings.AnchoredKRY, declared.Veracity.Anchored)
	equal(t, attestation.Savings.Tiers, kryverify.Tiers{
		SelfReported:     tiers["self_reported"],
		HoldoutValidated: tiers["holdout_validated"],
		ProviderMetered:  tiers["provider_metered"],
	})
	equal(t, attestation.Savings.Events, kryverify.Events{
		CacheHit:          events["cache_hit"],
		L3SemanticMatch:   events["l3_semantic_match"],
		ShortCircuit:      events["short_circuit"],
		Compression:       events["compression"],
		FeedBagDeposit:    events["feed_bag_deposit"],
		CacheCreation:     events["cache_creation"],
		ContinuityCapsule: events["continuity_capsule"],
		TierPromotion:     events["tier_promotion"],
	})
}

func TestActionFigures(t *testing.T) {
	attestation := must(kryverify.VerifyAttestation(sample("action.json"), nil))
	equal(t, attestation.Savings, nil)
	equal(t, attestation.Actions, &kryverify.Actions{Anchored: 2})
}

// No sample needs more than the first workspace, so a member that grows sixfold is added.
func TestWorkspacesGrow(t *testing.T) {
	padding := `"padding": "` + strings.Repeat("\x7f", 1<<20) + `", "tool"`
	input := bytes.Replace(sample("action.json"), []byte(`"tool"`), []byte(padding), 1)
	want := must(kryverify.VerifyAttestation(sample("action.json"), nil))
	equal(t, must(kryverify.VerifyAttestation(input, nil)), want)
	equal(t, must(kryverify.VerifyAttestationReader(pipe(t, input), nil)), want)

	canonical := must(kryverify.Canonicalize([]byte(`"` + strings.Repeat("\x7f", 1000) + `"`)))
	equal(t, string(canonical), `"`+strings.Repeat(`\u007f`, 1000)+`"`)

	many := &kryverify.AttestationOptions{Multipliers: slices.Repeat([]float64{1}, 10_000)}
	equal(t, must(kryverify.VerifyAttestation(sample("action.json"), many)), want)
	equal(t, must(kryverify.VerifyAttestationReader(bytes.NewReader(sample("action.json")), many)), want)
}

func twoPassCase() cases.Case {
	all := suite("attestation")
	return all[slices.IndexFunc(all, func(c cases.Case) bool { return c["passes"] != nil && c.Text("verdict") == "VALID" })]
}

func TestOnlyALongUnseekableInputMustBeInOrder(t *testing.T) {
	// White space between links counts towards no limit of the library's.
	input := twoPassCase().Bytes("input")
	cut := bytes.Index(input, []byte(`"links"`))
	cut += bytes.IndexByte(input[cut:], '[') + 1
	padded := func(length int) *bytes.Reader {
		return bytes.NewReader(slices.Concat(input[:cut], bytes.Repeat([]byte(" "), length-len(input)), input[cut:]))
	}
	must(kryverify.VerifyAttestationReader(padded(kryverify.MaxReplay+1), nil))
	must(kryverify.VerifyAttestationReader(struct{ io.Reader }{padded(kryverify.MaxReplay)}, nil))
	must(kryverify.VerifyAttestationReader(iotest.OneByteReader(padded(200_000)), nil))
	must(kryverify.VerifyAttestationReader(io.NopCloser(padded(200_000)), nil))
	_, err := kryverify.VerifyAttestationReader(struct{ io.Reader }{padded(kryverify.MaxReplay + 1)}, nil)
	fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonMemberOrder)
}

// rewritten is a file that has other contents once it is rewound.
type rewritten struct {
	*bytes.Reader
	next []byte
}

func (r rewritten) Seek(offset int64, whence int) (int64, error) {
	if whence == io.SeekStart {
		r.Reset(r.next)
	}
	return r.Reader.Seek(offset, whence)
}

func TestTheSecondReadingIsJudged(t *testing.T) {
	input := twoPassCase().Bytes("input")
	_, err := kryverify.VerifyAttestationReader(rewritten{bytes.NewReader(input), slices.Concat(input, []byte("?"))}, nil)
	equal(t, errors.Is(err, kryverify.ErrParse), true)
}

type endlessSpaces struct{}

var spaces = bytes.Repeat([]byte(" "), 32<<10)

func (endlessSpaces) Read(buffer []byte) (int, error) {
	return copy(buffer, spaces), nil
}

func TestEndlessInputEnds(t *testing.T) {
	after := func(start string) error {
		_, err := kryverify.VerifyAttestationReader(io.MultiReader(strings.NewReader(start), endlessSpaces{}), nil)
		return err
	}
	fails(t, after("?"), kryverify.ErrParse, kryverify.ReasonExpectedValue)
	fails(t, after("{"), kryverify.ErrNotChecked, kryverify.ReasonEnvelopeTooLarge)
	fails(t, after(`{"links": [`), kryverify.ErrNotChecked, kryverify.ReasonInputTooLarge)
}

type seeksOnlyInPlace struct{ io.Reader }

func (seeksOnlyInPlace) Seek(_ int64, whence int) (int64, error) {
	if whence != io.SeekCurrent {
		return 0, errors.ErrUnsupported
	}
	return 0, nil
}

func TestAFailedReadIsNoVerdict(t *testing.T) {
	for cause, r := range map[error]io.Reader{
		io.ErrUnexpectedEOF:   io.MultiReader(bytes.NewReader(sample("savings.json")), iotest.ErrReader(io.ErrUnexpectedEOF)),
		errors.ErrUnsupported: seeksOnlyInPlace{bytes.NewReader(twoPassCase().Bytes("input"))},
	} {
		_, err := kryverify.VerifyAttestationReader(r, nil)
		fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonUnreadable)
		equal(t, errors.Is(fmt.Errorf("wrapped: %w", err), cause), true)
	}
}

func TestCanonVectors(t *testing.T) {
	eachCase(t, "canon", func(t *testing.T, c cases.Case) {
		canonical, err := kryverify.Canonicalize(c.Bytes("input"))
		outcome(t, c, err)
		equal(t, canonical, c.Bytes("canonical"))
		digest, err := kryverify.Commit(c.Bytes("input"))
		if outcome(t, c, err) == nil {
			equal(t, hex.EncodeToString(digest[:]), c.Text("commit"))
			equal(t, digest, sha256.Sum256(canonical))
		}
	})
}
