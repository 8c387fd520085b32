import CKryVerify

extension Packet {
    /// The discount that providers' prompt caches gave on input tokens, at list prices.
    ///
    /// It is self-reported: nothing attests or reconciles it, no gate looks at it, and it is no part of the savings.
    public struct PromptCache: Hashable, Sendable {
        /// The difference of the next two. It is negative if writing to the cache cost more than reading saved.
        public let selfReportedSavingUSD: Double
        /// What the input of the priced calls would have cost with no cache.
        public let withoutCachingUSD: Double
        /// What it cost.
        public let actualUSD: Double
        /// The calls that these figures cover.
        public let pricedCalls: UInt64
        /// Calls to a model that is not on the price list.
        public let unpricedCalls: UInt64
        /// Calls in a batch, a tier, a region or a context that has other prices.
        public let excludedCalls: UInt64
        /// Calls whose counts are missing or do not add up.
        public let malformedCalls: UInt64

        init(_ out: kry_prompt_cache) {
            selfReportedSavingUSD = out.self_reported_saving_usd
            withoutCachingUSD = out.without_caching_usd
            actualUSD = out.actual_usd
            pricedCalls = out.priced_calls
            unpricedCalls = out.unpriced_calls
            excludedCalls = out.excluded_calls
            malformedCalls = out.malformed_calls
        }
    }
}
