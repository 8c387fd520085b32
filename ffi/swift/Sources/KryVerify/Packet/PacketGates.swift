import CKryVerify

extension Packet {
    /// How far a packet may be shared. A greater one allows more.
    public struct ShipScope: Hashable, Comparable, Sendable, CustomStringConvertible {
        /// The product gate fails, or the kill gate is triggered.
        public static let doNotShip = Self(rawValue: KRY_SCOPE_DO_NOT_SHIP)
        /// The savings add up, but the science gate or the external-review gate fails.
        public static let internalOnly = Self(rawValue: KRY_SCOPE_INTERNAL)
        /// Every gate passes.
        public static let external = Self(rawValue: KRY_SCOPE_EXTERNAL)

        let rawValue: kry_ship_scope

        /// The name, such as `internal_or_demo_only`.
        public var description: String { String(cString: kry_ship_scope_name(rawValue)) }

        public static func < (left: Self, right: Self) -> Bool { left.rawValue < right.rawValue }
    }

    /// Whether a claim may be made.
    public struct ClaimStatus: Hashable, Sendable, CustomStringConvertible {
        /// The evidence supports it.
        public static let allowed = Self(rawValue: KRY_CLAIM_ALLOWED)
        /// The evidence does not support it.
        public static let blocked = Self(rawValue: KRY_CLAIM_BLOCKED)
        /// No evidence could.
        public static let forbidden = Self(rawValue: KRY_CLAIM_FORBIDDEN)

        let rawValue: kry_claim_status

        /// The name, such as `allowed`.
        public var description: String { String(cString: kry_claim_status_name(rawValue)) }
    }

    /// The four gates.
    public struct Gates: Hashable, Sendable {
        /// The savings are positive, and a valid attestation agrees with them.
        public let productPasses: Bool
        /// The corpus is real, and the provider's export confirms the metered receipts.
        public let sciencePasses: Bool
        /// An outside reviewer, a buyer and counsel have each passed these very files.
        public let externalReviewPasses: Bool
        /// Nothing triggers the kill gate.
        public let killIsClear: Bool

        init(_ out: kry_gates) {
            productPasses = out.product_passes
            sciencePasses = out.science_passes
            externalReviewPasses = out.external_review_passes
            killIsClear = out.kill_is_clear
        }
    }

    /// A check that fails, or a trigger of the kill gate that fires. It holds no text from the packet.
    public struct FailedCheck: Hashable, Sendable {
        /// "product", "science", "external_review" or "kill".
        public let gate: String
        /// Its name in the artifact, such as "legal_review_valid".
        public let name: String
        /// Why, for a person, such as "legal_review.date: lies in the future".
        public let cause: String

        init(_ out: kry_failed_check) {
            gate = String(tuple: out.gate)
            name = String(tuple: out.name)
            cause = String(tuple: out.cause)
        }
    }

    /// What a seller may say of the packet.
    public struct Claims: Hashable, Sendable {
        public let internalEfficiencyArtifact: ClaimStatus
        public let externalVerifiedSavings: ClaimStatus
        public let providerReconciled: ClaimStatus
        public let realCorpusValidated: ClaimStatus
        public let researchGradeReadiness: ClaimStatus
        public let productionReady: ClaimStatus
        public let externalReviewComplete: ClaimStatus
        public let tradeableToken: ClaimStatus

        init(_ out: kry_claims) {
            internalEfficiencyArtifact = ClaimStatus(rawValue: out.internal_efficiency_artifact)
            externalVerifiedSavings = ClaimStatus(rawValue: out.external_verified_savings)
            providerReconciled = ClaimStatus(rawValue: out.provider_reconciled)
            realCorpusValidated = ClaimStatus(rawValue: out.real_corpus_validated)
            researchGradeReadiness = ClaimStatus(rawValue: out.research_grade_readiness)
            productionReady = ClaimStatus(rawValue: out.production_ready)
            externalReviewComplete = ClaimStatus(rawValue: out.external_review_complete)
            tradeableToken = ClaimStatus(rawValue: out.tradeable_token)
        }
    }
}
