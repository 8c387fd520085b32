import Cases
import Foundation
import KryVerify
import XCTest

final class AttestationTests: XCTestCase {
    func testWholeDocuments() throws {
        for vector in try cases("attestation") {
            let verify = { try Attestation.verify(vector["input"], options: vector.attestationOptions) }
            let (attestation, error) = (vector.check(verify), failure(verify))
            vector.expect(error?.field ?? "", vector.text("field") ?? "")
            vector.expect(error?.link, vector.number("link"))
            vector.expect(attestation?.links, vector.number("links"))
            vector.expect(attestation?.anchoredLinks, vector.number("anchored_links"))
            vector.expect(attestation?.unchecked.names ?? [], vector.all("unchecked").map(\.text))
            let covered = attestation?.atAnchor
            vector.expect(covered.map { Int($0.count) }, vector.number("anchor_count"))
            vector.expect(covered?.anchoredActions ?? 0, vector.number("covered_anchored_actions") ?? 0)
            vector.expect(covered?.totalKRY ?? 0, vector.bytes("covered_total_kry")?.double ?? 0)
            vector.expect(covered?.anchoredKRY ?? 0, vector.bytes("covered_anchored_kry")?.double ?? 0)
            vector.expect(covered?.veracityFloor ?? 0, vector.bytes("covered_veracity_floor")?.double ?? 0)
            if let total = vector.bytes("total_kry") { vector.expect(attestation?.savings?.totalKRY, total.double) }
            if let floor = vector.bytes("veracity_floor") { vector.expect(attestation?.veracityFloor, floor.double) }
        }
    }

    func testStreamsAgreeWithWholeDocuments() throws {
        for vector in try cases("attestation") {
            for size in [255, 1 << 20] {
                var stream = Attestation.Stream(options: vector.attestationOptions)
                let pass = {
                    _ = vector["input"].chunks(of: size).allSatisfy { stream.update($0) }
                    return try stream.finish()
                }
                if vector.bytes("passes") != nil {
                    vector.expect(failure(pass)?.reason, .memberOrder)
                    XCTAssertTrue(stream.rewind())
                }
                vector.expect(
                    vector.check(pass), try? Attestation.verify(vector["input"], options: vector.attestationOptions))
                XCTAssertFalse(stream.rewind())
            }
        }
    }

    func testFigures() throws {
        let declared = try XCTUnwrap(JSONSerialization.jsonObject(with: record("savings.json")) as? [String: Any])
        let attestation = try Attestation.verify([UInt8](record("savings.json")))
        let savings = try XCTUnwrap(attestation.savings)
        XCTAssertEqual(attestation.head.description, declared["chain_head"] as? String)
        XCTAssertEqual(savings.events.cacheHit, (declared["event_type_counts"] as? [String: Int])?["cache_hit"])
        XCTAssertNil(attestation.actions)
        XCTAssertNotNil(try Attestation.verify(record("action.json")).actions)
        XCTAssertNil(try Attestation.verify(record("action.json")).savings)
    }

    func testACopyOfAStreamGoesOnAlone() throws {
        let json = try record("savings.json")
        var stream = Attestation.Stream()
        stream.update(json.prefix(json.count / 2))
        var copy = stream
        copy.update(Data(repeating: UInt8(ascii: "x"), count: 300))
        XCTAssertEqual(failure { try copy.finish() }?.verdict, .parseError)
        stream.update(json.dropFirst(json.count / 2))
        XCTAssertEqual(try stream.finish(), try Attestation.verify(json))
        XCTAssertEqual(failure { try stream.finish() }?.reason, .badState)
    }

    func testWorkspacesGrow() throws {
        let note = "\"note\": \"\(String(repeating: "é", count: 200_000))\", \"chain_hash\""
        let json = try Data(record("action.json").text.replacingOccurrences(of: "\"chain_hash\"", with: note).utf8)
        let options = Attestation.Options(multipliers: Array(repeating: 1, count: 100_000))
        var stream = Attestation.Stream(options: options)
        stream.update(json)
        let plain = try Attestation.verify(record("action.json"))
        XCTAssertEqual(try Attestation.verify(json, options: options), plain)
        XCTAssertEqual(try stream.finish(), plain)
    }

    func testEmptyOptionsAreNotMissingOnes() throws {
        let json = try record("savings.json")
        XCTAssertEqual(failure { try Attestation.verify(json, options: .init(anchor: Data())) }?.reason, .badAnchor)
        XCTAssertNotNil(failure { try Attestation.verify(json, options: .init(multipliers: [])) })
    }

    func testAsyncChunks() async throws {
        let json = try record("savings.json")
        let (chunks, sender) = AsyncStream.makeStream(of: Data.self)
        for chunk in json.chunks(of: 100) { sender.yield(chunk) }
        sender.finish()
        let attestation = try await Attestation.verify(chunks: chunks)
        XCTAssertEqual(attestation, try Attestation.verify(json))
    }

    func testACancelledTaskGetsNoVerdict() async throws {
        let json = try record("savings.json")
        for start in [json, json.prefix(100)] {
            let (chunks, sender) = AsyncStream.makeStream(of: Data.self)
            sender.yield(start)
            let task = Task { try await Attestation.verify(chunks: chunks) }
            task.cancel()
            let result = await task.result
            XCTAssertThrowsError(try result.get()) { XCTAssertTrue($0 is CancellationError, "\($0)") }
            sender.finish()
        }
    }

    func testEndlessChunksEndAtTheFault() async {
        do {
            _ = try await Attestation.verify(chunks: AsyncStream { Data("[".utf8) })
            XCTFail("accepted")
        } catch {
            XCTAssertEqual((error as? VerificationError)?.reason, .tooDeep)
        }
    }
}
