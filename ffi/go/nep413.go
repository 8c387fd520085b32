package kryverify

// #include "kryverify.h"
import "C"

// A NEP413 is what a wallet signs.
type NEP413 struct {
	Message     string
	Nonce       [32]byte
	Recipient   string
	CallbackURL *string // None is signed differently from an empty one.
}

// VerifyNEP413 verifies {"message", "nonce", "recipient", "callbackUrl"?, "publicKey", "signature"}, which must name
// this key and this recipient. A nil nonce accepts any, and with it a replay.
//
// Success shows that this key signed this message. Whether the key belongs to an account takes the chain.
func (k Key) VerifyNEP413(json []byte, recipient string, nonce *[32]byte) (*NEP413, error) {
	var report C.kry_report
	var out C.kry_nep413
	to := []byte(recipient)
	if C.kry_verify_nep413_json(&report, &out, at(json), size(json), at(k[:]), at(to), size(to), array(nonce)) != C.KRY_VALID {
		return nil, failure(&report)
	}
	return nep413Of(&out, json, recipient)
}

// VerifyNEP413 is as [Key.VerifyNEP413].
func (k *PreparedKey) VerifyNEP413(json []byte, recipient string, nonce *[32]byte) (*NEP413, error) {
	var report C.kry_report
	var out C.kry_nep413
	tables, to := orZero(k).tables, []byte(recipient)
	if C.kry_verify_nep413_prepared(tables.at(), tables.size(), &report, &out,
		at(json), size(json), at(to), size(to), array(nonce)) != C.KRY_VALID {
		return nil, failure(&report)
	}
	return nep413Of(&out, json, recipient)
}

// VerifyNEP413Batch is as [Key.VerifyNEP413] for each document, and sooner.
func (k *PreparedKey) VerifyNEP413Batch(documents [][]byte, recipient string, nonce *[32]byte) []Result[NEP413] {
	results, outs := make([]Result[NEP413], 0, len(documents)), make([]C.kry_nep413, min(len(documents), batchLen))
	tables, to := orZero(k).tables, []byte(recipient)
	for b := range batches(documents) {
		C.kry_verify_nep413_batch(tables.at(), tables.size(), &b.reports[0], &outs[0],
			at(b.records), size(b.records), &b.lengths[0], size(b.lengths), at(to), size(to), array(nonce))
		results = appendResults(results, b, func(i int) (*NEP413, error) { return nep413Of(&outs[i], b.records, recipient) })
	}
	return results
}

// VerifyNEP413Payload verifies a wallet's signature over a payload that the caller puts together.
func (k Key) VerifyNEP413Payload(payload NEP413, signature [64]byte) error {
	var report C.kry_report
	var url []byte
	if payload.CallbackURL != nil {
		url = []byte(*payload.CallbackURL)
	}
	message, to := []byte(payload.Message), []byte(payload.Recipient)
	return conclude(C.kry_verify_nep413(&report, at(message), size(message), array(&payload.Nonce),
		at(to), size(to), at(url), size(url), array(&signature), at(k[:])), &report)
}

func nep413Of(out *C.kry_nep413, json []byte, recipient string) (*NEP413, error) {
	message, err := unescape(within(json, out.message))
	if err != nil {
		return nil, err
	}
	signed := &NEP413{Message: message, Nonce: [32]byte(bytesOf(out.nonce[:])), Recipient: recipient}
	if out.callback_url.len > 0 {
		url, err := unescape(within(json, out.callback_url))
		if err != nil {
			return nil, err
		}
		signed.CallbackURL = &url
	}
	return signed, nil
}
