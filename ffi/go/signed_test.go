package kryverify_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"testing"
	"time"

	"kryverify"
	"kryverify/internal/cases"
)

const (
	issuer      = "https://ckrets.ai"
	smallWindow = 4
)

func sampleKey(name string) kryverify.Key {
	return must(kryverify.ParseKey(string(bytes.TrimSpace(sample(name)))))
}

func checkUnchecked(t *testing.T, c cases.Case, unchecked kryverify.Unchecked) {
	t.Helper()
	equal(t, unchecked.String(), string(bytes.Join(c["unchecked"], []byte(", "))))
}

func pdrOptions(c cases.Case) *kryverify.PDROptions {
	options := &kryverify.PDROptions{
		Issuer:         c.Bytes("issuer"),
		Subject:        c.Bytes("subject"),
		WorkHash:       optional[[32]byte](c.Bytes("work_hash")),
		AgentSignature: optional[[64]byte](c.Bytes("agent_signature")),
		AgentKey:       optional[kryverify.Key](c.Bytes("agent_key")),
		EscrowLock:     c.Bytes("escrow_lock"),
	}
	for _, number := range c.Bytes("payment_types") {
		options.PaymentTypes = append(options.PaymentTypes, kryverify.PaymentType(number))
	}
	return options
}

func TestPDRVectors(t *testing.T) {
	eachCase(t, "pdr", func(t *testing.T, c cases.Case) {
		input, key := c.Bytes("input"), kryverify.Key(c.Bytes("key"))
		options := pdrOptions(c)
		pdr, err := key.VerifyPDR(input, options)
		if other := c.Bytes("other_key"); other != nil {
			pdr, err = kryverify.VerifyPDRAny(input, []kryverify.Key{kryverify.Key(other), key}, options)
		} else if prepared, keyErr := key.Prepare(smallWindow); keyErr != nil {
			outcome(t, c, keyErr)
		} else {
			equal(t, result(prepared.VerifyPDR(input, options)), result(pdr, err))
			equal(t, prepared.VerifyPDRBatch([][]byte{input}, options)[0], result(pdr, err))
		}
		if !isValid(t, c, pdr, err) {
			return
		}
		equal(t, uint64(pdr.Version), c.Number("version"))
		equal(t, uint64(pdr.PaymentType), c.Number("payment_type"))
		equal(t, uint64(pdr.Time.Unix()), c.Number("timestamp"))
		if hash := c.Bytes("payload_hash"); hash != nil {
			equal(t, pdr.PayloadHash[:], hash)
		}
		equal(t, pdr.Key, key)
		checkUnchecked(t, c, pdr.Unchecked)
		pdr.Key, pdr.Unchecked = kryverify.Key{}, 0
		equal(t, exported(must(kryverify.ParseUnverifiedPDR(input)).Claimed), exported(*pdr))
	})
}

func TestPDRFields(t *testing.T) {
	raw := must(kryverify.DecodePDR(sample("pdr.txt")))
	equal(t, exported(*must(sampleKey("notary.key").VerifyPDR(raw, nil))), kryverify.PDR{
		Version:     3,
		PaymentType: must(kryverify.ParsePaymentType("x402_base")),
		Key:         sampleKey("notary.key"),
		Unchecked:   kryverify.UncheckedWork,
		Time:        time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC),
		SubjectHash: sha256.Sum256([]byte("agent.example.near")),
		PayloadHash: sha256.Sum256(sample("work.txt")),
		Signature:   [64]byte(raw[len(raw)-64:]),
		External: &kryverify.ExternalPDR{
			Issuer:      "notary.example.near",
			MerkleRoot:  sha256.Sum256([]byte("root")),
			PaymentHash: sha256.Sum256([]byte("payment")),
		},
	})

	all := suite("pdr")
	settled := all[slices.IndexFunc(all, func(c cases.Case) bool { return c["escrow_lock"] != nil && c.Text("verdict") == "VALID" })]
	pdr := must(kryverify.ParseUnverifiedPDR(settled.Bytes("input"))).Claimed
	lock := must(kryverify.ParseUnverifiedPDR(settled.Bytes("escrow_lock"))).Claimed
	equal(t, pdr.External, nil)
	equal(t, pdr.Time.Nanosecond(), 5)
	equal(t, pdr.Internal, &kryverify.InternalPDR{
		Type:            6,
		SigningMode:     2,
		ReputationCount: 0x0107,
		GlobalSeq:       pdr.Internal.GlobalSeq,
		ParentSeq:       lock.Internal.GlobalSeq,
		TaskID:          [16]byte(bytes.Repeat([]byte{0x7a}, 16)),
		SemanticAnchor:  [8]byte([]byte("anchored")),
		PaymentRef:      [4]byte([]byte("payr")),
	})
}

