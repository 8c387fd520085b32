package kryverify

// #include "kryverify.h"
import "C"

import (
	"bytes"
	"encoding/json"
	"runtime"
	"slices"
)

// ReceiptOptions say what a receipt must say besides its issuer. Only nil asks for no check, so a setting that is
// empty by mistake skips none. A check of a claim that the receipt lacks fails.
type ReceiptOptions struct {
	Tok []byte // The tok claim, whose derivation is unpublished.

	// Either of these asks for the check of dig: the digestKey as ckrets sends it, in base64url, and the value's
	// exact bytes. Where ce is true, the value is the ciphertext.
	DigestKey, Value []byte

	// A JSON object of exactly audience (a string or null), passphrase, reveals and ttl in seconds.
	Policy []byte

	// The event that the typ claim must name, such as "reveal". With nil a denial passes too.
	Typ []byte
}

// A Receipt is a ckrets receipt whose signature holds.
type Receipt struct {
	Claims    json.RawMessage // A JSON object with no repeated member, as it was signed.
	Unchecked Unchecked       // UncheckedSecret, unless Tok or a value was compared.

	verified bool // Only a verify call sets it, so that no other value encodes as VALID.
}

// Claim unmarshals the claim with exactly this name into value, which a struct tag would match in any letter case.
// If there is none, it fails with [ReasonMissingField].
func (r *Receipt) Claim(name string, value any) error {
	var report C.kry_report
	var span C.kry_span
	claims, member := orZero(r).Claims, []byte(name)
	if !C.kry_json_member(&report, &span, at(claims), size(claims), at(member), size(member)) {
		return failure(&report)
	}
	return json.Unmarshal(within(claims, span), value)
}

// VerifyReceipt verifies a receipt under the key that it names. The token may stand in quotes, follow "Bearer ", be
// wrapped over lines or be the "receipt" member of a reply. The issuer is the origin whose JWKS this is, such as
// "https://ckrets.ai".
//
// Success shows that the issuer recorded this event. It does not show what became of the secret, and exp and aud are
// not enforced: they describe the secret.
func (j JWKS) VerifyReceipt(receipt []byte, issuer string, options *ReceiptOptions) (*Receipt, error) {
	return j.verifyReceipt(nil, nil, receipt, issuer, options)
}

// VerifyReceipt is as [JWKS.VerifyReceipt].
func (p *PreparedJWKS) VerifyReceipt(receipt []byte, issuer string, options *ReceiptOptions) (*Receipt, error) {
	return orZero(p).jwks.verifyReceipt(orZero(p).tables, nil, receipt, issuer, options)
}

// VerifyReceiptBatch is as [JWKS.VerifyReceipt] for each receipt, and sooner.
func (p *PreparedJWKS) VerifyReceiptBatch(receipts [][]byte, issuer string, options *ReceiptOptions) []Result[Receipt] {
	var loan loan
	defer loan.end()
	cOptions, err := options.toC(&loan, issuer)
	if err != nil {
		return slices.Repeat([]Result[Receipt]{{Err: err}}, len(receipts))
	}
	results, claims := make([]Result[Receipt], 0, len(receipts)), make([]C.kry_span, min(len(receipts), batchLen))
	jwks, tables := orZero(p).jwks, orZero(p).tables
	tokens, decodeErrs := decodeEach(receipts, decodeReceipt)
	unchecked := C.kry_receipt_unchecked(cOptions)
	for b := range batches(tokens) {
		work := borrow(C.kry_receipt_workspace_size(size(b.records)))
		C.kry_verify_receipt_batch(tables.at(), tables.size(), work.at(), work.size(), &b.reports[0], &claims[0],
			at(b.records), size(b.records), &b.lengths[0], size(b.lengths), at(jwks), size(jwks), cOptions)
		results = appendResults(results, b, func(i int) (*Receipt, error) { return receiptOf(work.memory, claims[i], unchecked), nil })
		work.release()
	}
	return withErrors(results, decodeErrs)
}

