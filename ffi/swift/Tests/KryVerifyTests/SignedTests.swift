import Cases
import Foundation
import KryVerify
import XCTest

final class SignedTests: XCTestCase {
    private let issuer = Receipt.Expected(issuer: "https://ckrets.ai")

    func testPDRs() throws {
        for vector in try cases("pdr") {
            let (input, key, expected) = (vector["input"], try vector.key(), try vector.expectedPDR())
            let others = try vector.all("other_key").map { try Ed25519Key(rawRepresentation: $0) }
            if let pdr = vector.check({ try PDR.verify(input, keys: others + [key], expecting: expected) }) {
                vector.expect(pdr.key, key.bytes)
                vector.expect(pdr.unchecked.names, vector.all("unchecked").map(\.text))
            }
            guard others.isEmpty else { continue }
            for key in [key, try? key.prepared(windowBits: 4)].compactMap({ $0 }) {
                vector.check { try PDR.verify(batch: [input], key: key, expecting: expected)[0].get() }
                let pdr = vector.check { try PDR.verify(input, key: key, expecting: expected) }
                vector.expect(pdr?.version, vector.number("version"))
                vector.expect(pdr?.paymentType, vector.number("payment_type"))
                vector.expect(pdr?.timestamp, vector.number("timestamp"))
                if let hash = vector.bytes("payload_hash") { vector.expect(pdr?.payloadHash, try Bytes32(hash)) }
            }
        }
    }

    func testPDRFields() throws {
        let raw = try PDR.decode(record("pdr.txt"))
        XCTAssertEqual(raw, try Data(base64Encoded: record("pdr.txt").trimmed))
        let fields = try PDR.unverifiedFields(of: raw)
        XCTAssertEqual(fields.issuerID.text, "notary.example.near")
        XCTAssertEqual(fields.paymentName, "X402_BASE")
        XCTAssertEqual(PDR.paymentType(named: "x402_base"), fields.paymentType)
        XCTAssertNil(PDR.paymentType(named: ""))
        XCTAssertEqual(fields.signature, raw.suffix(64))
        XCTAssertEqual(fields.date, Date(timeIntervalSince1970: 1_798_761_600))
    }

    func testEnvelopes() throws {
        for vector in try cases("envelope") {
            let signature = try Ed25519Signature(vector["signature"])
            vector.check { try PDR.verifyEnvelope(vector["input"], signature: signature, key: vector.key()) }
        }
    }

    func testWalletMessages() throws {
        for vector in try cases("nep413") {
            let (input, key, recipient) = (vector["input"], try vector.key(), vector["recipient"].text)
            let nonce = try vector.bytes("nonce").map { try Bytes32($0) }
            let (asked, askedURL) = (vector.text("asked_message"), vector.text("asked_callback_url"))
            let signed = vector.check {
                try WalletMessage.verify(
                    reply: input, key: key, recipient: recipient, message: asked, nonce: nonce, callbackURL: askedURL)
            }
            for key in [key, try key.prepared(windowBits: 4)] where asked == nil && askedURL == nil {
                let alone = { try WalletMessage.verify(input, key: key, recipient: recipient, nonce: nonce) }
                let batch = WalletMessage.verify(batch: [input, input], key: key, recipient: recipient, nonce: nonce)
                vector.expect(vector.check(alone), signed)
                vector.expect(vector.check(batch[1].get), signed)
            }
            guard let signed else { continue }
            vector.expect(Data(signed.message.utf8), vector["message"])
            vector.expect(signed.callbackURL, vector.text("callback_url"))
            vector.expect(Data(signed.nonce), vector["signed_nonce"])
            vector.expect(signed.unchecked.names, vector.all("unchecked").map(\.text))
            let bare = { (message: String) in
                try WalletMessage.verify(
                    message: message, nonce: signed.nonce, recipient: recipient, callbackURL: signed.callbackURL,
                    signature: Ed25519Signature(vector["signature"]), key: key)
            }
            vector.check { try bare(signed.message) }
            vector.expect(failure { try bare(signed.message + "\0") }?.reason, .signatureMismatch)
        }
    }

    func testMerkleProofs() throws {
        for vector in try cases("merkle") where vector.bytes("old_root") == nil {
            let (root, size): (Bytes32, UInt64) = try (Bytes32(vector["root"]), XCTUnwrap(vector.number("size")))
            let (input, asked) = (vector["input"], try vector.bytes("asked_leaf").map { try Bytes32($0) })
            let found = vector.check {
                try asked.map { try MerkleLeaf.verify(input, hash: $0, root: root, treeSize: size) }
                    ?? MerkleLeaf.verify(input, root: root, treeSize: size)
            }
            guard let leaf = found else { continue }
            vector.expect(leaf.index, vector.number("index"))
            vector.expect(Data(leaf.hash), vector["leaf"])
            let path = try vector["path"].chunks(of: 32).map { try Bytes32($0) }
            let bare = { try MerkleLeaf.verify(hash: leaf.hash, index: $0, path: path, root: root, treeSize: size) }
            vector.check { try bare(leaf.index) }
            vector.expect(failure { try bare(leaf.index ^ 1) }?.verdict, .invalid)
        }
    }

