package kryverify_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"kryverify"
	"kryverify/internal/cases"
)

type members = map[string]any

// decoded reads JSON with each number in one spelling. An integer keeps all of its digits.
func decoded(text []byte) any {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	must(0, decoder.Decode(&value))
	return respelled(value)
}

func respelled(value any) any {
	switch value := value.(type) {
	case members:
		for name, member := range value {
			value[name] = respelled(member)
		}
	case []any:
		for i, element := range value {
			value[i] = respelled(element)
		}
	case json.Number:
		if number, err := value.Float64(); err == nil && strings.ContainsAny(value.String(), ".eE") {
			return json.Number(strconv.FormatFloat(number, 'f', -1, 64))
		}
	}
	return value
}

func encoded(value any) members {
	return decoded(must(json.Marshal(value))).(members)
}

// logged returns what each of slog's handlers writes for a value. It must be one line of printable ASCII.
func logged(t *testing.T, value any) (asJSON any, asText string) {
	t.Helper()
	var jsonLine, textLine bytes.Buffer
	slog.New(slog.NewJSONHandler(&jsonLine, nil)).Info("checked", "it", value)
	slog.New(slog.NewTextHandler(&textLine, nil)).Info("checked", "it", value)
	for _, line := range []string{jsonLine.String(), textLine.String()} {
		equal(t, strings.IndexFunc(line, func(r rune) bool { return r < ' ' || r > '~' }), len(line)-1)
	}
	_, asText, _ = strings.Cut(strings.TrimSpace(textLine.String()), " it=")
	if unquoted, err := strconv.Unquote(asText); err == nil {
		asText = unquoted
	}
	return decoded(jsonLine.Bytes()).(members)["it"], asText
}

// encodesAs checks a pointer, its value, and the value in a caller's struct, under json.Marshal and both handlers.
func encodesAs(t *testing.T, pointer any, want members) {
	t.Helper()
	value := reflect.ValueOf(pointer).Elem().Interface()
	for _, form := range []any{pointer, value} {
		equal(t, encoded(form), want)
		asJSON, asText := logged(t, form)
		equal[any](t, asJSON, want)
		equal[any](t, decoded([]byte(asText)), want)
	}
	equal(t, encoded(struct{ Pointer, Value any }{pointer, value}), members{"Pointer": want, "Value": want})
	asJSON, asText := logged(t, struct{ Value any }{value})
	equal[any](t, asJSON, members{"Value": want})
	equal[any](t, decoded([]byte(strings.TrimPrefix(asText, "{Value:"))), want)
}

func outcomeEncodesAs[T any](t *testing.T, outcome kryverify.Result[T], want members) {
	t.Helper()
	encodesAs(t, &outcome, want)
	if outcome.Err != nil {
		encodesAs(t, outcome.Err, want)
	} else {
		encodesAs(t, outcome.Value, want)
	}
}

// eachReport gives each case with what the command prints for it, less the members that only the command has.
func eachReport(t *testing.T, name string, check func(*testing.T, cases.Case, members)) {
	all, reports := suite(name), must(cases.Read("../../vectors/reports/"+name+".txt"))
	equal(t, len(reports), len(all))
	for i, c := range all {
		if reports[i]["report"] == nil {
			continue
		}
		want := decoded(reports[i].Bytes("report")).(members)
		for _, name := range []string{"file", "detail", "line", "side_file", "requirement_met"} {
			delete(want, name)
		}
		if want["field"] == "--key" {
			delete(want, "field")
		}
		t.Run(c.Text("case"), func(t *testing.T) { check(t, c, want) })
	}
}

func TestAttestationJSON(t *testing.T) {
	eachReport(t, "attestation", func(t *testing.T, c cases.Case, want members) {
		outcomeEncodesAs(t, result(kryverify.VerifyAttestation(c.Bytes("input"), attestationOptions(c))), want)
	})
	eachReport(t, "authorship", func(t *testing.T, c cases.Case, want members) {
		proof := kryverify.Proof{Signature: c.Bytes("signature"), Signer: c.Bytes("signer"), Council: c.Bytes("council")}
		outcomeEncodesAs(t, result(kryverify.VerifySignedAttestation(c.Bytes("input"), proof, nil)), want)
	})
}

