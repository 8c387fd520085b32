package kryverify_test

import (
	"bytes"
	"encoding/hex"
	"strings"
	"testing"
	"testing/iotest"

	"kryverify"
	"kryverify/internal/cases"
)

func TestRegistryVectors(t *testing.T) {
	eachCase(t, "registry", func(t *testing.T, c cases.Case) {
		options := &kryverify.RegistryOptions{Anchor: c.Bytes("registry_anchor"), Party: c.Text("party")}
		registry, err := kryverify.VerifyRegistry(bytes.NewReader(c.Bytes("registry")), options)
		byteByByte := iotest.OneByteReader(bytes.NewReader(c.Bytes("registry")))
		equal(t, result(kryverify.VerifyRegistry(byteByByte, options)), result(registry, err))
		if err == nil && c.Bytes("offer") != nil {
			attestation := must(kryverify.VerifyAttestation(c.Bytes("input"), nil))
			offer, err := registry.CheckOffer(attestation, double(c.Bytes("offer")))
			if !isValid(t, c, offer, err) {
				return
			}
			equal(t, exported(*offer), kryverify.Offer{
				KRY: double(c.Bytes("offer")), Settled: double(c.Bytes("settled")), Available: double(c.Bytes("available")),
			})
		}
		if !isValid(t, c, registry, err) {
			return
		}
		equal(t, [4]uint64{uint64(registry.Entries), uint64(registry.Parties), uint64(registry.Grants), uint64(registry.AnchoredParties)},
			[4]uint64{c.Number("entries"), c.Number("parties"), c.Number("grants"), c.Number("anchored_parties")})
		equal(t, hex.EncodeToString(registry.Head[:]), c.Text("head"))
		equal(t, strings.Join(registry.Unchecked.Names(), " "), string(bytes.Join(c["unchecked"], []byte(" "))))
	})
}
