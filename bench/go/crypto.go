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

func byCrypto(c cases.Case, decode func(input []byte) (message, signature []byte), verify func(message, signature []byte) bool) call {
	var signed [][2][]byte
	for _, input := range c["input"] {
		message, signature := decode(input)
		signed = append(signed, [2][]byte{message, signature})
	}
	return oneByOne(signed, func(pair [2][]byte) (any, error) {
		if !verify(pair[0], pair[1]) {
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
	key := keyOf(c)
	decode := func(record []byte) (message, signature []byte) {
		cut := len(record) - ed25519.SignatureSize
		return slices.Concat(nep413Tag, counted(record[:cut])), record[cut:]
	}
	return byCrypto(c, decode, func(message, signature []byte) bool { return ed25519.Verify(key[:], message, signature) })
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
	return byCrypto(c, decode, func(message, signature []byte) bool {
		digest := sha256.Sum256(message)
		return ed25519.Verify(key[:], digest[:], signature)
	})
}

func receiptByCrypto(c cases.Case) call {
	var jwks struct{ Keys []struct{ X, Y string } }
	unmarshal(c.Bytes("jwks"), &jwks)
	decoded := func(text string) []byte { return must(base64.RawURLEncoding.DecodeString(text)) }
	number := func(bigEndian []byte) *big.Int { return new(big.Int).SetBytes(bigEndian) }
	key := &ecdsa.PublicKey{Curve: elliptic.P256(), X: number(decoded(jwks.Keys[0].X)), Y: number(decoded(jwks.Keys[0].Y))}
	decode := func(token []byte) (message, signature []byte) {
		cut := bytes.LastIndexByte(token, '.')
		raw := decoded(string(token[cut+1:]))
		return token[:cut], must(asn1.Marshal([]*big.Int{number(raw[:32]), number(raw[32:])}))
	}
	return byCrypto(c, decode, func(message, signature []byte) bool {
		digest := sha256.Sum256(message)
		return ecdsa.VerifyASN1(key, digest[:], signature)
	})
}
