package kryverify

// #include "kryverify.h"
import "C"

import "io"

// RegistryOptions say what the caller trusts and asks about.
type RegistryOptions struct {
	Anchor []byte // The JSON of an anchor that the registry's keeper published. Only nil is none: empty is invalid.
	Party  string // The party whose total is wanted, as for an offer. It is compared exactly.
}

// A Registry is what a valid settlement registry shows.
type Registry struct {
	Entries         int64
	Parties         int
	Grants          int       // The grant ids, which all differ.
	Head            [32]byte  // The hash of the last entry, or zeros if there is none.
	AnchoredParties int       // Those for which the anchor gives a total above 0. Each has settled at least that.
	Settled         *float64  // What the party in the options has settled, or nil if they named none.
	Unchecked       Unchecked // What this verdict leaves open.

	verified bool // Only a verify call sets it, so that no other value encodes as VALID.
}

// An Offer is one that fits.
type Offer struct {
	KRY       float64
	Settled   float64 // What the party has settled.
	Available float64 // What it has left before this offer.

	verified bool // Only a verify call sets it, so that no other value encodes as VALID.
}

// VerifyRegistry verifies a settlement registry, holding only one line, the totals and the grant ids. An error's
// Offset is in the anchor if its Field starts with "registry_anchor", and otherwise in the registry.
//
// Success shows that its chain is intact and that no grant is settled twice. Without an anchor, it does not show that
// no entry was removed from its end.
func VerifyRegistry(r io.Reader, options *RegistryOptions) (*Registry, error) {
	if isNil(r) {
		return nil, notChecked(ReasonNullPointer, nil)
	}
	stream := newRegistryStream(orZero(options))
	defer stream.release()
	return stream.verdict(io.Copy(stream, r))
}

// CheckOffer checks that kry fits what a savings attestation minted, less what the party in the registry's options
// has settled. Success does not show that the attestation is that party's.
func (r *Registry) CheckOffer(attestation *Attestation, kry float64) (*Offer, error) {
	var minted C.kry_attestation
	if savings := orZero(attestation).Savings; savings != nil {
		minted.profile, minted.total_kry = C.KRY_PROFILE_SAVINGS, C.double(savings.TotalKRY)
	}
	total := orZero(r).Settled
	settled := C.kry_registry{has_party: total != nil, settled: C.double(orZero(total))}
	var report C.kry_report
	var out C.kry_offer
	if C.kry_check_offer(&report, &out, &minted, &settled, C.double(kry)) != C.KRY_VALID {
		return nil, failure(&report)
	}
	return &Offer{float64(out.kry), float64(out.settled), float64(out.available), true}, nil
}

type registryState struct{ c C.kry_registry_stream }

func newRegistryStream(options RegistryOptions) *stream[Registry] {
	var loan loan
	defer loan.end()
	party := append([]byte(nil), options.Party...) // Nil for no party.
	cOptions := lend(&loan, C.kry_registry_options{
		anchor: pin(&loan, at(options.Anchor)), anchor_len: size(options.Anchor),
		party: pin(&loan, at(party)), party_len: size(party),
	})
	state, work := new(registryState), borrow(C.kry_registry_workspace_size(0, cOptions))
	C.kry_registry_init(&state.c, work.at(), work.size(), cOptions)
	return &stream[Registry]{streamState: state, work: work}
}

func (s *registryState) workspaceWanted(chunk C.size_t) C.size_t {
	return C.kry_registry_workspace_wanted(&s.c, chunk)
}

func (s *registryState) update(work memory, chunk []byte) bool {
	return bool(C.kry_registry_update(&s.c, work.at(), work.size(), at(chunk), size(chunk)))
}

func (s *registryState) final(work memory) (*Registry, error) {
	var report C.kry_report
	var out C.kry_registry
	if C.kry_registry_final(&s.c, work.at(), work.size(), &report, &out) != C.KRY_VALID {
		return nil, failure(&report)
	}
	registry := &Registry{
		Entries:         int64(out.entries),
		Parties:         int(out.parties),
		Grants:          int(out.grants),
		Head:            [32]byte(bytesOf(out.head[:])),
		AnchoredParties: int(out.anchored_parties),
		Unchecked:       Unchecked(out.unchecked),
		verified:        true,
	}
	if settled := float64(out.settled); out.has_party {
		registry.Settled = &settled
	}
	return registry, nil
}

func (s *registryState) rewind() bool {
	return false
}
