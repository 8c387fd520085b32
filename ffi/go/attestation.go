package kryverify

// #include "kryverify.h"
import "C"

import (
	"slices"
	"unsafe"
)

// A Profile is a kind of attestation.
type Profile int32

const (
	// ProfileAny lets the document's kind decide.
	ProfileAny Profile = C.KRY_PROFILE_ANY
	// ProfileSavings is KRY minted for tokens saved.
	ProfileSavings Profile = C.KRY_PROFILE_SAVINGS
	// ProfileAction is a log of an agent's tool calls.
	ProfileAction Profile = C.KRY_PROFILE_ACTION
)

// AttestationOptions say what the caller trusts and allows.
type AttestationOptions struct {
	Anchor      []byte    // The JSON of an anchor that the operator published. Only nil is none: empty is invalid.
	Profile     Profile   // The profile that the document must have.
	AllowLegacy bool      // Accepts savings links below version 4, whose chain hash binds no amount.
	Multipliers []float64 // Replaces the published multipliers, unless it is nil.
}

// An Attestation is what a valid chain shows. Every figure is derived from the links.
type Attestation struct {
	Links         int
	Head          [32]byte // The chain hash of the last link, or zeros if there is none.
	VeracityFloor float64  // The share of the KRY or of the actions that claims outside evidence, from 0 to 1.
	AnchorChecked bool     // An anchor was given. One of count 0 checks nothing, so test UncheckedAnchor instead.
	AnchoredLinks int      // The same as AtAnchor.Links.
	RepeatedKey   bool     // Some object repeats a key. The last counted here; another reader may show the first.
	Savings       *Savings // Nil for an action attestation.
	Actions       *Actions // Nil for a savings attestation.

	AtAnchor  AtAnchor  // The figures above are of the whole chain, and these of the links that the anchor covers.
	Unchecked Unchecked // What this verdict leaves open.

	verified bool // Only a verify call sets it, so that no other value encodes as VALID.
}

// AtAnchor holds the figures of the links that an anchor covers, as an attestation of just those would give them.
// Anyone can append links to a chain, so rely on these.
type AtAnchor struct {
	Links           int    // 0 if there is no anchor, or it checked nothing.
	Count           uint64 // The anchor's own count. In a savings anchor it is a seq, and can differ from Links.
	TotalKRY        float64
	AnchoredKRY     float64 // As in [Savings].
	AnchoredActions int     // As Anchored in [Actions].
	VeracityFloor   float64
}

// Savings are the figures of a savings attestation.
type Savings struct {
	TotalKRY      float64
	USDEquivalent float64
	AnchoredKRY   float64 // KRY in the four tiers that claim outside evidence. This has nothing to do with an anchor.
	Tiers         Tiers
	Events        Events
	Promotions    int // Promotions that moved value to another tier.
	LegacyLinks   int // Links below version 4, whose amounts the chain does not bind.
}

// Tiers holds KRY by evidence tier, after promotions. A tier is the operator's own label: its evidence is not checked.
type Tiers struct {
	SelfReported, HoldoutValidated, ProviderMetered, TEEAttested, TLSNAttested, Other float64
}

// Events counts links by event type.
type Events struct {
	CacheHit, L3SemanticMatch, ShortCircuit, Compression, FeedBagDeposit int
	CacheCreation, ContinuityCapsule, TierPromotion, Other               int
}

// Actions are the figures of an action attestation.
type Actions struct {
	Anchored     int     // Those that claim a witnessed tier and commit to a witness, which is not itself checked.
	Unwitnessed  Warning // Those that claim a witnessed tier with no witness. They count as self-reported.
	TimeWentBack Warning // Those whose time is before that of the link before them.
}

// A Warning is something that the specification allows and a reader should know.
type Warning struct {
	Count     int // How many links it applies to. May be 0.
	FirstLink int // The position of the first, from 0.
}