func TestEnvelopeVectors(t *testing.T) {
	eachCase(t, "envelope", func(t *testing.T, c cases.Case) {
		outcome(t, c, kryverify.Key(c.Bytes("key")).VerifyPDREnvelope(c.Bytes("input"), [64]byte(c.Bytes("signature"))))
	})
}

func TestNEP413Vectors(t *testing.T) {
	eachCase(t, "nep413", func(t *testing.T, c cases.Case) {
		input, recipient, nonce := c.Bytes("input"), c.Text("recipient"), optional[[32]byte](c.Bytes("nonce"))
		key := must(kryverify.ParseKey(c.Text("key")))
		prepared := must(key.Prepare(smallWindow))
		challenge := kryverify.NEP413Challenge{
			Recipient:   recipient,
			Message:     c.Bytes("asked_message"),
			Nonce:       nonce,
			CallbackURL: c.Bytes("asked_callback_url"),
		}
		signed, err := key.VerifyNEP413Reply(input, challenge)
		if challenge.Message == nil && challenge.CallbackURL == nil {
			equal(t, result(key.VerifyNEP413(input, recipient, nonce)), result(signed, err))
			equal(t, result(prepared.VerifyNEP413(input, recipient, nonce)), result(signed, err))
			equal(t, prepared.VerifyNEP413Batch([][]byte{input}, recipient, nonce)[0], result(signed, err))
		}
		if !isValid(t, c, signed, err) {
			return
		}
		want := kryverify.NEP413{Message: c.Text("message"), Nonce: [32]byte(c.Bytes("signed_nonce")), Recipient: recipient}
		if url := c.Text("callback_url"); c["callback_url"] != nil {
			want.CallbackURL = &url
		}
		checkUnchecked(t, c, signed.Unchecked)
		want.Unchecked = signed.Unchecked
		equal(t, exported(*signed), want)

		signature := [64]byte(c.Bytes("signature"))
		equal(t, key.VerifyNEP413Payload(want, signature), nil)
		want.Message += "."
		fails(t, key.VerifyNEP413Payload(want, signature), kryverify.ErrInvalid, kryverify.ReasonSignatureMismatch)
	})
}

func TestMerkleVectors(t *testing.T) {
	eachCase(t, "merkle", func(t *testing.T, c cases.Case) {
		tree := kryverify.MerkleTree{Root: [32]byte(c.Bytes("root")), Size: c.Number("size")}
		var path [][32]byte
		for hash := range slices.Chunk(c.Bytes("path"), 32) {
			path = append(path, [32]byte(hash))
		}
		if root := c.Bytes("old_root"); root != nil {
			older := kryverify.MerkleTree{Root: [32]byte(root), Size: c.Number("old_size")}
			if outcome(t, c, tree.VerifyConsistency(c.Bytes("input"), older)) == nil {
				equal(t, tree.VerifyConsistencyPath(path, older), nil)
				older.Root[0]++
				fails(t, tree.VerifyConsistencyPath(path, older), kryverify.ErrInvalid, kryverify.ReasonTreesInconsistent)
			}
			return
		}
		leaf, err := tree.VerifyProof(c.Bytes("input"))
		if asked := c.Bytes("asked_leaf"); asked != nil {
			leaf, err = tree.VerifyLeaf(c.Bytes("input"), [32]byte(asked))
		}
		if !isValid(t, c, leaf, err) {
			return
		}
		equal(t, exported(*leaf), kryverify.MerkleLeaf{Index: c.Number("index"), Hash: [32]byte(c.Bytes("leaf"))})
		equal(t, tree.VerifyPath(*leaf, path), nil)
		leaf.Hash[0]++
		fails(t, tree.VerifyPath(*leaf, path), kryverify.ErrInvalid, kryverify.ReasonRootMismatch)
	})
}

