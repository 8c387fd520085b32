import CKryVerify
import Foundation

/// A KRY attestation whose chain is intact and whose declared figures follow from it.
///
/// That does not show that the events took place, nor, without an anchor, that the chain was never cut short or
/// minted again. Every figure is derived from the links.
public struct Attestation: Hashable, Sendable {
    /// The number of links.
    public let links: Int
    /// The figures of the links that the anchor covers, or nil if none was given. All others are of the whole chain.
    public let atAnchor: AtAnchor?
    /// What this verdict leaves open.
    public let unchecked: Unchecked
    /// The same as the `links` of ``atAnchor``.
    public let anchoredLinks: Int?
    /// The share of the KRY or of the actions that claims outside evidence, from 0 to 1.
    public let veracityFloor: Double
    /// The chain hash of the last link, or zeros if there is none.
    public let head: Bytes32
    /// Some object repeats a key. The last one counted here, but another reader may show the first.
    public let hasRepeatedKey: Bool
    /// The figures of a savings attestation, and nil for an action log.
    public let savings: Savings?
    /// The figures of an action log, and nil for a savings attestation.
    public let actions: Actions?

    /// Verifies a whole document, with its members in any order.
    public static func verify(
        _ json: some ContiguousBytes, options: Options = Options()
    ) throws(VerificationError) -> Attestation {
        var out = kry_attestation()
        try expectValid(workspace: kry_attestation_workspace_size(json.length) + options.byteCount) { work, report in
            options.withPointer { options in
                json.withPointer { kry_verify_attestation(work.baseAddress, work.count, report, &out, $0, $1, options) }
            }
        }
        return Attestation(out)
    }

    init(_ out: kry_attestation) {
        links = Int(out.links)
        atAnchor = out.anchor_checked ? AtAnchor(out.at_anchor) : nil
        unchecked = Unchecked(rawValue: out.unchecked)
        anchoredLinks = atAnchor?.links
        veracityFloor = out.veracity_floor
        head = Bytes32(tuple: out.head)
        hasRepeatedKey = out.repeated_key
        savings = out.profile == KRY_PROFILE_SAVINGS ? Savings(out) : nil
        actions = out.profile == KRY_PROFILE_ACTION ? Actions(out) : nil
    }
}