// VerifyAttestation verifies a savings or action attestation, with its members in any order.
//
// Success shows that the chain is intact and that the declared figures follow from it. It does not show that the
// events took place, nor, without an anchor, that the chain was never cut short or minted again.
func VerifyAttestation(json []byte, options *AttestationOptions) (*Attestation, error) {
	var loan loan
	defer loan.end()
	cOptions := options.toC(&loan)
	var out C.kry_attestation
	if err := withWorkspace(C.kry_attestation_workspace_size(size(json)), func(work memory, report *C.kry_report) bool {
		return C.kry_verify_attestation(work.at(), work.size(), report, &out, at(json), size(json), cOptions) == C.KRY_VALID
	}); err != nil {
		return nil, err
	}
	return attestationOf(&out), nil
}

func (o *AttestationOptions) toC(loan *loan) *C.kry_attestation_options {
	if o == nil {
		return nil
	}
	var options C.kry_attestation_options
	options.anchor, options.anchor_len = pin(loan, at(o.Anchor)), size(o.Anchor)
	// A copy is aligned as C requires, on 32-bit Arm too.
	options.multipliers = pin(loan, (*C.double)(unsafe.SliceData(slices.Clone(o.Multipliers))))
	options.multipliers_len = size(o.Multipliers)
	options.profile = C.kry_profile(o.Profile)
	if o.AllowLegacy {
		options.flags = C.KRY_ALLOW_LEGACY
	}
	return lend(loan, options)
}

func attestationOf(out *C.kry_attestation) *Attestation {
	attestation := &Attestation{
		Links:         int(out.links),
		Head:          [32]byte(bytesOf(out.head[:])),
		VeracityFloor: float64(out.veracity_floor),
		AnchorChecked: bool(out.anchor_checked),
		AnchoredLinks: int(out.anchored_links),
		RepeatedKey:   bool(out.repeated_key),
		AtAnchor: AtAnchor{
			Links:           int(out.at_anchor.links),
			Count:           uint64(out.at_anchor.count),
			TotalKRY:        float64(out.at_anchor.total_kry),
			AnchoredKRY:     float64(out.at_anchor.anchored_kry),
			AnchoredActions: int(out.at_anchor.anchored_actions),
			VeracityFloor:   float64(out.at_anchor.veracity_floor),
		},
		Unchecked: Unchecked(out.unchecked),
		verified:  true,
	}
	if out.profile == C.KRY_PROFILE_SAVINGS {
		attestation.Savings = savingsOf(out)
	} else {
		attestation.Actions = &Actions{
			Anchored:     int(out.anchored_actions),
			Unwitnessed:  Warning{int(out.unwitnessed.count), int(out.unwitnessed.first_link)},
			TimeWentBack: Warning{int(out.time_went_back.count), int(out.time_went_back.first_link)},
		}
	}
	return attestation
}

func savingsOf(out *C.kry_attestation) *Savings {
	return &Savings{
		TotalKRY:      float64(out.total_kry),
		USDEquivalent: float64(out.usd_equivalent),
		AnchoredKRY:   float64(out.anchored_kry),
		Tiers: Tiers{
			SelfReported:     float64(out.tiers.self_reported),
			HoldoutValidated: float64(out.tiers.holdout_validated),
			ProviderMetered:  float64(out.tiers.provider_metered),
			TEEAttested:      float64(out.tiers.tee_attested),
			TLSNAttested:     float64(out.tiers.tlsn_attested),
			Other:            float64(out.tiers.other),
		},
		Events: Events{
			CacheHit:          int(out.events.cache_hit),
			L3SemanticMatch:   int(out.events.l3_semantic_match),
			ShortCircuit:      int(out.events.short_circuit),
			Compression:       int(out.events.compression),
			FeedBagDeposit:    int(out.events.feed_bag_deposit),
			CacheCreation:     int(out.events.cache_creation),
			ContinuityCapsule: int(out.events.continuity_capsule),
			TierPromotion:     int(out.events.tier_promotion),
			Other:             int(out.events.other),
		},
		Promotions:  int(out.promotions),
		LegacyLinks: int(out.legacy_links),
	}
}
