package kryverify_test

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"net/textproto"
	"os"
	"time"

	"kryverify"
)

func ExampleVerifyAttestation() {
	options := &kryverify.AttestationOptions{Anchor: sample("savings.anchor.json")}
	attestation, err := kryverify.VerifyAttestation(sample("savings.json"), options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d links, %.2f KRY\n", attestation.Links, attestation.Savings.TotalKRY)
	// Output: 8 links, 21764.42 KRY
}

func ExampleVerifyAttestationReader() {
	file, err := os.Open("../../examples/records/action.json")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	attestation, err := kryverify.VerifyAttestationReader(file, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(attestation.Actions.Anchored, "of", attestation.Links, "actions name a witness")
	// Output: 2 of 4 actions name a witness
}

func ExampleError() {
	inflated := bytes.Replace(sample("savings.json"), []byte(`"kry_minted": 8015.0`), []byte(`"kry_minted": 9015.0`), 1)
	_, err := kryverify.VerifyAttestation(inflated, nil)
	fmt.Println(errors.Is(err, kryverify.ErrInvalid), errors.Is(err, kryverify.ErrNotChecked))

	var failure *kryverify.Error
	if errors.As(err, &failure) {
		fmt.Println(failure.Reason.Name(), "in link", failure.Link)
	}
	// Output:
	// true false
	// chain_hash_mismatch in link 7
}

func ExampleVerifyPacketDir() {
	packet, err := kryverify.VerifyPacketDir("../../examples/records/packet", time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC))
	if err != nil {
		log.Fatal(err)
	}
	// Success shows the internal scope or higher. VerifyPacketDirWith can require another.
	fmt.Println(packet.ShipScope >= kryverify.ScopeExternal, packet.Claims.ExternalVerifiedSavings)
	// Output: true allowed
}

func ExampleKey_VerifyPDR() {
	notary, err := kryverify.ParseKey("8a88e3dd7409f195fd52db2d3cba5d72ca6709bf1d94121bf3748801b40f6f5c")
	if err != nil {
		log.Fatal(err)
	}
	work := sha256.Sum256(sample("work.txt"))
	pdr, err := notary.VerifyPDR(sample("pdr.txt"), &kryverify.PDROptions{WorkHash: &work})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pdr.External.Issuer, pdr.Time, pdr.PaymentType)
	// Output: notary.example.near 2027-01-01 00:00:00 +0000 UTC X402_BASE
}

func ExamplePreparedKey_VerifyPDRBatch() {
	notary, err := sampleKey("notary.key").Prepare(0)
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range notary.VerifyPDRBatch([][]byte{sample("pdr.txt"), sample("work.txt")}, nil) {
		fmt.Println(result.Err == nil, errors.Is(result.Err, kryverify.ErrParse))
	}
	// Output:
	// true false
	// false true
}

func ExampleKey_VerifyNEP413() {
	challenge := [32]byte(bytes.Repeat([]byte{0xfb}, 32)) // A server draws one for each sign-in.
	signed, err := sampleKey("wallet.key").VerifyNEP413(sample("wallet-message.json"), "app.example.near", &challenge)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", signed.Message)
	// Output: "Sign in to the app"
}

func ExampleMerkleTree_VerifyProof() {
	root, _ := hex.DecodeString("40ca1f3beef1baab974831627068ce81a9ee2f92b3c313083ad08ff31a765ed3")
	leaf, err := kryverify.MerkleTree{Root: [32]byte(root), Size: 7}.VerifyProof(sample("merkle-proof.json"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("leaf", leaf.Index)
	// Output: leaf 5
}

func ExampleJWKS_VerifyReceipt() {
	jwks := kryverify.JWKS(sample("jwks.json"))
	receipt, err := jwks.VerifyReceipt(sample("receipt.txt"), "https://ckrets.ai", &kryverify.ReceiptOptions{
		DigestKey: []byte("Pj4-Pj4-Pj4-Pj4-Pj4-Pj4-Pj4-Pj4-Pj4-Pj4-Pj4"),
		Value:     []byte("correct horse"),
	})
	if err != nil {
		log.Fatal(err)
	}
	var event string
	if err := receipt.Claim("typ", &event); err != nil {
		log.Fatal(err)
	}
	fmt.Println(event)
	// Output: reveal
}

// In a handler, Header is the request's and Body is all that its body gives.
func sampleDelivery() kryverify.Delivery {
	lines := bufio.NewReader(bytes.NewReader(append(sample("webhook-headers.txt"), "\r\n"...)))
	return kryverify.Delivery{
		URL:    "https://hooks.example.com/ckrets",
		Header: must(textproto.NewReader(lines).ReadMIMEHeader()),
		Body:   sample("webhook-body.json"),
	}
}

func ExampleJWKS_VerifyWebhook() {
	jwks, now := kryverify.JWKS(sample("jwks.json")), time.Date(2027, 1, 1, 0, 1, 0, 0, time.UTC)
	event, err := jwks.VerifyWebhook(sampleDelivery(), now)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(event.ID)

	_, err = jwks.VerifyWebhook(sampleDelivery(), now.Add(time.Hour))
	fmt.Println(errors.Is(err, kryverify.ReasonTooOld))
	// Output:
	// evt_7
	// true
}

func ExampleCanonicalize() {
	canonical, err := kryverify.Canonicalize([]byte(`{"b": 1e2, "a": "é"}`))
	fmt.Println(string(canonical), err)
	_, err = kryverify.Canonicalize([]byte(`{"b" 1}`))
	fmt.Println(err)
	// Output:
	// {"a":"\u00e9","b":100.0} <nil>
	// kryverify: PARSE_ERROR: A colon was expected after the member name (byte 5)
}
