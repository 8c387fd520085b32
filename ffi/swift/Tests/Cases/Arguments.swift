// A case's fields as the package takes them. The tests and the benchmark share these.

import Foundation
import KryVerify

extension Case {
    public var attestationOptions: Attestation.Options {
        Attestation.Options(
            anchor: bytes("anchor"),
            profile: text("profile").map { $0 == "action" ? .action : .savings },
            multipliers: bytes("multiplier").map { _ in all("multiplier").compactMap(\.double) },
            allowsLegacy: bytes("allow_legacy") != nil)
    }

    public var jwks: JWKS { JWKS(self["jwks"]) }

    public var headers: [(name: String, value: String)] {
        zip(all("header_name"), all("header_value")).map { ($0.text, $1.text) }
    }

    public var now: Date { Date(timeIntervalSince1970: Double(self["now"].text) ?? .nan) }

    public var entries: [Packet.Entry] {
        zip(all("name"), zip(all("kind"), all("bytes"))).map { name, entry in
            let kind: Packet.Entry.Kind =
                switch entry.0.text {
                case "file": .file(entry.1)
                case "unread": .unread(size: entry.1.count)
                case "directory": .directory
                case "symlink": .symlink
                default: .special
                }
            return Packet.Entry(name.text, kind)
        }
    }

    /// A notary's key is given raw, and a wallet's as text.
    public func key() throws -> Ed25519Key {
        try self["key"].count == 32 ? Ed25519Key(rawRepresentation: self["key"]) : Ed25519Key(self["key"].text)
    }

    public func expectedPDR() throws -> PDR.Expected {
        try PDR.Expected(
            issuer: text("issuer"), subject: text("subject"), workHash: bytes("work_hash").map { try Bytes32($0) },
            agentSignature: bytes("agent_signature").map { try Ed25519Signature($0) },
            agentKey: bytes("agent_key").map { try Ed25519Key(rawRepresentation: $0) },
            escrowLock: bytes("escrow_lock"), paymentTypes: bytes("payment_types").map(Array.init))
    }

    public func expectedReceipt() throws -> Receipt.Expected {
        try Receipt.Expected(
            issuer: self["issuer"].text, token: text("tok"),
            value: text("digest_key").map { try Receipt.ValueDigest(of: self["value"], digestKey: $0) },
            policy: bytes("policy").map { try Receipt.PolicyDigest(of: $0) }, event: text("typ"))
    }
}