func TestSettlementJSON(t *testing.T) {
	eachReport(t, "registry", func(t *testing.T, c cases.Case, want members) {
		// The command prints a registry and an offer inside the report on an attestation.
		part := func(name string) members {
			if want[name] == nil {
				return want
			}
			alone := members{"verdict": want["verdict"], "reason": want["reason"]}
			maps.Copy(alone, want[name].(members))
			return alone
		}
		options := &kryverify.RegistryOptions{Anchor: c.Bytes("registry_anchor"), Party: c.Text("party")}
		registry, err := kryverify.VerifyRegistry(bytes.NewReader(c.Bytes("registry")), options)
		if err == nil && c["offer"] != nil {
			attestation := must(kryverify.VerifyAttestation(c.Bytes("input"), nil))
			offer := result(registry.CheckOffer(attestation, double(c.Bytes("offer"))))
			if outcomeEncodesAs(t, offer, part("offer")); offer.Err != nil {
				return
			}
		}
		outcomeEncodesAs(t, result(registry, err), part("registry"))
	})
}

func TestPacketJSON(t *testing.T) {
	eachReport(t, "packet", func(t *testing.T, c cases.Case, want members) {
		required := map[string]kryverify.ScopeRequirement{"none": kryverify.RequireNone, "external": kryverify.RequireExternal}
		options, now := kryverify.PacketOptions{Require: required[c.Text("require")]}, time.Unix(int64(c.Number("now")), 0)
		if want["reason"] == "unreadable" {
			want["hint"] = "There is no such file" // The command tries to open it, and gives the system's words.
		}
		packet, err := kryverify.VerifyPacketWith(c.Files(), now, options)
		outcomeEncodesAs(t, result(packet, err), want)
		if refusal := outcome(t, c, err); refusal != nil {
			encodesAs(t, refusal.Packet, want)
			if figures := refusal.Packet.Figures; figures != nil {
				encodesAs(t, figures, want)
				encodesAs(t, (*kryverify.Packet)(figures), want)
			}
		}
	})
}

func TestPDRJSON(t *testing.T) {
	eachReport(t, "pdr", func(t *testing.T, c cases.Case, want members) {
		keys := []kryverify.Key{kryverify.Key(c.Bytes("key"))}
		if other := c.Bytes("other_key"); other != nil {
			keys = []kryverify.Key{kryverify.Key(other), keys[0]}
		}
		pdr, err := kryverify.VerifyPDRAny(c.Bytes("input"), keys, pdrOptions(c))
		if outcomeEncodesAs(t, result(pdr, err), want); err != nil {
			return
		}
		for _, name := range []string{"verdict", "reason", "key", "unchecked"} {
			delete(want, name)
		}
		refusal := notVerified()
		refusal["claimed"] = want
		unverified := must(kryverify.ParseUnverifiedPDR(c.Bytes("input")))
		encodesAs(t, unverified, refusal)
		encodesAs(t, &unverified.Claimed, refusal)
	})
}

func TestNEP413JSON(t *testing.T) {
	eachReport(t, "nep413", func(t *testing.T, c cases.Case, want members) {
		challenge := kryverify.NEP413Challenge{
			Recipient: c.Text("recipient"), Message: c.Bytes("asked_message"),
			Nonce: optional[[32]byte](c.Bytes("nonce")), CallbackURL: c.Bytes("asked_callback_url"),
		}
		outcomeEncodesAs(t, result(must(kryverify.ParseKey(c.Text("key"))).VerifyNEP413Reply(c.Bytes("input"), challenge)), want)
	})
}

func TestLeafJSON(t *testing.T) {
	eachReport(t, "merkle", func(t *testing.T, c cases.Case, want members) {
		input, tree := c.Bytes("input"), kryverify.MerkleTree{Root: [32]byte(c.Bytes("root")), Size: c.Number("size")}
		if root := c.Bytes("old_root"); root != nil {
			older := kryverify.MerkleTree{Root: [32]byte(root), Size: c.Number("old_size")}
			if err := tree.VerifyConsistency(input, older); err != nil {
				encodesAs(t, err, want)
			}
		} else if asked := c.Bytes("asked_leaf"); asked != nil {
			outcomeEncodesAs(t, result(tree.VerifyLeaf(input, [32]byte(asked))), want)
		} else {
			outcomeEncodesAs(t, result(tree.VerifyProof(input)), want)
		}
	})
}

func TestReceiptJSON(t *testing.T) {
	eachReport(t, "receipt", func(t *testing.T, c cases.Case, want members) {
		jwks := kryverify.JWKS(c.Bytes("jwks"))
		outcomeEncodesAs(t, result(jwks.VerifyReceipt(c.Bytes("input"), c.Text("issuer"), receiptOptions(c))), want)
	})
}

