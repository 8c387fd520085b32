package kryverify

// #include "kryverify.h"
import "C"

import (
	"cmp"
	"encoding/hex"
)

// A Key is the Ed25519 public key of a notary or a wallet. An [crypto/ed25519.PublicKey] converts to one.
type Key [32]byte

// ParseKey decodes a key as people type it: hex with or without "0x", or base58 with or without "ed25519:". It
// refuses a key that is off the curve or of small order.
func ParseKey(text string) (Key, error) {
	var report C.kry_report
	var key Key
	input := []byte(text)
	if !C.kry_ed25519_decode_key(&report, at(key[:]), at(input), size(input)) {
		return Key{}, failure(&report)
	}
	return key, nil
}

// UnmarshalText is [ParseKey] for flags and configuration files.
func (k *Key) UnmarshalText(text []byte) (err error) {
	if k == nil {
		return notChecked(ReasonNullPointer, nil)
	}
	*k, err = ParseKey(string(text))
	return err
}

// MarshalText returns the key in hex.
func (k Key) MarshalText() ([]byte, error) {
	return hex.AppendEncode(nil, k[:]), nil
}

// A PreparedKey gives the verdicts of its [Key] sooner, from tables of the key's multiples, and takes batches.
type PreparedKey struct {
	tables memory
}

// Prepare builds the tables. Each bit of the window, from 4 to 12, nearly doubles their size. 0 stands for 10, which
// takes 4.1 MiB.
func (k Key) Prepare(windowBits uint8) (*PreparedKey, error) {
	var report C.kry_report
	tables := newMemory(C.kry_ed25519_prepared_size(C.uint32_t(cmp.Or(windowBits, 10))))
	if !C.kry_ed25519_prepare(tables.at(), tables.size(), &report, at(k[:])) {
		return nil, failure(&report)
	}
	return &PreparedKey{tables}, nil
}
