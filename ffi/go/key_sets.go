package kryverify

// #include <stdlib.h>
// #include "kryverify.h"
import "C"

import (
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"
)

// A keySet holds trusted keys in the library's form, and the cache in which they earn tables.
type keySet struct {
	trusted atomic.Pointer[memory]
	// It is in C's memory because it must not move, and so that only the part which holds tables is ever touched.
	cache unsafe.Pointer
}

func newKeySet(trusted memory, initCache func(cache unsafe.Pointer, report *C.kry_report) C.bool) (*keySet, error) {
	var report C.kry_report
	set := &keySet{cache: C.malloc(C.KRY_KEY_CACHE_SIZE)}
	runtime.AddCleanup(set, func(cache unsafe.Pointer) { C.free(cache) }, set.cache)
	set.trusted.Store(&trusted)
	if !initCache(set.cache, &report) {
		return nil, failure(&report)
	}
	return set, nil
}

// current returns what a call takes. The caller keeps s alive until that call returns.
func (s *keySet) current() (cache unsafe.Pointer, trusted memory) {
	return s.cache, *s.trusted.Load()
}

func (s *keySet) replace(trusted memory, err error) error {
	switch {
	case s == nil:
		return notChecked(ReasonNullPointer, nil)
	case err == nil:
		s.trusted.Store(&trusted)
	}
	return err
}

// NotaryKeys are the keys that PDRs may be under. Make one with [NewNotaryKeys], and share it among goroutines. A key
// that is used gets faster by itself, within 32 MiB for the whole set.
type NotaryKeys struct {
	set *keySet
}

// NewNotaryKeys trusts these keys, of which there must be at least one.
func NewNotaryKeys(keys ...Key) (*NotaryKeys, error) {
	trusted, err := decodeNotaryKeys(keys)
	if err != nil {
		return nil, err
	}
	set, err := newKeySet(trusted, func(cache unsafe.Pointer, report *C.kry_report) C.bool {
		return C.kry_notary_cache_init(cache, C.KRY_KEY_CACHE_SIZE, report)
	})
	if err != nil {
		return nil, err
	}
	return &NotaryKeys{set}, nil
}

// Rotate trusts these keys and no others, in every call that starts after it returns. If it fails, nothing changes.
func (n *NotaryKeys) Rotate(keys ...Key) error {
	return orZero(n).set.replace(decodeNotaryKeys(keys))
}

// VerifyPDR is as [VerifyPDRAny], under the keys that the set has at the time.
func (n *NotaryKeys) VerifyPDR(record []byte, options *PDROptions) (*PDR, error) {
	return verifyPDR(nil, nil, orZero(n).set, record, options)
}

func decodeNotaryKeys(keys []Key) (memory, error) {
	var report C.kry_report
	trusted := newMemory(C.kry_notary_keys_size(size(keys)))
	if !C.kry_notary_keys_init(trusted.at(), trusted.size(), &report, array((*[32]byte)(unsafe.SliceData(keys))), size(keys)) {
		return nil, failure(&report)
	}
	return trusted, nil
}

// IssuerKeys are the keys of an issuer of receipts and webhooks. Make one with [NewIssuerKeys], and share it among
// goroutines. A key that is used gets faster by itself, within 32 MiB for the whole set.
type IssuerKeys struct {
	set *keySet
}

// NewIssuerKeys trusts the keys of a JWKS.
func NewIssuerKeys(jwks JWKS) (*IssuerKeys, error) {
	trusted, err := jwks.indexed()
	if err != nil {
		return nil, err
	}
	set, err := newKeySet(trusted, func(cache unsafe.Pointer, report *C.kry_report) C.bool {
		return C.kry_issuer_cache_init(cache, C.KRY_KEY_CACHE_SIZE, report)
	})
	if err != nil {
		return nil, err
	}
	return &IssuerKeys{set}, nil
}

// Rotate trusts the keys of this JWKS and no others, in every call that starts after it returns. If it fails, nothing
// changes.
func (i *IssuerKeys) Rotate(jwks JWKS) error {
	return orZero(i).set.replace(jwks.indexed())
}

// VerifyReceipt is as [JWKS.VerifyReceipt], under the keys that the set has at the time.
func (i *IssuerKeys) VerifyReceipt(receipt []byte, issuer string, options *ReceiptOptions) (*Receipt, error) {
	return JWKS(nil).verifyReceipt(nil, orZero(i).set, receipt, issuer, options)
}

// VerifyWebhook is as [JWKS.VerifyWebhook], under the keys that the set has at the time.
func (i *IssuerKeys) VerifyWebhook(delivery Delivery, now time.Time) (*Webhook, error) {
	return JWKS(nil).verifyWebhook(nil, orZero(i).set, delivery, now)
}

func (j JWKS) indexed() (memory, error) {
	var report C.kry_report
	trusted := newMemory(C.kry_issuer_keys_size(size(j)))
	if !C.kry_issuer_keys_init(trusted.at(), trusted.size(), &report, at(j), size(j)) {
		return nil, failure(&report)
	}
	return trusted, nil
}