func (j JWKS) verifyReceipt(tables memory, set *keySet, receipt []byte, issuer string, options *ReceiptOptions) (*Receipt, error) {
	var loan loan
	defer loan.end()
	cOptions, err := options.toC(&loan, issuer)
	if err != nil {
		return nil, err
	}
	if receipt, err = decodeReceipt(receipt); err != nil {
		return nil, err
	}
	work := borrow(C.kry_receipt_workspace_size(size(receipt)))
	defer work.release()
	var report C.kry_report
	var claims C.kry_span
	var result C.kry_result
	if set != nil {
		cache, trusted := set.current()
		result = C.kry_verify_receipt_cached(cache, work.at(), work.size(), &report, &claims,
			at(receipt), size(receipt), trusted.at(), trusted.size(), cOptions)
		runtime.KeepAlive(set)
	} else if tables == nil {
		result = C.kry_verify_receipt(work.at(), work.size(), &report, &claims,
			at(receipt), size(receipt), at(j), size(j), cOptions)
	} else {
		result = C.kry_verify_receipt_prepared(tables.at(), tables.size(), work.at(), work.size(), &report, &claims,
			at(receipt), size(receipt), at(j), size(j), cOptions)
	}
	if result != C.KRY_VALID {
		return nil, failure(&report)
	}
	return receiptOf(work.memory, claims, C.kry_receipt_unchecked(cOptions)), nil
}

// ReceiptKeyID returns the kid that a receipt names, as for a message about [ReasonUnknownKid]. It verifies nothing.
func ReceiptKeyID(receipt []byte) (string, error) {
	token, err := decodeReceipt(receipt)
	if err != nil {
		return "", err
	}
	work := borrow(C.kry_receipt_workspace_size(size(token)))
	defer work.release()
	var report C.kry_report
	var kid C.kry_span
	if !C.kry_receipt_kid(work.at(), work.size(), &report, &kid, at(token), size(token)) {
		return "", failure(&report)
	}
	return unescape(within(work.bytes(), kid))
}

// decodeReceipt returns the bare token.
func decodeReceipt(input []byte) ([]byte, error) {
	var report C.kry_report
	var written C.size_t
	token := make([]byte, len(input))
	if !C.kry_receipt_decode(at(token), size(token), &report, &written, at(input), size(input)) {
		return nil, failure(&report)
	}
	return token[:written], nil
}

func receiptOf(work memory, claims C.kry_span, unchecked C.kry_unchecked) *Receipt {
	return &Receipt{bytes.Clone(within(work.bytes(), claims)), Unchecked(unchecked), true}
}

func (o *ReceiptOptions) toC(loan *loan, issuer string) (*C.kry_receipt_options, error) {
	var options C.kry_receipt_options
	options.issuer, options.issuer_len = pin(loan, at([]byte(issuer))), C.size_t(len(issuer))
	if o == nil {
		return lend(loan, options), nil
	}
	options.tok, options.tok_len = pin(loan, at(o.Tok)), size(o.Tok)
	options.typ, options.typ_len = pin(loan, at(o.Typ)), size(o.Typ)
	if o.DigestKey != nil || o.Value != nil {
		var report C.kry_report
		options.dig = pin(loan, at(make([]byte, C.KRY_RECEIPT_DIG_LEN)))
		if !C.kry_receipt_dig(&report, options.dig, at(o.DigestKey), size(o.DigestKey), at(o.Value), size(o.Value)) {
			return nil, failure(&report)
		}
	}
	if o.Policy != nil {
		pol := pin(loan, at(make([]byte, C.KRY_RECEIPT_POL_LEN)))
		if err := withWorkspace(C.kry_canonical_workspace_size(size(o.Policy)), func(work memory, report *C.kry_report) bool {
			return bool(C.kry_receipt_pol(work.at(), work.size(), report, pol, at(o.Policy), size(o.Policy)))
		}); err != nil {
			return nil, err
		}
		options.pol = pol
	}
	return lend(loan, options), nil
}
