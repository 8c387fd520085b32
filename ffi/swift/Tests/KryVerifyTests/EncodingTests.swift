import Cases
import Foundation
import XCTest

@testable import KryVerify

/// Decoded JSON, to compare. An integer keeps all of its digits.
private enum JSON: Decodable, Equatable {
    case null
    case flag(Bool)
    case count(UInt64)
    case number(Double)
    case text(String)
    case array([JSON])
    case object([String: JSON])

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        if value.decodeNil() {
            self = .null
        } else if let flag = try? value.decode(Bool.self) {
            self = .flag(flag)
        } else if let count = try? value.decode(UInt64.self) {
            self = .count(count)
        } else if let number = try? value.decode(Double.self) {
            self = .number(number)
        } else if let text = try? value.decode(String.self) {
            self = .text(text)
        } else if let array = try? value.decode([JSON].self) {
            self = .array(array)
        } else {
            self = try .object(value.decode([String: JSON].self))
        }
    }

    init(encoding value: some Encodable) throws {
        self = try JSONDecoder().decode(JSON.self, from: JSONEncoder().encode(value))
    }

    init(parsing text: String) throws {
        self = try JSONDecoder().decode(JSON.self, from: Data(text.utf8))
    }
}

private struct Audit<Record: Encodable>: Encodable {
    let record: Record
}

/// A case, and what the command prints for it, less the members that only the command has.
private struct Reported {
    let vector: Case
    var report: [String: JSON]

    static func all(_ suite: String) throws -> [Reported] {
        let vectors = try cases(suite)
        let reports = try Case.all(in: checkout.appendingPathComponent("vectors/reports/\(suite).txt"))
        XCTAssertEqual(reports.map(\.name), vectors.map(\.name))
        return try zip(vectors, reports).compactMap { vector, printed in
            guard let json = printed.bytes("report") else { return nil }
            var report = try JSONDecoder().decode([String: JSON].self, from: json)
            if report["field"] == .text("--key") { report["field"] = nil }
            let onlyTheCommands = ["file", "detail", "line", "side_file", "requirement_met"]
            return Reported(vector: vector, report: report.filter { !onlyTheCommands.contains($0.key) })
        }
    }

    /// The command prints a registry and an offer inside the report on an attestation.
    func part(_ name: String) -> Reported {
        guard case .object(var members) = report[name] else { return self }
        (members["verdict"], members["reason"]) = (report["verdict"], report["reason"])
        return Reported(vector: vector, report: members)
    }

    /// Checks what the call returns or throws: alone, and as a batch's result in a caller's struct.
    func check<Output: Encodable>(line: UInt = #line, _ call: () throws -> Output) throws {
        let result: Result<Output, VerificationError>
        let alone: any Encodable
        do {
            let output = try call()
            (result, alone) = (.success(output), output)
        } catch let error as VerificationError {
            (result, alone) = (.failure(error), error)
        }
        try vector.expect(JSON(encoding: alone), .object(report), line: line)
        let nested = try JSON(encoding: Audit(record: result.report))
        vector.expect(nested, .object(["record": .object(report)]), line: line)
    }
}

final class EncodingTests: XCTestCase {
    func testAttestations() throws {
        for it in try Reported.all("attestation") {
            try it.check { try Attestation.verify(it.vector["input"], options: it.vector.attestationOptions) }
        }
        for it in try Reported.all("authorship") {
            let vector = it.vector
            let trusted = vector.bytes("signer").map(SignedAttestation.Trusted.signer) ?? .council(vector["council"])
            try it.check { try SignedAttestation.verify(vector["input"], signature: vector["signature"], by: trusted) }
        }
    }

    func testRegistriesAndOffers() throws {
        for it in try Reported.all("registry") {
            let (anchor, party) = (it.vector.bytes("registry_anchor"), it.vector.text("party"))
            let registry = { try Registry.verify(it.vector["registry"], anchor: anchor, party: party) }
            if let kry = it.vector.bytes("offer")?.double {
                try it.part("offer").check {
                    try registry().checkOffer(of: kry, against: Attestation.verify(it.vector["input"]))
                }
                if !it.vector.isValid { continue }
            }
            try it.part("registry").check(registry)
        }
    }

    func testPackets() throws {
        let requirements: [String?: Packet.Requirement] = ["none": .anyScope, "external": .externalScope]
        for var it in try Reported.all("packet") {
            // The command tries to open a missing artifact, and gives the system's words instead.
            if it.report["reason"] == .text("unreadable") { it.report["hint"] = .text("There is no such file") }
            let requirement = requirements[it.vector.text("require")] ?? .internalScope
            try it.check { try Packet.verify(it.vector.entries, now: it.vector.now, requiring: requirement) }
        }
    }

