package main

// The standard library is timed on the hash and the signature alone: all decoding is done beforehand.

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/sha256"
	"encoding/asn1"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"log"
	"math/big"
	"slices"

	"kryverify"
	"kryverify/internal/cases"
)

func byCrypto(c cases.Case, decode func(input []byte) (message, signature []byte), verify func(signer byte, message, signature []byte) bool) call {
	type record struct {
		signer             byte
		message, signature []byte
	}
	records := make([]record, len(c["input"]))
	for i, input := range c["input"] {
		records[i].message, records[i].signature = decode(input)
	}
	for i, signer := range c.Bytes("signer") {
		records[i].signer = signer
	}
	return oneByOne(records, func(r record) (any, error) {
		if !verify(r.signer, r.message, r.signature) {
			return nil, kryverify.ErrInvalid
		}
		return nil, nil
	})
}

var nep413Tag = binary.LittleEndian.AppendUint32(nil, 1<<31+413)

func counted(field []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(field))), field...)
}

func unmarshal(text []byte, value any) {
	if err := json.Unmarshal(text, value); err != nil {
		log.Fatal(err)
	}
}

func pdrByCrypto(c cases.Case) call {
	keys := c["key"]
	decode := func(record []byte) (message, signature []byte) {
		cut := len(record) - ed25519.SignatureSize
		return slices.Concat(nep413Tag, counted(record[:cut])), record[cut:]
	}
	return byCrypto(c, decode, func(signer byte, message, signature []byte) bool {
		return ed25519.Verify(keys[signer], message, signature)
	})
}

func nep413ByCrypto(c cases.Case) call {
	key := keyOf(c)
	decode := func(document []byte) (message, signature []byte) {
		var signed struct {
			Message, Recipient string
			Nonce, Signature   []byte
		}
		unmarshal(document, &signed)
		noCallback := []byte{0}
		return slices.Concat(nep413Tag, counted([]byte(signed.Message)), signed.Nonce, counted([]byte(signed.Recipient)), noCallback), signed.Signature
	}
	return byCrypto(c, decode, func(_ byte, message, signature []byte) bool {
		digest := sha256.Sum256(message)
		return ed25519.Verify(key[:], digest[:], signature)
	})
}

func receiptByCrypto(c cases.Case) call {
	var jwks struct{ Keys []struct{ X, Y string } }
	unmarshal(c.Bytes("jwks"), &jwks)
	decoded := func(text string) []byte { return must(base64.RawURLEncoding.DecodeString(text)) }
	number := func(bigEndian []byte) *big.Int { return new(big.Int).SetBytes(bigEndian) }
	var keys []*ecdsa.PublicKey
	for _, key := range jwks.Keys {
		keys = append(keys, &ecdsa.PublicKey{Curve: elliptic.P256(), X: number(decoded(key.X)), Y: number(decoded(key.Y))})
	}
	decode := func(token []byte) (message, signature []byte) {
		cut := bytes.LastIndexByte(token, '.')
		raw := decoded(string(token[cut+1:]))
		return token[:cut], must(asn1.Marshal([]*big.Int{number(raw[:32]), number(raw[32:])}))
	}
	return byCrypto(c, decode, func(signer byte, message, signature []byte) bool {
		digest := sha256.Sum256(message)
		return ecdsa.VerifyASN1(keys[signer], digest[:], signature)
	})
}
