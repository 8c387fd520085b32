package kryverify

// #include "kryverify.h"
import "C"

import "encoding/json"

// A Packet is what the inputs of a valid packet give.
type Packet struct {
	ShipScope            ShipScope
	Gates                Gates
	FailedChecks         []FailedCheck // All that stands in the way of an external claim, gate by gate.
	Claims               Claims
	Savings              PacketSavings
	Metered              Metered
	Weaknesses           Weaknesses
	Reconciliation       string          // How the receipts compare with the export, such as "RECONCILED" or "NO_ORACLE".
	IndependentAgreement *float64        // The share of the receipts that the export confirms, if they could be compared.
	Readiness            string          // The readiness label if the claims were allowed. Only Claims says if they are.
	KnownToolchain       bool            // Whether the tool manifest is that of the revision whose rules these are.
	ArtifactHash         [32]byte        // The hash that the checklist and the report refer to.
	Ignored              []string        // Leftovers such as ".DS_Store" that were passed over, up to 1 KiB of names. Print them with %q.
	IgnoredCount         uint64          // How many there are in all.
	JSON                 json.RawMessage // The verdict and all the details as one object.
	Rules                string          // "kry 0.1.2" or "kry 0.1.16". The producer chooses, and the older grant more.
	MatchingBasis        string          // "request_id", "token_counts_only", or "" if no receipt was held against a row of its own.
	Unmatched            Unmatched       // The receipts that then took no row, and why.
	PromptCache          *PromptCache    // Nil under rules that do not price it.

	report string // As JSON, but only a verify call sets it, so that no other value encodes as VALID.
}

// A ShipScope tells how far a packet may be shared. A higher one allows more.
type ShipScope int32

const (
	// ScopeDoNotShip means that the product gate fails, or the kill gate is triggered.
	ScopeDoNotShip ShipScope = C.KRY_SCOPE_DO_NOT_SHIP
	// ScopeInternal means that the savings add up, but the science gate or the external-review gate fails.
	ScopeInternal ShipScope = C.KRY_SCOPE_INTERNAL
	// ScopeExternal means that every gate passes.
	ScopeExternal ShipScope = C.KRY_SCOPE_EXTERNAL
)

// String returns the name in the artifact, such as "internal_or_demo_only".
func (s ShipScope) String() string {
	return C.GoString(C.kry_ship_scope_name(C.kry_ship_scope(s)))
}

// Gates are a packet's four gates.
type Gates struct {
	ProductPasses        bool // The savings are positive, and a valid attestation agrees with them.
	SciencePasses        bool // The corpus is real, and the provider's export confirms the metered receipts.
	ExternalReviewPasses bool // An outside reviewer, a buyer and counsel have each passed these very files.
	KillIsClear          bool // Nothing triggers the kill gate.
}

// A FailedCheck is a check that fails, or a trigger of the kill gate that fires. It holds no text from the packet.
type FailedCheck struct {
	Gate  string // "product", "science", "external_review" or "kill".
	Name  string // Its name in the artifact, such as "legal_review_valid".
	Cause string // Why, for a person.
}

// Claims are what a seller may say of a packet.
type Claims struct {
	InternalEfficiencyArtifact, ExternalVerifiedSavings, ProviderReconciled, RealCorpusValidated ClaimStatus
	ResearchGradeReadiness, ProductionReady, ExternalReviewComplete, TradeableToken              ClaimStatus
}

// A ClaimStatus tells whether a claim may be made.
type ClaimStatus int32

const (
	// ClaimBlocked means that the evidence does not support it.
	ClaimBlocked ClaimStatus = C.KRY_CLAIM_BLOCKED
	// ClaimAllowed means that the evidence supports it.
	ClaimAllowed ClaimStatus = C.KRY_CLAIM_ALLOWED
	// ClaimForbidden means that no evidence could.
	ClaimForbidden ClaimStatus = C.KRY_CLAIM_FORBIDDEN
)

// String returns "blocked", "allowed" or "forbidden".
func (s ClaimStatus) String() string {
	return C.GoString(C.kry_claim_status_name(C.kry_claim_status(s)))
}

// PacketSavings are the figures that the usage log gives. KRY are rounded to 2 decimals, dollars and ratios to 4.
type PacketSavings struct {
	Records             uint64
	SavedKRY, SavedUSD  float64 // The dollars are at list prices.
	SpendKRY, SpendUSD  float64
	EfficiencyRatio     float64 // Saved, over saved and spent.
	SelfReportedKRY     float64 // Savings that nothing confirms.
	HoldoutValidatedKRY float64 // Cache hits, discounted by what holdouts measured.
	ProviderMeteredKRY  float64 // Requests that a cheaper model served.
	VeracityFloor       float64 // The share of the savings that is not self-reported.
	UnpricedSpendCalls  uint64  // Calls that the spend leaves out because their model has no price.
}