    func testAnUnreadablePacket() throws {
        let error = try XCTUnwrap(failure { try Packet.verify(directory: checkout.appendingPathComponent("absent")) })
        guard case .object(let report) = try JSON(encoding: error) else { return XCTFail("not an object") }
        XCTAssertEqual([report["verdict"], report["reason"]], [.text("NOT_CHECKED"), .text("unreadable")])
        XCTAssertEqual(report["detail"], try .text(XCTUnwrap(error.packetFault).message))
    }

    func testPDRs() throws {
        for it in try Reported.all("pdr") {
            let vector = it.vector
            let keys = try vector.all("other_key").map { try Ed25519Key(rawRepresentation: $0) } + [vector.key()]
            try it.check { try PDR.verify(vector["input"], keys: keys, expecting: vector.expectedPDR()) }
            guard vector.isValid else { continue }
            let refusal: [String: JSON] = [
                "verdict": .text("NOT_CHECKED"), "reason": .text("not_verified"),
                "message": .text(Reason.notVerified.sentence),
                "claimed": .object(it.report.filter { !["verdict", "reason", "key", "unchecked"].contains($0.key) }),
            ]
            try Reported(vector: vector, report: refusal).check { try PDR.unverifiedFields(of: vector["input"]) }
        }
    }

    func testWalletMessages() throws {
        for it in try Reported.all("nep413") {
            let vector = it.vector
            try it.check {
                try WalletMessage.verify(
                    reply: vector["input"], key: vector.key(), recipient: vector["recipient"].text,
                    message: vector.text("asked_message"), nonce: vector.bytes("nonce").map { try Bytes32($0) },
                    callbackURL: vector.text("asked_callback_url"))
            }
        }
    }

    func testMerkleLeaves() throws {
        for it in try Reported.all("merkle") where it.vector.bytes("old_root") == nil {
            let (root, size): (Bytes32, UInt64) = try (Bytes32(it.vector["root"]), XCTUnwrap(it.vector.number("size")))
            let (input, asked) = (it.vector["input"], try it.vector.bytes("asked_leaf").map { try Bytes32($0) })
            try it.check {
                try asked.map { try MerkleLeaf.verify(input, hash: $0, root: root, treeSize: size) }
                    ?? MerkleLeaf.verify(input, root: root, treeSize: size)
            }
        }
    }

    func testReceipts() throws {
        for it in try Reported.all("receipt") {
            let vector = it.vector
            try it.check { try Receipt.verify(vector["input"], keys: vector.jwks, expecting: vector.expectedReceipt()) }
        }
    }

    func testWebhooks() throws {
        for it in try Reported.all("webhook") {
            let vector = it.vector
            try it.check {
                let headers = try vector.bytes("headers").map { try Webhook.headers(in: $0) } ?? vector.headers
                return try Webhook.verify(
                    vector["input"], headers: headers, url: vector["url"].text, keys: vector.jwks, now: vector.now)
            }
        }
    }

    func testAnyJSONThatAnIssuerMaySign() throws {
        let ordinary = #"""
            "text" : "\"\\\/\b\f\n\r\t\u0000\u00e9é\ud83d\ude00 ,:]}", "": {}, "empty": [ ],
            "nested": [[], [null, true,false], {"a": [{"b": ""}]}],
            "numbers": [0, -7, 2.5, 1E3, -1e-7, 18446744073709551615 ]
            """#
        let signed = "\u{FEFF} {\r\n\(ordinary), " + #""half": "\ud83d.", "huge": 1e999}"#
        XCTAssertEqual(
            try JSON(encoding: CheckedJSON(text: Data(signed.utf8))),
            try JSON(parsing: "{\(ordinary), " + #""half": "\ufffd.", "huge": null}"#))
    }

    func testPartsAreNames() throws {
        let hex = String(repeating: "ab", count: 32)
        let parts: [(any Encodable, String)] = try [
            (Verdict.parseError, "PARSE_ERROR"), (Reason.tooOld, "too_old"), (Bytes32(hex: hex), hex),
            (Ed25519Key(rawRepresentation: Bytes32(hex: hex)), hex), (Packet.ShipScope.doNotShip, "do_not_ship"),
            (Packet.ClaimStatus.allowed, "allowed"),
        ]
        for (part, name) in parts { XCTAssertEqual(try JSON(encoding: part), .text(name)) }
        XCTAssertEqual(
            try JSON(encoding: [.anchor, .signer] as Unchecked), .array([.text("anchor"), .text("signer")]))
    }
}
