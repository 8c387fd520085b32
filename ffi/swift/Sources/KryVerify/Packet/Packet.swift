import CKryVerify
import Foundation

/// A KRY savings packet whose artifact truthfully reports its inputs, and whose gates give the required ship scope.
///
/// Read its figures as its own: `packet.shipScope`. Nothing in a packet is signed, so one party may have written all of
/// its evidence.
@dynamicMemberLookup
public struct Packet: Hashable, Sendable {
    /// The lowest ship scope that is valid.
    public struct Requirement: Hashable, Sendable {
        /// Any scope, even `doNotShip`: the artifact need only be truthful.
        public static let anyScope = Self(rawValue: KRY_REQUIRE_SCOPE_NONE)
        /// The savings add up, and nothing triggers the kill gate.
        public static let internalScope = Self(rawValue: KRY_REQUIRE_SCOPE_INTERNAL)
        /// Every gate passes.
        public static let externalScope = Self(rawValue: KRY_REQUIRE_SCOPE_EXTERNAL)

        let rawValue: kry_scope_requirement
    }

    /// All that was derived from its inputs.
    public let figures: Figures
    /// The verdict and all the details as one JSON object.
    public let json: Data

    /// Verifies a packet, given every entry of its directory at every depth, in any order.
    public static func verify(
        _ entries: [Entry], now: Date = Date(), requiring requirement: Requirement = .internalScope
    ) throws(VerificationError) -> Packet {
        var options = kry_packet_options(require: requirement.rawValue, reserved: 0)
        let now: Int64 = try now.seconds(field: "now")
        // As Swift values, these long arrays would be copied element by element.
        let out = UnsafeMutablePointer<kry_packet>.allocate(capacity: 1)
        let fault = UnsafeMutablePointer<kry_packet_fault>.allocate(capacity: 1)
        let json = UnsafeMutablePointer<CChar>.allocate(capacity: Int(KRY_PACKET_JSON_SIZE))
        defer {
            out.deallocate()
            fault.deallocate()
            json.deallocate()
        }
        var text: Data { Data(bytes: json, count: strlen(json)) }
        do {
            try expectValid(workspace: entries.withPointer(kry_packet_workspace_size)) { work, report in
                entries.withPointer {
                    kry_verify_packet_with(
                        work.baseAddress, work.count, report, out, fault, json, Int(KRY_PACKET_JSON_SIZE), $0, $1, now,
                        &options)
                }
            }
        } catch {
            throw error.with(Fault(fault, reason: error.reason, json: text))
        }
        return Packet(figures: Figures(out), json: text)
    }

    /// One of the figures.
    public subscript<Figure>(dynamicMember figure: KeyPath<Figures, Figure>) -> Figure { figures[keyPath: figure] }
}