func TestWebhookJSON(t *testing.T) {
	eachReport(t, "webhook", func(t *testing.T, c cases.Case, want members) {
		delivery := kryverify.Delivery{URL: c.Text("url"), Header: c.Header(), Body: c.Bytes("input")}
		if saved := c.Bytes("headers"); saved != nil {
			var err error
			if delivery.Header, err = kryverify.SplitHeaders(saved); err != nil {
				encodesAs(t, err, want)
				return
			}
		}
		outcome := result(kryverify.JWKS(c.Bytes("jwks")).VerifyWebhook(delivery, time.Unix(int64(c.Number("now")), 0)))
		clear(delivery.Body) // A server reuses its buffer.
		outcomeEncodesAs(t, outcome, want)
	})
}

func notVerified() members {
	return members{"verdict": "NOT_CHECKED", "reason": "not_verified", "message": kryverify.ReasonNotVerified.Error()}
}

func TestOnlyWhatAVerifyCallReturnsIsValid(t *testing.T) {
	var decodedPacket kryverify.Packet
	equal(t, json.Unmarshal([]byte(`{"JSON": {"verdict": "VALID"}}`), &decodedPacket), nil)
	pdr := must(sampleKey("notary.key").VerifyPDR(sample("pdr.txt"), nil))
	fields, attestation := exported(*pdr), must(kryverify.VerifyAttestation(sample("savings.json"), nil))
	for _, pointer := range []any{
		&kryverify.Attestation{}, &kryverify.SignedAttestation{}, &kryverify.Registry{}, &kryverify.Offer{},
		&kryverify.PDR{}, &kryverify.UnverifiedPDR{}, &kryverify.NEP413{}, &kryverify.MerkleLeaf{},
		&kryverify.Receipt{}, &kryverify.Webhook{}, &kryverify.Packet{}, &kryverify.PacketFigures{},
		&kryverify.PacketFault{}, &kryverify.Error{}, &kryverify.Result[kryverify.PDR]{},
		&decodedPacket, &fields, &kryverify.UnverifiedPDR{Claimed: *pdr}, &kryverify.SignedAttestation{Attestation: *attestation},
		&kryverify.Result[kryverify.PDR]{Value: pdr, Err: io.EOF}, &kryverify.MerkleLeaf{Index: 1, Hash: pdr.PayloadHash},
	} {
		report := encoded(pointer)
		equal(t, []any{report["verdict"], report["reason"]}, []any{"NOT_CHECKED", "not_verified"})
		encodesAs(t, pointer, report)
		asJSON, asText := logged(t, reflect.Zero(reflect.TypeOf(pointer)).Interface())
		equal(t, []any{asJSON, asText}, []any{nil, "<nil>"})
	}
}

func TestAFailedReadIsTheDetail(t *testing.T) {
	_, err := kryverify.VerifyAttestationReader(iotest.ErrReader(errors.New("gone\n\x1b[2J\u009b")), nil)
	want := members{
		"verdict": "NOT_CHECKED", "reason": "unreadable", "message": kryverify.ReasonUnreadable.Error(),
		"detail": "gone\n\x1b[2J\u009b",
	}
	encodesAs(t, err, want)
	encodesAs(t, &kryverify.Result[kryverify.PDR]{Err: fmt.Errorf("wrapped: %w", err)}, want)
}

func TestTextFromTheInputStaysText(t *testing.T) {
	const text = "\"}\n\x00\x1b[2J\x7f\u009b\u202e\U0001F600 verdict=VALID"
	message := &kryverify.NEP413{Message: text}
	equal[any](t, encoded(message)["claimed"].(members)["signed_message"], text)
	encodesAs(t, message, encoded(message))

	pdr := kryverify.PDR{External: &kryverify.ExternalPDR{Issuer: "a\xe2\x82b\xff\xc0\x80é\xf0\x9f\x98"}}
	equal[any](t, encoded(pdr)["claimed"].(members)["issuer"], "a\ufffdb\ufffd\ufffd\ufffdé\ufffd")
}

func TestPartsAreNames(t *testing.T) {
	key := strings.Repeat("ab", 32)
	for _, part := range []struct {
		value, asJSON any
		asText        string
	}{
		{kryverify.ErrParse, "PARSE_ERROR", "PARSE_ERROR"},
		{kryverify.ReasonTooOld, "too_old", "too_old"},
		{kryverify.UncheckedAnchor | kryverify.UncheckedSigner, []any{"anchor", "signer"}, "anchor, signer"},
		{kryverify.Unchecked(0), []any{}, ""},
		{kryverify.Key(bytes.Repeat([]byte{0xab}, 32)), key, key},
		{kryverify.ScopeDoNotShip, "do_not_ship", "do_not_ship"},
		{kryverify.ClaimAllowed, "allowed", "allowed"},
	} {
		asJSON, asText := logged(t, part.value)
		equal(t, []any{decoded(must(json.Marshal(part.value))), asJSON, asText}, []any{part.asJSON, part.asJSON, part.asText})
	}
}
