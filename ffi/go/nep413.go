package kryverify

// #include "kryverify.h"
import "C"

// A NEP413 is what a wallet signs.
type NEP413 struct {
	Message     string
	Nonce       [32]byte
	Recipient   string
	CallbackURL *string // None is signed differently from an empty one.

	Unchecked Unchecked // In a result: UncheckedNonce, unless the caller gave one.

	verified bool // Only a verify call sets it, so that no other value encodes as VALID.
}

// A NEP413Challenge is what the caller asked a wallet to sign. A part that is nil is taken from the reply, and a part
// that both give must be the same in both.
type NEP413Challenge struct {
	Recipient   string
	Message     []byte
	Nonce       *[32]byte // Without it a replay passes.
	CallbackURL []byte    // A web wallet signs one even if none was asked for: the address of the page.
}

// VerifyNEP413Reply verifies a wallet's reply in JSON, as any of NEAR's tools write it. It must name this key.
//
// Success shows that this key signed this message. Only the NEAR blockchain can tell whose key it is.
func (k Key) VerifyNEP413Reply(json []byte, challenge NEP413Challenge) (*NEP413, error) {
	var loan loan
	defer loan.end()
	var asked C.kry_nep413_challenge
	asked.recipient, asked.recipient_len = pin(&loan, at([]byte(challenge.Recipient))), C.size_t(len(challenge.Recipient))
	asked.message, asked.message_len = pin(&loan, at(challenge.Message)), size(challenge.Message)
	asked.nonce = pin(&loan, array(challenge.Nonce))
	asked.callback_url, asked.callback_url_len = pin(&loan, at(challenge.CallbackURL)), size(challenge.CallbackURL)
	var report C.kry_report
	var out C.kry_nep413
	if C.kry_verify_nep413_reply(&report, &out, at(json), size(json), at(k[:]), lend(&loan, asked)) != C.KRY_VALID {
		return nil, failure(&report)
	}
	return nep413Of(&out, json, challenge)
}

// VerifyNEP413 is as [Key.VerifyNEP413Reply], for JSON that holds the message. A nil nonce accepts any, and with it a
// replay.
func (k Key) VerifyNEP413(json []byte, recipient string, nonce *[32]byte) (*NEP413, error) {
	var report C.kry_report
	var out C.kry_nep413
	to := []byte(recipient)
	if C.kry_verify_nep413_json(&report, &out, at(json), size(json), at(k[:]), at(to), size(to), array(nonce)) != C.KRY_VALID {
		return nil, failure(&report)
	}
	return nep413Of(&out, json, NEP413Challenge{Recipient: recipient})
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
	return nep413Of(&out, json, NEP413Challenge{Recipient: recipient})
}

// VerifyNEP413Batch is as [Key.VerifyNEP413] for each document, and sooner.
func (k *PreparedKey) VerifyNEP413Batch(documents [][]byte, recipient string, nonce *[32]byte) []Result[NEP413] {
	results, outs := make([]Result[NEP413], 0, len(documents)), make([]C.kry_nep413, min(len(documents), batchLen))
	tables, to := orZero(k).tables, []byte(recipient)
	for b := range batches(documents) {
		C.kry_verify_nep413_batch(tables.at(), tables.size(), &b.reports[0], &outs[0],
			at(b.records), size(b.records), &b.lengths[0], size(b.lengths), at(to), size(to), array(nonce))
		results = appendResults(results, b, func(i int) (*NEP413, error) {
			return nep413Of(&outs[i], b.records, NEP413Challenge{Recipient: recipient})
		})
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

// nep413Of takes each text from the JSON if it is there, and else from the challenge.
func nep413Of(out *C.kry_nep413, json []byte, challenge NEP413Challenge) (*NEP413, error) {
	text := func(span C.kry_span, asked []byte) (string, error) {
		if span.len == 0 {
			return string(asked), nil
		}
		return unescape(within(json, span))
	}
	message, err := text(out.message, challenge.Message)
	if err != nil {
		return nil, err
	}
	signed := &NEP413{
		Message:   message,
		Nonce:     [32]byte(bytesOf(out.nonce[:])),
		Recipient: challenge.Recipient,
		Unchecked: Unchecked(out.unchecked),
		verified:  true,
	}
	if out.callback_url.len > 0 || challenge.CallbackURL != nil {
		url, err := text(out.callback_url, challenge.CallbackURL)
		if err != nil {
			return nil, err
		}
		signed.CallbackURL = &url
	}
	return signed, nil
}
