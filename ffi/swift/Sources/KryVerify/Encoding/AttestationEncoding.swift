// Attestations, their signatures and their settlement.

extension Attestation: Encodable {
    /// Encodes the report that the command prints.
    public func encode(to encoder: any Encoder) throws { try report.encode(to: encoder) }

    fileprivate var report: Members {
        Members.valid.adding(savings?.members(links: links) ?? [:]).adding(actions?.members(links: links) ?? [:])
            .adding([
                "veracity_floor": veracityFloor, "head": head, "anchored_links": anchoredLinks,
                "anchor_count": atAnchor?.count, "at_anchor": atAnchor?.members(ofSavings: savings != nil),
                "repeated_key": hasRepeatedKey, "unchecked": unchecked,
            ])
    }
}

extension Attestation.AtAnchor {
    fileprivate func members(ofSavings: Bool) -> Members {
        let figures: Members =
            ofSavings ? ["total_kry": totalKRY, "anchored_kry": anchoredKRY] : ["anchored_actions": anchoredActions]
        return figures.adding(["links": links, "veracity_floor": veracityFloor])
    }
}

extension Attestation.Savings {
    fileprivate func members(links: Int) -> Members {
        [
            "profile": "savings", "receipts": links, "total_kry": totalKRY, "usd_equivalent": usdEquivalent,
            "anchored_kry": anchoredKRY, "tiers": tiers.members, "events": events.members, "promotions": promotions,
            "legacy_links": legacyLinks,
        ]
    }
}

extension Attestation.Tiers {
    fileprivate var members: Members {
        [
            "self_reported": selfReported, "holdout_validated": holdoutValidated, "provider_metered": providerMetered,
            "tee_attested": teeAttested, "tlsn_attested": tlsnAttested, "other": other,
        ]
    }
}

extension Attestation.Events {
    fileprivate var members: Members {
        [
            "cache_hit": cacheHit, "l3_semantic_match": l3SemanticMatch, "short_circuit": shortCircuit,
            "compression": compression, "feed_bag_deposit": feedBagDeposit, "cache_creation": cacheCreation,
            "continuity_capsule": continuityCapsule, "tier_promotion": tierPromotion, "other": other,
        ]
    }
}

extension Attestation.Actions {
    fileprivate func members(links: Int) -> Members {
        [
            "profile": "action", "actions": links, "anchored_actions": anchored, "unwitnessed": unwitnessed?.members,
            "time_went_back": timeWentBack?.members,
        ]
    }
}

extension Attestation.Warning {
    fileprivate var members: Members { ["count": count, "first_link": firstLink] }
}

extension SignedAttestation: Encodable {
    /// Encodes the report that the command prints.
    public func encode(to encoder: any Encoder) throws {
        let signature: Members = [
            "scheme": scheme, "alg": algorithm, "message_sha256": messageSHA256, "threshold": threshold,
            "council_size": councilSize, "signers": signers,
        ]
        try attestation.report.adding(["signature": signature]).encode(to: encoder)
    }
}

extension SignedAttestation.Signer: Encodable {
    /// Encodes one of the `signers` of the command's report.
    public func encode(to encoder: any Encoder) throws {
        try (["fingerprint": fingerprint.hex, "name": name] as Members).encode(to: encoder)
    }
}

extension Registry: Encodable {
    /// Encodes a verdict, and the members of `registry` in the command's report.
    public func encode(to encoder: any Encoder) throws {
        let figures: Members = [
            "entries": entries, "parties": parties, "grants": grants, "head": head,
            "anchored_parties": anchoredParties, "settled": settled, "unchecked": unchecked,
        ]
        try Members.valid.adding(figures).encode(to: encoder)
    }
}

extension Registry.Offer: Encodable {
    /// Encodes a verdict, and the members of `offer` in the command's report.
    public func encode(to encoder: any Encoder) throws {
        try Members.valid.adding(["kry": kry, "settled": settled, "available": available]).encode(to: encoder)
    }
}
