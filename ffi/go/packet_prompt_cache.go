package kryverify

// #include "kryverify.h"
import "C"

// PromptCache is the discount that providers' prompt caches gave on input tokens, at list prices.
//
// It is self-reported: nothing attests or reconciles it, no gate looks at it, and it is no part of the savings.
type PromptCache struct {
	SelfReportedSavingUSD float64 // The difference of the next two, which may be negative.
	WithoutCachingUSD     float64 // What the input of the priced calls would have cost with no cache.
	ActualUSD             float64 // What it cost.
	PricedCalls           uint64  // The calls that these figures cover.
	UnpricedCalls         uint64  // Calls to a model that is not on the price list.
	ExcludedCalls         uint64  // Calls in a batch, a tier, a region or a context that has other prices.
	MalformedCalls        uint64  // Calls whose counts are missing or do not add up.
}

func promptCacheOf(out *C.kry_prompt_cache) *PromptCache {
	return &PromptCache{
		SelfReportedSavingUSD: float64(out.self_reported_saving_usd),
		WithoutCachingUSD:     float64(out.without_caching_usd),
		ActualUSD:             float64(out.actual_usd),
		PricedCalls:           uint64(out.priced_calls),
		UnpricedCalls:         uint64(out.unpriced_calls),
		ExcludedCalls:         uint64(out.excluded_calls),
		MalformedCalls:        uint64(out.malformed_calls),
	}
}
