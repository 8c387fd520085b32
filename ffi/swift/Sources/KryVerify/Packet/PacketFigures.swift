import CKryVerify
import Foundation

extension Packet {
    /// What a packet's input files give. Nothing here is taken from the artifact on trust.
    public struct Figures: Hashable, Sendable {
        /// How far the packet may be shared.
        public let shipScope: ShipScope
        /// Which gates pass.
        public let gates: Gates
        /// All that stands in the way of an external claim, gate by gate.
        public let failedChecks: [FailedCheck]
        /// What may be claimed.
        public let claims: Claims
        /// The savings that the usage log gives.
        public let savings: Savings
        /// The calls behind the provider-metered savings, and how much of them the provider confirms.
        public let metered: Metered
        /// What no gate looks at, and a reviewer should.
        public let weaknesses: Weaknesses
        /// How the receipts compare with the provider's export, such as "RECONCILED" or "NO_ORACLE".
        public let reconciliation: String
        /// The share of the receipts that the provider's export confirms, if the two could be compared.
        public let independentAgreement: Double?
        /// The readiness label if the claims were allowed, such as "production_ready". Only `claims` says if they are.
        public let readiness: String
        /// Whether the tool manifest is that of the revision whose rules these are.
        public let hasKnownToolchain: Bool
        /// The hash that the checklist and the report refer to.
        public let artifactHash: Bytes32
        /// Leftovers such as ".DS_Store" that were passed over, up to 1 KiB of names. Escape them for a terminal.
        public let ignored: [String]
        /// How many there are in all.
        public let ignoredCount: Int
        /// The rules that it was held to: "kry 0.1.2" or "kry 0.1.16". The producer chooses, and the older grant more.
        public let rules: String
        /// "request_id" or "token_counts_only", if each receipt was held against a row of its own.
        public let matchingBasis: String?
        /// The receipts that then took no row, and why.
        public let unmatched: Unmatched
        /// What the log says the providers' prompt caches saved, under rules that price that.
        public let promptCache: PromptCache?

        init(_ out: UnsafePointer<kry_packet>) {
            let checks = UnsafeRawPointer(out.pointer(to: \.failed_checks))?
                .assumingMemoryBound(to: kry_failed_check.self)
            shipScope = ShipScope(rawValue: out.pointee.ship_scope)
            gates = Gates(out.pointee.gates)
            failedChecks = UnsafeBufferPointer(start: checks, count: Int(out.pointee.failed_checks_len)).map(
                FailedCheck.init)
            claims = Claims(out.pointee.claims)
            savings = Savings(out.pointee.savings)
            weaknesses = Weaknesses(out.pointee.weaknesses)
            reconciliation = String(tuple: out.pointee.reconciliation)
            independentAgreement = out.pointee.has_agreement ? out.pointee.independent_agreement : nil
            readiness = String(tuple: out.pointee.readiness)
            hasKnownToolchain = out.pointee.known_toolchain
            artifactHash = Bytes32(tuple: out.pointee.artifact_hash)
            metered = Metered(out.pointee.metered)
            ignored = Data(tuple: out.pointee.ignored).split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
            ignoredCount = Int(out.pointee.ignored_count)
            rules = String(tuple: out.pointee.rules)
            matchingBasis = String(tuple: out.pointee.matching_basis).nonEmpty
            unmatched = Unmatched(out.pointee.unmatched)
            promptCache = out.pointee.has_prompt_cache ? PromptCache(out.pointee.prompt_cache) : nil
        }
    }

    /// What the provider-metered savings rest on, beside what the provider's export confirms. No gate ties the two.
    public struct Metered: Hashable, Sendable {
        /// Calls that the usage log says a cheaper model served.
        public let loggedCalls: UInt64
        /// Their completion tokens, from which the savings are computed.
        public let loggedCompletionTokens: UInt64
        /// Receipts that the provider's export has a row for. Nil in aggregate mode, where only sums are compared.
        public let confirmedCalls: UInt64?
        /// The completion tokens of the receipts that it bills.
        public let confirmedCompletionTokens: UInt64
        /// The same with their prompt tokens.
        public let confirmedTotalTokens: UInt64

        init(_ out: kry_metered) {
            loggedCalls = out.logged_calls
            loggedCompletionTokens = out.logged_completion_tokens
            confirmedCalls = out.has_confirmed_calls ? out.confirmed_calls : nil
            confirmedCompletionTokens = out.confirmed_completion_tokens
            confirmedTotalTokens = out.confirmed_total_tokens
        }
    }

    /// The figures that the usage log gives. KRY are rounded to 2 decimals, dollars and ratios to 4.
    public struct Savings: Hashable, Sendable {
        /// Records that count.
        public let records: UInt64
        /// All that was saved.
        public let savedKRY: Double
        /// The same in dollars, at list prices.
        public let savedUSD: Double
        /// All that was spent.
        public let spendKRY: Double
        /// The same in dollars.
        public let spendUSD: Double
        /// Saved, over saved and spent.
        public let efficiencyRatio: Double
        /// Savings that nothing confirms.
        public let selfReportedKRY: Double
        /// Cache hits, discounted by what holdouts measured.
        public let holdoutValidatedKRY: Double
        /// Requests that a cheaper model served.
        public let providerMeteredKRY: Double
        /// The share of the savings that is not self-reported.
        public let veracityFloor: Double
        /// Calls that the spend leaves out because their model has no price. Under kry 0.1.2 every model has one.
        public let unpricedSpendCalls: UInt64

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
            unpricedSpendCalls = out.unpriced_spend_calls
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
        /// The provider-metered savings rest on more calls or tokens than the provider confirms.
        public let meteredBeyondExport: Bool

        init(_ out: kry_weaknesses) {
            selfReportedShare = out.self_reported_share
            unreconciledReceipts = out.unreconciled_receipts
            tokenTolerance = out.token_tolerance
            receiptsOutsideWindow = out.receipts_outside_window
            meteredBeyondExport = out.metered_beyond_export
        }
    }
}
