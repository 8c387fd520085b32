import CKryVerify
import Foundation

extension Attestation {
    /// The two kinds of attestation.
    public enum Profile: Hashable, Sendable {
        /// KRY minted for tokens saved.
        case savings
        /// A log of an agent's tool calls.
        case action
    }

    /// What the caller trusts and allows.
    public struct Options: Hashable, Sendable {
        /// The JSON of an anchor that the operator published. An empty one is invalid, and not a missing one.
        public var anchor: Data?
        /// The profile that the document must have. With nil, its `kind` decides.
        public var profile: Profile?
        /// Multipliers that replace the published ones.
        public var multipliers: [Double]?
        /// Accepts savings links below version 4, whose chain hash binds no amount.
        public var allowsLegacy: Bool

        /// The defaults are the strictest, but for the anchor, which only the caller can supply.
        public init(
            anchor: Data? = nil, profile: Profile? = nil, multipliers: [Double]? = nil, allowsLegacy: Bool = false
        ) {
            self.anchor = anchor
            self.profile = profile
            self.multipliers = multipliers
            self.allowsLegacy = allowsLegacy
        }

        /// What these take of the workspace.
        var byteCount: Int { (multipliers?.count ?? 0) * MemoryLayout<Double>.size }

        func withPointer<Output>(_ body: (UnsafePointer<kry_attestation_options>) -> Output) -> Output {
            let profile =
                switch profile {
                case .savings: KRY_PROFILE_SAVINGS
                case .action: KRY_PROFILE_ACTION
                case nil: KRY_PROFILE_ANY
                }
            let flags = (allowsLegacy ? KRY_ALLOW_LEGACY : 0) | (anchor == nil ? 0 : KRY_REQUIRE_ANCHOR)
            return Copies.lasting { copies in
                var options = kry_attestation_options(
                    anchor: copies.of(anchor), anchor_len: anchor?.count ?? 0,
                    multipliers: copies.of(multipliers), multipliers_len: multipliers?.count ?? 0,
                    profile: profile, flags: UInt32(flags))
                return body(&options)
            }
        }
    }
}