    func testConsistencyProofs() throws {
        for vector in try cases("merkle") where vector.bytes("old_root") != nil {
            let tree = try MerkleTree(root: Bytes32(vector["root"]), size: XCTUnwrap(vector.number("size")))
            let older = try MerkleTree(root: Bytes32(vector["old_root"]), size: XCTUnwrap(vector.number("old_size")))
            vector.check { try tree.verifyConsistency(vector["input"], with: older) }
            guard let path = try vector.bytes("path")?.chunks(of: 32).map({ try Bytes32($0) }) else { continue }
            vector.check { try tree.verifyConsistency(path: path, with: older) }
            vector.expect(
                failure { try tree.verifyConsistency(path: path + [tree.root], with: older) }?.verdict, .invalid)
        }
    }

    func testReceipts() throws {
        for vector in try cases("receipt") {
            let input = vector["input"]
            let prepared = try? vector.jwks.prepared(keyID: "key-5", for: .receipts, windowBits: 4)
            XCTAssertTrue(prepared != nil || !vector.isValid, vector.name)
            for keys in [vector.jwks, prepared].compactMap({ $0 }) {
                let receipt = vector.check {
                    try Receipt.verify(input, keys: keys, expecting: vector.expectedReceipt())
                }
                let batch = {
                    try Receipt.verify(batch: [input, input], keys: keys, expecting: vector.expectedReceipt())
                }
                vector.expect(receipt?.claims, vector.bytes("claims"))
                vector.expect(receipt?.unchecked.names ?? [], vector.all("unchecked").map(\.text))
                vector.expect(vector.check { try batch()[1].get() }, receipt)
            }
        }
    }

    func testClaims() throws {
        let token = try record("receipt.txt")
        let keys = try JWKS(record("jwks.json")).prepared(forReceipt: token, windowBits: 4)
        let receipt = try Receipt.verify(token, keys: keys, expecting: issuer)
        XCTAssertEqual(try Receipt.keyID(of: token), "key-5")
        XCTAssertEqual(try receipt.string(forClaim: "pur"), "café \"staging\"")
        XCTAssertEqual(
            try receipt.string(forClaim: "pol"), try Receipt.PolicyDigest(of: record("policy.json")).description)
        XCTAssertEqual(failure { try receipt.string(forClaim: "iat") }?.reason, .notAString)
        XCTAssertEqual(failure { try receipt.string(forClaim: "none") }?.reason, .missingField)
    }

    func testWebhooks() throws {
        for vector in try cases("webhook") {
            let prepared = try? vector.jwks.prepared(keyID: "key-6", for: .webhooks, windowBits: 4)
            XCTAssertTrue(prepared != nil || !vector.isValid, vector.name)
            for keys in [vector.jwks, prepared].compactMap({ $0 }) {
                let verify = { (now: Date) in
                    let headers = try vector.bytes("headers").map { try Webhook.headers(in: $0) } ?? vector.headers
                    return try Webhook.verify(
                        vector["input"], headers: headers, url: vector["url"].text, keys: keys, now: now)
                }
                let webhook = vector.check { try verify(vector.now) }
                vector.expect(webhook?.id, vector.text("id"))
                vector.expect(webhook.map { Int($0.created.timeIntervalSince1970) }, vector.number("created"))
                if vector.isValid { vector.expect(failure { try verify(.distantPast) }?.reason, .badArgument) }
            }
        }
    }

    func testEmptyExpectationsAreChecked() throws {
        let key = try Ed25519Key(record("notary.key").trimmed)
        let keys = try JWKS(record("jwks.json"))
        for expected in [PDR.Expected(issuer: ""), .init(subject: ""), .init(escrowLock: Data())] {
            XCTAssertNotNil(failure { try PDR.verify(record("pdr.txt"), key: key, expecting: expected) })
        }
        let expected = Receipt.Expected(issuer: issuer.issuer, token: "")
        let error = failure { try Receipt.verify(record("receipt.txt"), keys: keys, expecting: expected) }
        XCTAssertEqual(error?.reason, .tokenMismatch)
    }

    func testALongBatchKeepsEachVerdictInItsPlace() throws {
        let key = try Ed25519Key(record("notary.key").trimmed).prepared()
        let honest = try PDR.decode(record("pdr.txt"))
        var forged = honest
        forged[100] ^= 1
        let kinds = [honest, forged, Data(), try record("pdr.txt"), Data("no record".utf8)]
        let records = (0..<1200).map { kinds[$0 % kinds.count] }.dropFirst(3)
        XCTAssertEqual(
            PDR.verify(batch: records, key: key).map { failure($0.get) },
            records.map { record in failure { try PDR.verify(record, key: key) } })
        XCTAssertTrue(PDR.verify(batch: [Data](), key: key).isEmpty)
    }

    func testTasksShareAPreparedKey() async throws {
        let (token, issuer) = (try record("receipt.txt"), issuer)
        let keys = try JWKS(record("jwks.json")).prepared(forReceipt: token)
        let receipts = try await withThrowingTaskGroup(of: [Receipt].self) { group in
            for _ in 0..<8 {
                group.addTask {
                    try Receipt.verify(batch: repeatElement(token, count: 40), keys: keys, expecting: issuer)
                        .map { try $0.get() }
                }
            }
            return try await group.reduce([], +)
        }
        XCTAssertEqual(receipts, Array(repeating: try Receipt.verify(token, keys: keys, expecting: issuer), count: 320))
    }

    func testBadKeys() throws {
        XCTAssertEqual(failure { try Ed25519Key("secp256k1:abc") }?.verdict, .notChecked)
        XCTAssertEqual(failure { try Ed25519Key(rawRepresentation: Data(count: 32)).prepared() }?.reason, .weakKey)
        let keys = try JWKS(record("jwks.json"))
        XCTAssertEqual(failure { try keys.prepared(keyID: "key-6", for: .receipts) }?.reason, .unsuitableKey)
    }
}