func receiptOptions(c cases.Case) *kryverify.ReceiptOptions {
	return &kryverify.ReceiptOptions{
		Tok:       c.Bytes("tok"),
		DigestKey: c.Bytes("digest_key"),
		Value:     c.Bytes("value"),
		Policy:    c.Bytes("policy"),
		Typ:       c.Bytes("typ"),
	}
}

func TestReceiptVectors(t *testing.T) {
	eachCase(t, "receipt", func(t *testing.T, c cases.Case) {
		input, jwks, issuer := c.Bytes("input"), kryverify.JWKS(c.Bytes("jwks")), c.Text("issuer")
		options := receiptOptions(c)
		receipt, err := jwks.VerifyReceipt(input, issuer, options)
		if keys, keysErr := kryverify.NewIssuerKeys(jwks); keysErr == nil {
			for range 3 {
				equal(t, result(keys.VerifyReceipt(input, issuer, options)), result(receipt, err))
			}
		}
		prepared, keyErr := jwks.Prepare("key-5", kryverify.ForReceipts, smallWindow)
		if keyErr == nil {
			equal(t, result(prepared.VerifyReceipt(input, issuer, options)), result(receipt, err))
			equal(t, prepared.VerifyReceiptBatch([][]byte{input}, issuer, options)[0], result(receipt, err))
		}
		if isValid(t, c, receipt, err) {
			equal(t, keyErr, nil)
			equal(t, must(kryverify.ReceiptKeyID(input)), "key-5")
			equal(t, receipt.Claims, c.Bytes("claims"))
			checkUnchecked(t, c, receipt.Unchecked)
		}
	})
}

func TestWebhookVectors(t *testing.T) {
	eachCase(t, "webhook", func(t *testing.T, c cases.Case) {
		delivery := kryverify.Delivery{URL: c.Text("url"), Header: c.Header(), Body: c.Bytes("input")}
		if saved := c.Bytes("headers"); saved != nil {
			var err error
			if delivery.Header, err = kryverify.SplitHeaders(saved); err != nil {
				outcome(t, c, err)
				return
			}
		}
		jwks, now := kryverify.JWKS(c.Bytes("jwks")), time.Unix(int64(c.Number("now")), 0)
		event, err := jwks.VerifyWebhook(delivery, now)
		prepared, keyErr := jwks.Prepare("key-6", kryverify.ForWebhooks, smallWindow)
		if keyErr == nil {
			equal(t, result(prepared.VerifyWebhook(delivery, now)), result(event, err))
		}
		if isValid(t, c, event, err) {
			equal(t, keyErr, nil)
			equal(t, exported(*event), kryverify.Webhook{ID: c.Text("id"), Created: time.Unix(int64(c.Number("created")), 0).UTC()})
		}
	})
}

// checkBatch runs a suite's inputs, repeated to fill several calls, while other goroutines use the same key.
func checkBatch[T any](t *testing.T, name string, alone func([]byte) (*T, error), batch func([][]byte) []kryverify.Result[T]) {
	inputs, want := [][]byte{nil}, []kryverify.Result[T]{result(alone(nil))}
	for _, c := range suite(name) {
		inputs, want = append(inputs, c.Bytes("input")), append(want, result(alone(c.Bytes("input"))))
	}
	equal(t, slices.ContainsFunc(want, func(r kryverify.Result[T]) bool { return r.Err == nil }), true)
	for _, repeats := range []int{0, 1, 20, 21} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			equal(t, batch(slices.Repeat(inputs, repeats)), slices.Repeat(want, repeats))
		})
	}
}

