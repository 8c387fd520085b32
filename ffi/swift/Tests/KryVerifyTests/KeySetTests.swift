import Cases
import Foundation
import KryVerify
import XCTest

final class KeySetTests: XCTestCase {
    /// Enough calls for a key to earn its first tables.
    private let calls = 0..<6

    func testTheCasesGetTheirVerdicts() throws {
        for vector in try cases("pdr") {
            let raw = try vector.all("other_key").map { try Ed25519Key(rawRepresentation: $0) } + [vector.key()]
            guard let keys = try? NotaryKeys(raw) else { continue }
            for _ in calls {
                vector.check { try PDR.verify(vector["input"], keys: keys, expecting: vector.expectedPDR()) }
            }
        }
        for vector in try cases("receipt") {
            let keys = Result { try IssuerKeys(vector["jwks"]) }
            for _ in calls {
                vector.check {
                    try Receipt.verify(vector["input"], keys: keys.get(), expecting: vector.expectedReceipt())
                }
            }
        }
    }

    func testWebhooks() throws {
        let (keys, body) = try (IssuerKeys(record("jwks.json")), record("webhook-body.json"))
        let (headers, now) = try (
            Webhook.headers(in: record("webhook-headers.txt")), Date(timeIntervalSince1970: 1_798_761_600)
        )
        let verify = { try Webhook.verify(body, headers: headers, url: $0, keys: keys, now: now) }
        for _ in calls { XCTAssertEqual(try verify("https://hooks.example.com/ckrets").id, "evt_7") }
        XCTAssertEqual(failure { try verify("https://other.example/") }?.reason, .signatureMismatch)
    }

    func testKeysRotateWhileOthersVerify() throws {
        let (key, other) = try (Ed25519Key(record("notary.key").trimmed), Ed25519Key(record("wallet.key").trimmed))
        let (keys, pdr) = try (NotaryKeys([key]), record("pdr.txt"))
        DispatchQueue.concurrentPerform(iterations: 400) { round in
            let next = round.isMultiple(of: 2) ? [other, key] : [key]
            XCTAssertNotNil(try? keys.rotate(to: next))
            XCTAssertEqual(try? PDR.verify(pdr, keys: keys).key, key.bytes)
        }
        try keys.rotate(to: [])
        XCTAssertEqual(failure { try PDR.verify(pdr, keys: keys) }?.reason, .badArgument)
        try keys.rotate(to: [other])
        XCTAssertEqual(failure { try PDR.verify(pdr, keys: keys) }?.reason, .signatureMismatch)
    }
}
