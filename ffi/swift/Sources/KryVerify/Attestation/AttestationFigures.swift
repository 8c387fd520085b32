import CKryVerify

extension Attestation {
    /// The figures of the links that an anchor covers, as an attestation of just those would give them.
    ///
    /// Anyone can append links to a chain, so rely on these.
    public struct AtAnchor: Hashable, Sendable {
        /// How many links, from the first, the anchor covers. With 0, it checked nothing.
        public let links: Int
        /// The anchor's own count. In a savings anchor it is a `seq`, and can differ from `links`.
        public let count: UInt64
        /// As in ``Savings``, and 0 for actions.
        public let totalKRY: Double
        /// As in ``Savings``, and 0 for actions.
        public let anchoredKRY: Double
        /// As `anchored` in ``Actions``, and 0 for savings.
        public let anchoredActions: Int
        /// The share of the KRY or of the actions that claims outside evidence, from 0 to 1.
        public let veracityFloor: Double

        init(_ covered: kry_at_anchor) {
            links = Int(covered.links)
            count = covered.count
            totalKRY = covered.total_kry
            anchoredKRY = covered.anchored_kry
            anchoredActions = Int(covered.anchored_actions)
            veracityFloor = covered.veracity_floor
        }
    }

    /// What a savings attestation adds up to.
    public struct Savings: Hashable, Sendable {
        /// All KRY minted.
        public let totalKRY: Double
        /// The same in US dollars.
        public let usdEquivalent: Double
        /// KRY in the four tiers that claim outside evidence. This has nothing to do with an anchor.
        public let anchoredKRY: Double
        /// KRY by evidence tier.
        public let tiers: Tiers
        /// Links by event type.
        public let events: Events
        /// Promotions that moved value to another tier.
        public let promotions: Int
        /// Links below version 4, whose amounts the chain does not bind.
        public let legacyLinks: Int

        init(_ out: kry_attestation) {
            totalKRY = out.total_kry
            usdEquivalent = out.usd_equivalent
            anchoredKRY = out.anchored_kry
            tiers = Tiers(out.tiers)
            events = Events(out.events)
            promotions = Int(out.promotions)
            legacyLinks = Int(out.legacy_links)
        }
    }

    /// KRY by evidence tier, after promotions. A tier is the operator's own label: its evidence is not checked.
    public struct Tiers: Hashable, Sendable {
        public let selfReported: Double
        public let holdoutValidated: Double
        public let providerMetered: Double
        public let teeAttested: Double
        public let tlsnAttested: Double
        /// All other tiers together. They do not count as outside evidence.
        public let other: Double

        init(_ tiers: kry_tiers) {
            selfReported = tiers.self_reported
            holdoutValidated = tiers.holdout_validated
            providerMetered = tiers.provider_metered
            teeAttested = tiers.tee_attested
            tlsnAttested = tiers.tlsn_attested
            other = tiers.other
        }
    }

    /// Links by event type.
    public struct Events: Hashable, Sendable {
        public let cacheHit: Int
        public let l3SemanticMatch: Int
        public let shortCircuit: Int
        public let compression: Int
        public let feedBagDeposit: Int
        public let cacheCreation: Int
        public let continuityCapsule: Int
        public let tierPromotion: Int
        /// All other event types together.
        public let other: Int

        init(_ events: kry_events) {
            cacheHit = Int(events.cache_hit)
            l3SemanticMatch = Int(events.l3_semantic_match)
            shortCircuit = Int(events.short_circuit)
            compression = Int(events.compression)
            feedBagDeposit = Int(events.feed_bag_deposit)
            cacheCreation = Int(events.cache_creation)
            continuityCapsule = Int(events.continuity_capsule)
            tierPromotion = Int(events.tier_promotion)
            other = Int(events.other)
        }
    }

    /// What an action log adds up to.
    public struct Actions: Hashable, Sendable {
        /// Actions that claim a witnessed tier and commit to a witness, which is not itself checked.
        public let anchored: Int
        /// Links that claim a witnessed tier with no witness. They count as self-reported.
        public let unwitnessed: Warning?
        /// Links whose time is before that of the link before them.
        public let timeWentBack: Warning?

        init(_ out: kry_attestation) {
            anchored = Int(out.anchored_actions)
            unwitnessed = Warning(out.unwitnessed)
            timeWentBack = Warning(out.time_went_back)
        }
    }

    /// Something that the specification allows and a reader should know.
    public struct Warning: Hashable, Sendable {
        /// How many links it applies to.
        public let count: Int
        /// The position of the first, from 0.
        public let firstLink: Int

        init?(_ warning: kry_warning) {
            guard warning.count > 0 else { return nil }
            count = Int(warning.count)
            firstLink = Int(warning.first_link)
        }
    }
}
