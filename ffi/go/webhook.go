package kryverify

// #include "kryverify.h"
import "C"

import (
	"maps"
	"runtime"
	"slices"
	"time"
	"unsafe"
)

// A Delivery is a POST as the receiver got it.
type Delivery struct {
	URL    string              // The URL that the receiver registered with ckrets, not one rebuilt from the request.
	Header map[string][]string // A request's Header.
	Body   []byte              // The exact bytes.
}

// SplitHeaders returns the headers that a [Delivery] needs, from saved text: "Name: value" lines, the output of
// curl -v, or a JSON object. It verifies nothing.
func SplitHeaders(text []byte) (map[string][]string, error) {
	var report C.kry_report
	var lengths [10]C.uint32_t
	rest := make([]byte, len(text))
	if !C.kry_webhook_split_headers(at(rest), size(rest), &report, &lengths[0], at(text), size(text)) {
		return nil, failure(&report)
	}
	header := map[string][]string{}
	for pair := range slices.Chunk(lengths[:], 2) {
		name, value := rest[:pair[0]], rest[pair[0]:][:pair[1]]
		header[string(name)], rest = []string{string(value)}, rest[len(name)+len(value):]
	}
	return header, nil
}

// A Webhook is a delivery whose signature holds and is fresh.
type Webhook struct {
	ID      string // The event's id.
	Created time.Time

	body     string // A copy, since the caller may reuse its buffer before this is encoded.
	verified bool   // Only a verify call sets it, so that no other value encodes as VALID.
}

// VerifyWebhook verifies a delivery (RFC 9421) under the "ckrets-event" key that it names. It may be 300 seconds
// old, and the clocks may differ by 60.
//
// Success shows that the issuer sent this body to this URL just now. Within those seconds, only remembering the
// event's id stops a replay.
func (j JWKS) VerifyWebhook(delivery Delivery, now time.Time) (*Webhook, error) {
	return j.verifyWebhook(nil, nil, delivery, now)
}

// VerifyWebhook is as [JWKS.VerifyWebhook].
func (p *PreparedJWKS) VerifyWebhook(delivery Delivery, now time.Time) (*Webhook, error) {
	return orZero(p).jwks.verifyWebhook(orZero(p).tables, nil, delivery, now)
}

func (j JWKS) verifyWebhook(tables memory, set *keySet, delivery Delivery, now time.Time) (*Webhook, error) {
	var loan loan
	defer loan.end()
	cDelivery, seconds := delivery.toC(&loan), C.uint64_t(max(now.Unix(), 0))
	var report C.kry_report
	var out C.kry_webhook
	var result C.kry_result
	if set != nil {
		cache, trusted := set.current()
		result = C.kry_verify_webhook_cached(cache, &report, &out, cDelivery, trusted.at(), trusted.size(), seconds)
		runtime.KeepAlive(set)
	} else if tables == nil {
		result = C.kry_verify_webhook(&report, &out, cDelivery, at(j), size(j), seconds)
	} else {
		result = C.kry_verify_webhook_prepared(tables.at(), tables.size(), &report, &out, cDelivery, at(j), size(j), seconds)
	}
	if result != C.KRY_VALID {
		return nil, failure(&report)
	}
	id, err := unescape(within(delivery.Body, out.id))
	if err != nil {
		return nil, err
	}
	return &Webhook{id, unixTime(out.created), string(delivery.Body), true}, nil
}

func (d Delivery) toC(loan *loan) *C.kry_delivery {
	var headers []byte
	lengths := make([]C.uint32_t, 0, 2*len(d.Header))
	// In order, so that a delivery with two faults always gets the same reason.
	for _, name := range slices.Sorted(maps.Keys(d.Header)) {
		for _, value := range d.Header[name] {
			headers = append(append(headers, name...), value...)
			lengths = append(lengths, C.uint32_t(len(name)), C.uint32_t(len(value)))
		}
	}
	var delivery C.kry_delivery
	delivery.url, delivery.url_len = pin(loan, at([]byte(d.URL))), C.size_t(len(d.URL))
	delivery.headers, delivery.headers_len = pin(loan, at(headers)), size(headers)
	delivery.header_lengths, delivery.header_count = pin(loan, unsafe.SliceData(lengths)), size(lengths)/2
	delivery.body, delivery.body_len = pin(loan, at(d.Body)), size(d.Body)
	return lend(loan, delivery)
}
