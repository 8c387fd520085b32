import CKryVerify

extension Packet {
    /// The figures that the usage log gives. KRY are rounded to 2 decimals, dollars and ratios to 4.
    public struct Savings: Hashable, Sendable {
        /// Records that count.
        public let records: UInt64
        /// All that was saved.
        public let savedKRY: Double
        /// The retained dollars.
        public let savedUSD: Double
        /// All that was spent.
        public let spendKRY: Double
        /// The same in dollars.
        public let spendUSD: Double
        /// Saved, over saved and spent.
        public let efficiencyRatio: Double
        /// Cache hits that nothing confirms.
        public let selfReportedKRY: Double
        /// Cache hits, discounted by what holdouts measured.
        public let holdoutValidatedKRY: Double
        /// Requests that a cheaper model served.
        public let providerMeteredKRY: Double
        /// The share of the savings that is not self-reported.
        public let veracityFloor: Double

        init(_ out: kry_packet_savings) {
            records = out.records
            savedKRY = out.saved_kry
            savedUSD = out.saved_usd
            spendKRY = out.spend_kry
            spendUSD = out.spend_usd
            efficiencyRatio = out.efficiency_ratio
            selfReportedKRY = out.self_reported_kry
            holdoutValidatedKRY = out.holdout_validated_kry
            providerMeteredKRY = out.provider_metered_kry
            veracityFloor = out.veracity_floor
        }
    }

    /// Ways in which a packet can pass and still be weak. Each is zero where it does not apply.
    public struct Weaknesses: Hashable, Sendable {
        /// The share of the savings that only the seller vouches for, from 0 to 1.
        public let selfReportedShare: Double
        /// Metered receipts that no provider export confirms, though their savings count.
        public let unreconciledReceipts: UInt64
        /// Tokens by which a receipt may differ from its provider row, in per-request mode.
        public let tokenTolerance: UInt64
        /// Metered receipts whose time is outside a manifest's collection window.
        public let receiptsOutsideWindow: UInt64

        init(_ out: kry_weaknesses) {
            selfReportedShare = out.self_reported_share
            unreconciledReceipts = out.unreconciled_receipts
            tokenTolerance = out.token_tolerance
            receiptsOutsideWindow = out.receipts_outside_window
        }
    }
}
