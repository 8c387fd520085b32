package kryverify_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"testing"
	"testing/iotest"

	"kryverify"
	"kryverify/internal/cases"
)

func TestAuthorshipVectors(t *testing.T) {
	eachCase(t, "authorship", func(t *testing.T, c cases.Case) {
		proof := kryverify.Proof{Signature: c.Bytes("signature"), Signer: c.Bytes("signer"), Council: c.Bytes("council")}
		signed, err := kryverify.VerifySignedAttestation(c.Bytes("input"), proof, nil)
		byteByByte := iotest.OneByteReader(bytes.NewReader(c.Bytes("input")))
		equal(t, result(kryverify.VerifySignedAttestationReader(byteByByte, proof, nil)), result(signed, err))
		if !isValid(t, c, signed, err) {
			return
		}
		wanted := kryverify.Authorship{
			Scheme: c.Text("scheme"), Algorithm: c.Text("alg"), MessageSHA256: sha256.Sum256(c.Bytes("input")),
			Threshold: int(c.Number("threshold")), CouncilSize: int(c.Number("council_size")),
		}
		for i, digits := range c["fingerprint"] {
			fingerprint := [8]byte(must(hex.DecodeString(string(digits))))
			wanted.Signers = append(wanted.Signers, kryverify.Signer{Fingerprint: fingerprint, Name: string(c["name"][i])})
		}
		equal(t, signed.Signature, wanted)
		equal(t, signed.Unchecked, kryverify.UncheckedAnchor)
	})
}
