import CKryVerify
import Foundation

/// A KRY savings packet whose artifact truthfully reports its inputs. All of this was derived from those inputs.
///
/// The truth may be that they fail every gate: read `shipScope` before relying on the packet. Nothing in a packet is
/// signed, so one party may have written all of its evidence.
public struct Packet: Hashable, Sendable {
    /// How far the packet may be shared.
    public let shipScope: ShipScope
    /// Which gates pass.
    public let gates: Gates
    /// All that stands in the way of an external claim, gate by gate.
    public let failedChecks: [FailedCheck]
    /// What may be claimed.
    public let claims: Claims
    /// The savings, and among them the retained dollars.
    public let savings: Savings
    /// What no gate looks at, and a reviewer should.
    public let weaknesses: Weaknesses
    /// How the receipts compare with the provider's export, such as "RECONCILED" or "NO_ORACLE".
    public let reconciliation: String
    /// The share of the receipts that the provider's export confirms, if the two could be compared.
    public let independentAgreement: Double?
    /// The readiness label, such as "production_ready".
    public let readiness: String
    /// Whether the tool manifest is that of the revision whose rules these are.
    public let hasKnownToolchain: Bool
    /// The hash that the checklist and the report refer to.
    public let artifactHash: Bytes32
    /// The verdict and all the details as one JSON object.
    public let json: Data

    /// Verifies a packet, given every entry of its directory at every depth, in any order.
    public static func verify(_ entries: [Entry], now: Date = Date()) throws(VerificationError) -> Packet {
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
                    kry_verify_packet(
                        work.baseAddress, work.count, report, out, fault, json, Int(KRY_PACKET_JSON_SIZE), $0, $1, now)
                }
            }
        } catch {
            throw error.with(Fault(fault, json: text))
        }
        return Packet(out, json: text)
    }

    private init(_ out: UnsafePointer<kry_packet>, json: Data) {
        let checks = UnsafeRawPointer(out.pointer(to: \.failed_checks))?.assumingMemoryBound(to: kry_failed_check.self)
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
        self.json = json
    }
}
