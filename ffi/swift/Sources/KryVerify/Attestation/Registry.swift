import CKryVerify
import Foundation

/// A KRY settlement registry whose chain is intact, and in which no grant is settled twice.
///
/// Without an anchor, that does not show that no entry was removed from its end.
public struct Registry: Hashable, Sendable {
    /// An offer that fits.
    public struct Offer: Hashable, Sendable {
        /// What is offered.
        public let kry: Double
        /// What the party has settled.
        public let settled: Double
        /// What it has left before this offer.
        public let available: Double
    }

    /// The number of entries.
    public let entries: Int
    /// The distinct parties in them.
    public let parties: Int
    /// The grant ids in them, which all differ.
    public let grants: Int
    /// The hash of the last entry, or zeros if there is none.
    public let head: Bytes32
    /// The parties for which the anchor gives a total above 0. Each has settled at least that.
    public let anchoredParties: Int
    /// What the party has settled, or nil if none was named.
    public let settled: Double?
    /// What this verdict leaves open.
    public let unchecked: Unchecked

    /// Verifies a whole registry against the anchor that its keeper published. `party` is compared byte for byte.
    public static func verify(
        _ text: some ContiguousBytes, anchor: Data? = nil, party: String? = nil
    ) throws(VerificationError) -> Registry {
        var stream = Stream(anchor: anchor, party: party)
        stream.update(text)
        return try stream.finish()
    }

    /// Checks that `kry` fits what a savings attestation minted, less what the party has settled. That does not show
    /// that the attestation is this party's.
    public func checkOffer(of kry: Double, against attestation: Attestation) throws(VerificationError) -> Offer {
        var (minted, total, out) = (kry_attestation(), kry_registry(), kry_offer())
        if let savings = attestation.savings {
            (minted.profile, minted.total_kry) = (KRY_PROFILE_SAVINGS, savings.totalKRY)
        }
        (total.has_party, total.settled) = (settled != nil, settled ?? 0)
        try expectValid { kry_check_offer($0, &out, &minted, &total, kry) }
        return Offer(kry: out.kry, settled: out.settled, available: out.available)
    }

    /// Verifies a registry that arrives in pieces, holding only one line, the totals and the grant ids.
    public struct Stream: Sendable {
        private var feed: Feed<kry_registry_stream>

        /// Starts a check. `finish()` throws for a bad anchor or an empty party.
        public init(anchor: Data? = nil, party: String? = nil) {
            feed = Copies.lasting { copies in
                var options = kry_registry_options(
                    anchor: copies.of(anchor), anchor_len: anchor?.count ?? 0,
                    party: copies.of(party?.utf8), party_len: party?.utf8.count ?? 0)
                return Feed(workspace: kry_registry_workspace_size(0, &options)) {
                    kry_registry_init(&$0, $1.baseAddress, $1.count, &options)
                }
            }
        }

        /// Reads the next chunk, cut at any byte. Returns false once more input cannot change the verdict.
        @discardableResult
        public mutating func update(_ chunk: some ContiguousBytes) -> Bool {
            feed.update(chunk)
        }

        /// Gives the verdict.
        public mutating func finish() throws(VerificationError) -> Registry {
            var out = kry_registry()
            try feed.finish { kry_registry_final(&$0, $1.baseAddress, $1.count, $2, &out) }
            return Registry(
                entries: Int(out.entries), parties: Int(out.parties), grants: Int(out.grants),
                head: Bytes32(tuple: out.head), anchoredParties: Int(out.anchored_parties),
                settled: out.has_party ? out.settled : nil, unchecked: Unchecked(rawValue: out.unchecked))
        }
    }
}

extension kry_registry_stream: StreamState {
    mutating func workspaceWanted(for length: Int) -> Int { kry_registry_workspace_wanted(&self, length) }

    mutating func update(_ work: Workspace, _ piece: UnsafePointer<UInt8>?, _ length: Int) -> Bool {
        kry_registry_update(&self, work.baseAddress, work.count, piece, length)
    }
}
