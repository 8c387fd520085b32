package main

import (
	"bytes"
	"io"
	"io/fs"
	"time"

	"kryverify"
	"kryverify/internal/cases"
)

var formats = []struct {
	name         string
	ours, crypto func(cases.Case) call
}{
	{"attestation", attestation, nil},
	{"authorship", authorship, nil},
	{"registry", registry, nil},
	{"pdr", pdr, pdrByCrypto},
	{"nep413", nep413, nep413ByCrypto},
	{"merkle", merkle, nil},
	{"receipt", receipt, receiptByCrypto},
	{"webhook", webhook, nil},
	{"packet", packet, nil},
}

func oneByOne[In, Out any](inputs []In, verify func(In) (Out, error)) call {
	return func(report func(error)) {
		for _, input := range inputs {
			_, err := verify(input)
			report(err)
		}
	}
}

func inOneBatch[T any](inputs [][]byte, verify func([][]byte) []kryverify.Result[T]) call {
	return func(report func(error)) {
		for _, result := range verify(inputs) {
			report(result.Err)
		}
	}
}

func windowBits(c cases.Case) uint8 {
	return uint8(c.Number("window_bits"))
}

func keyOf(c cases.Case) kryverify.Key {
	if given := c.Bytes("key"); len(given) == len(kryverify.Key{}) {
		return kryverify.Key(given)
	}
	return must(kryverify.ParseKey(c.Text("key")))
}

func authorship(c cases.Case) call {
	proof := kryverify.Proof{Signature: c.Bytes("signature"), Signer: c.Bytes("signer"), Council: c.Bytes("council")}
	return oneByOne(c["input"], func(json []byte) (any, error) { return kryverify.VerifySignedAttestation(json, proof, nil) })
}

func registry(c cases.Case) call {
	return oneByOne(c["input"], func(text []byte) (any, error) { return kryverify.VerifyRegistry(bytes.NewReader(text), nil) })
}

func attestation(c cases.Case) call {
	if c.Text("mode") == "reader" {
		return oneByOne(c["input"], func(json []byte) (any, error) {
			return kryverify.VerifyAttestationReader(struct{ io.Reader }{bytes.NewReader(json)}, nil)
		})
	}
	return oneByOne(c["input"], func(json []byte) (any, error) { return kryverify.VerifyAttestation(json, nil) })
}

// throughNewSet makes a key set as part of the timed work.
func throughNewSet[Set any](inputs [][]byte, newSet func() (Set, error), verify func(Set, []byte) (any, error)) call {
	return func(report func(error)) {
		set := must(newSet())
		oneByOne(inputs, func(input []byte) (any, error) { return verify(set, input) })(report)
	}
}

func pdr(c cases.Case) call {
	if c.Text("mode") == "set" {
		var keys []kryverify.Key
		for _, key := range c["key"] {
			keys = append(keys, kryverify.Key(key))
		}
		return throughNewSet(c["input"], func() (*kryverify.NotaryKeys, error) { return kryverify.NewNotaryKeys(keys...) },
			func(set *kryverify.NotaryKeys, record []byte) (any, error) { return set.VerifyPDR(record, nil) })
	}
	key, inputs := keyOf(c), c["input"]
	prepared := must(key.Prepare(windowBits(c)))
	return map[string]call{
		"prepare":  oneByOne([]uint8{windowBits(c)}, key.Prepare),
		"plain":    oneByOne(inputs, func(record []byte) (any, error) { return key.VerifyPDR(record, nil) }),
		"prepared": oneByOne(inputs, func(record []byte) (any, error) { return prepared.VerifyPDR(record, nil) }),
		"batch": inOneBatch(inputs, func(records [][]byte) []kryverify.Result[kryverify.PDR] {
			return prepared.VerifyPDRBatch(records, nil)
		}),
	}[c.Text("mode")]
}

func nep413(c cases.Case) call {
	key, inputs, to := keyOf(c), c["input"], c.Text("recipient")
	prepared := must(key.Prepare(windowBits(c)))
	return map[string]call{
		"prepare":  oneByOne([]uint8{windowBits(c)}, key.Prepare),
		"plain":    oneByOne(inputs, func(json []byte) (any, error) { return key.VerifyNEP413(json, to, nil) }),
		"prepared": oneByOne(inputs, func(json []byte) (any, error) { return prepared.VerifyNEP413(json, to, nil) }),
		"batch": inOneBatch(inputs, func(documents [][]byte) []kryverify.Result[kryverify.NEP413] {
			return prepared.VerifyNEP413Batch(documents, to, nil)
		}),
	}[c.Text("mode")]
}

func merkle(c cases.Case) call {
	return oneByOne(c["input"], kryverify.MerkleTree{Root: [32]byte(c.Bytes("root")), Size: c.Number("size")}.VerifyProof)
}

func receipt(c cases.Case) call {
	jwks, inputs, issuer := kryverify.JWKS(c.Bytes("jwks")), c["input"], c.Text("issuer")
	if c.Text("mode") == "set" {
		return throughNewSet(inputs, func() (*kryverify.IssuerKeys, error) { return kryverify.NewIssuerKeys(jwks) },
			func(set *kryverify.IssuerKeys, token []byte) (any, error) {
				return set.VerifyReceipt(token, issuer, nil)
			})
	}
	prepare := func(kid string) (*kryverify.PreparedJWKS, error) {
		return jwks.Prepare(kid, kryverify.ForReceipts, windowBits(c))
	}
	prepared := must(prepare(c.Text("kid")))
	return map[string]call{
		"prepare":  oneByOne([]string{c.Text("kid")}, prepare),
		"plain":    oneByOne(inputs, func(token []byte) (any, error) { return jwks.VerifyReceipt(token, issuer, nil) }),
		"prepared": oneByOne(inputs, func(token []byte) (any, error) { return prepared.VerifyReceipt(token, issuer, nil) }),
		"batch": inOneBatch(inputs, func(tokens [][]byte) []kryverify.Result[kryverify.Receipt] {
			return prepared.VerifyReceiptBatch(tokens, issuer, nil)
		}),
	}[c.Text("mode")]
}

func webhook(c cases.Case) call {
	jwks, now := kryverify.JWKS(c.Bytes("jwks")), time.Unix(int64(c.Number("now")), 0)
	verify := jwks.VerifyWebhook
	if c.Text("mode") == "prepared" {
		verify = must(jwks.Prepare(c.Text("kid"), kryverify.ForWebhooks, windowBits(c))).VerifyWebhook
	}
	deliveries := []kryverify.Delivery{{URL: c.Text("url"), Header: c.Header(), Body: c.Bytes("input")}}
	return oneByOne(deliveries, func(delivery kryverify.Delivery) (any, error) { return verify(delivery, now) })
}

func packet(c cases.Case) call {
	now := time.Unix(int64(c.Number("now")), 0)
	return oneByOne([]fs.FS{c.Files()}, func(files fs.FS) (any, error) { return kryverify.VerifyPacket(files, now) })
}