// Weaknesses are ways in which a packet can pass and still be weak. Each is zero where it does not apply.
type Weaknesses struct {
	SelfReportedShare     float64 // The share of the savings that only the seller vouches for.
	UnreconciledReceipts  uint64  // Metered receipts that no provider export confirms, though their savings count.
	TokenTolerance        uint64  // Tokens by which a receipt may differ from its provider row.
	ReceiptsOutsideWindow uint64  // Metered receipts whose time is outside a manifest's collection window.
	MeteredBeyondExport   bool    // The provider-metered savings rest on more calls or tokens than the provider confirms.
}

// Metered is what the provider-metered savings rest on, beside what the provider's export confirms.
type Metered struct {
	LoggedCalls               uint64  // Calls that the usage log says a cheaper model served.
	LoggedCompletionTokens    uint64  // Their completion tokens, from which the savings are computed.
	ConfirmedCalls            *uint64 // Receipts that the export has a row for. Nil in aggregate mode, which compares only sums.
	ConfirmedCompletionTokens uint64  // The completion tokens of the receipts that it bills.
	ConfirmedTotalTokens      uint64  // The same with their prompt tokens.
}

func packetOf(out *C.kry_packet, report string) *Packet {
	packet := &Packet{
		ShipScope: ShipScope(out.ship_scope),
		Gates: Gates{
			ProductPasses:        bool(out.gates.product_passes),
			SciencePasses:        bool(out.gates.science_passes),
			ExternalReviewPasses: bool(out.gates.external_review_passes),
			KillIsClear:          bool(out.gates.kill_is_clear),
		},
		Claims: Claims{
			InternalEfficiencyArtifact: ClaimStatus(out.claims.internal_efficiency_artifact),
			ExternalVerifiedSavings:    ClaimStatus(out.claims.external_verified_savings),
			ProviderReconciled:         ClaimStatus(out.claims.provider_reconciled),
			RealCorpusValidated:        ClaimStatus(out.claims.real_corpus_validated),
			ResearchGradeReadiness:     ClaimStatus(out.claims.research_grade_readiness),
			ProductionReady:            ClaimStatus(out.claims.production_ready),
			ExternalReviewComplete:     ClaimStatus(out.claims.external_review_complete),
			TradeableToken:             ClaimStatus(out.claims.tradeable_token),
		},
		Savings: PacketSavings{
			Records:             uint64(out.savings.records),
			SavedKRY:            float64(out.savings.saved_kry),
			SavedUSD:            float64(out.savings.saved_usd),
			SpendKRY:            float64(out.savings.spend_kry),
			SpendUSD:            float64(out.savings.spend_usd),
			EfficiencyRatio:     float64(out.savings.efficiency_ratio),
			SelfReportedKRY:     float64(out.savings.self_reported_kry),
			HoldoutValidatedKRY: float64(out.savings.holdout_validated_kry),
			ProviderMeteredKRY:  float64(out.savings.provider_metered_kry),
			VeracityFloor:       float64(out.savings.veracity_floor),
			UnpricedSpendCalls:  uint64(out.savings.unpriced_spend_calls),
		},
		Weaknesses: Weaknesses{
			SelfReportedShare:     float64(out.weaknesses.self_reported_share),
			UnreconciledReceipts:  uint64(out.weaknesses.unreconciled_receipts),
			TokenTolerance:        uint64(out.weaknesses.token_tolerance),
			ReceiptsOutsideWindow: uint64(out.weaknesses.receipts_outside_window),
			MeteredBeyondExport:   bool(out.weaknesses.metered_beyond_export),
		},
		Metered: Metered{
			LoggedCalls:               uint64(out.metered.logged_calls),
			LoggedCompletionTokens:    uint64(out.metered.logged_completion_tokens),
			ConfirmedCompletionTokens: uint64(out.metered.confirmed_completion_tokens),
			ConfirmedTotalTokens:      uint64(out.metered.confirmed_total_tokens),
		},
		IgnoredCount:   uint64(out.ignored_count),
		Reconciliation: textOf(out.reconciliation[:]),
		Readiness:      textOf(out.readiness[:]),
		KnownToolchain: bool(out.known_toolchain),
		ArtifactHash:   [32]byte(bytesOf(out.artifact_hash[:])),
		JSON:           json.RawMessage(report),
		report:         report,
		Rules:          textOf(out.rules[:]),
		MatchingBasis:  textOf(out.matching_basis[:]),
		Unmatched:      unmatchedOf(&out.unmatched),
	}
	if out.has_prompt_cache {
		packet.PromptCache = promptCacheOf(&out.prompt_cache)
	}
	for _, check := range out.failed_checks[:out.failed_checks_len] {
		failed := FailedCheck{textOf(check.gate[:]), textOf(check.name[:]), textOf(check.cause[:])}
		packet.FailedChecks = append(packet.FailedChecks, failed)
	}
	for names := out.ignored[:]; names[0] != 0; {
		name := textOf(names)
		packet.Ignored, names = append(packet.Ignored, name), names[len(name)+1:]
	}
	if out.metered.has_confirmed_calls {
		calls := uint64(out.metered.confirmed_calls)
		packet.Metered.ConfirmedCalls = &calls
	}
	if out.has_agreement {
		agreement := float64(out.independent_agreement)
		packet.IndependentAgreement = &agreement
	}
	return packet
}