func TestABatchGivesEachRecordItsOwnResult(t *testing.T) {
	notary := must(sampleKey("notary.key").Prepare(0))
	checkBatch(t, "pdr",
		func(input []byte) (*kryverify.PDR, error) { return notary.VerifyPDR(input, nil) },
		func(inputs [][]byte) []kryverify.Result[kryverify.PDR] { return notary.VerifyPDRBatch(inputs, nil) })

	wallet, recipient := must(sampleKey("wallet.key").Prepare(0)), "app.example.near"
	checkBatch(t, "nep413",
		func(input []byte) (*kryverify.NEP413, error) { return wallet.VerifyNEP413(input, recipient, nil) },
		func(inputs [][]byte) []kryverify.Result[kryverify.NEP413] {
			return wallet.VerifyNEP413Batch(inputs, recipient, nil)
		})

	jwks := must(kryverify.JWKS(sample("jwks.json")).PrepareFor(sample("receipt.txt"), 0))
	checkBatch(t, "receipt",
		func(input []byte) (*kryverify.Receipt, error) { return jwks.VerifyReceipt(input, issuer, nil) },
		func(inputs [][]byte) []kryverify.Result[kryverify.Receipt] {
			return jwks.VerifyReceiptBatch(inputs, issuer, nil)
		})
}

func TestAnEmptySettingSkipsNoCheck(t *testing.T) {
	unset := ""
	_, err := sampleKey("notary.key").VerifyPDR(sample("pdr.txt"), &kryverify.PDROptions{Issuer: []byte(unset)})
	fails(t, err, kryverify.ErrInvalid, kryverify.ReasonIssuerMismatch)
	_, err = sampleKey("notary.key").VerifyPDR(sample("pdr.txt"), &kryverify.PDROptions{PaymentTypes: []kryverify.PaymentType{}})
	fails(t, err, kryverify.ErrInvalid, kryverify.ReasonPaymentMismatch)

	jwks := kryverify.JWKS(sample("jwks.json"))
	_, err = jwks.VerifyReceipt(sample("receipt.txt"), unset, nil)
	fails(t, err, kryverify.ErrInvalid, kryverify.ReasonIssuerMismatch)
	_, err = jwks.VerifyReceipt(sample("receipt.txt"), issuer, &kryverify.ReceiptOptions{Value: sample("value.txt")})
	fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonBadDigestKey)
}

func TestZeroValuesVerifyNothing(t *testing.T) {
	_, err := kryverify.Key{}.VerifyPDR(sample("pdr.txt"), nil)
	fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonWeakKey)
	err = new(kryverify.PreparedKey).VerifyPDRBatch([][]byte{sample("pdr.txt")}, nil)[0].Err
	fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonNullPointer)
	_, err = new(kryverify.PreparedJWKS).VerifyReceipt(sample("receipt.txt"), issuer, nil)
	fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonBadJWKS)
	_, err = kryverify.JWKS(nil).Prepare("key-5", kryverify.ForReceipts, 0)
	fails(t, err, kryverify.ErrNotChecked, kryverify.ReasonBadJWKS)
	_, err = kryverify.JWKS(sample("jwks.json")).VerifyWebhook(sampleDelivery(), time.Time{})
	fails(t, err, kryverify.ErrInvalid, kryverify.ReasonTooNew)
}

func TestAPreparedJWKSKeepsItsOwnCopy(t *testing.T) {
	jwks := kryverify.JWKS(sample("jwks.json"))
	prepared := must(jwks.Prepare("key-6", kryverify.ForWebhooks, smallWindow))
	clear(jwks)
	must(prepared.VerifyReceipt(sample("receipt.txt"), issuer, nil))
}

func TestAClaimIsFoundByItsExactName(t *testing.T) {
	receipt := kryverify.Receipt{Claims: []byte(`{"jti": "one", "JTI": "another"}`)}
	var id string
	equal(t, receipt.Claim("jti", &id), nil)
	equal(t, id, "one")
	fails(t, receipt.Claim("Jti", &id), kryverify.ErrInvalid, kryverify.ReasonMissingField)
}

func TestAKeyIsText(t *testing.T) {
	var key kryverify.Key
	equal(t, json.Unmarshal(must(json.Marshal(sampleKey("wallet.key"))), &key), nil)
	equal(t, key, sampleKey("wallet.key"))
	fails(t, json.Unmarshal([]byte(`"wallet"`), &key), kryverify.ErrNotChecked, kryverify.ReasonBadKeyText)
}
