package kryverify_test

import (
	"errors"
	"runtime"
	"sync"
	"testing"

	"kryverify"
)

// underLoad verifies on several goroutines while rotate runs again and again, with the key in the set and out of it.
func underLoad(t *testing.T, verify func() error, rotate func(hasKey bool) error, without kryverify.Reason) {
	var verifiers sync.WaitGroup
	for range 4 {
		verifiers.Add(1)
		go func() {
			defer verifiers.Done()
			// Enough valid ones for the key to earn every size of table.
			for valid := 0; valid < 600; {
				if err := verify(); err == nil {
					valid++
				} else if !errors.Is(err, without) {
					t.Error(err)
					return
				}
			}
		}()
	}
	done := make(chan struct{})
	go func() { verifiers.Wait(); close(done) }()
	for {
		equal(t, rotate(false), nil)
		fails(t, verify(), kryverify.ErrInvalid, without)
		equal(t, rotate(true), nil)
		equal(t, verify(), nil)
		runtime.GC()
		select {
		case <-done:
			return
		default:
		}
	}
}

func TestNotaryKeysRotateUnderLoad(t *testing.T) {
	key, other, record := sampleKey("notary.key"), sampleKey("wallet.key"), sample("pdr.txt")
	keys := must(kryverify.NewNotaryKeys(other, key))
	equal(t, keys.Rotate(), nil)
	fails(t, result(keys.VerifyPDR(record, nil)).Err, kryverify.ErrNotChecked, kryverify.ReasonBadArgument)
	equal(t, keys.Rotate(other, key), nil)
	fails(t, keys.Rotate(other, kryverify.Key{}), kryverify.ErrNotChecked, kryverify.ReasonWeakKey)
	equal(t, must(keys.VerifyPDR(record, nil)).Key, key)
	sets := map[bool][]kryverify.Key{true: {other, key}, false: {other}}
	underLoad(t, func() error { return result(keys.VerifyPDR(record, nil)).Err },
		func(hasKey bool) error { return keys.Rotate(sets[hasKey]...) }, kryverify.ReasonSignatureMismatch)
}

func TestIssuerKeysRotateUnderLoad(t *testing.T) {
	sets, token := map[bool][]byte{true: sample("jwks.json"), false: []byte(`{"keys": []}`)}, sample("receipt.txt")
	keys := must(kryverify.NewIssuerKeys(sets[true]))
	verify := func() error { return result(keys.VerifyReceipt(token, "https://ckrets.ai", nil)).Err }
	fails(t, keys.Rotate([]byte("<html>")), kryverify.ErrNotChecked, kryverify.ReasonBadJWKS)
	equal(t, verify(), nil)
	underLoad(t, verify, func(hasKey bool) error { return keys.Rotate(sets[hasKey]) }, kryverify.ReasonUnknownKid)
}
