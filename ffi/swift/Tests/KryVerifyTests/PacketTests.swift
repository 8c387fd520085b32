import Cases
import Foundation
import KryVerify
import XCTest

final class PacketTests: XCTestCase {
    private let sample = checkout.appendingPathComponent("examples/records/packet")
    private let now = Date(timeIntervalSince1970: 1_790_812_800)
    private let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)

    override func tearDown() {
        try? FileManager.default.removeItem(at: folder)
    }

    func testEntries() throws {
        for vector in try cases("packet") {
            let verify = { [entries = vector.entries] in
                guard let required = vector.text("require") else { return try Packet.verify(entries, now: vector.now) }
                let requirement: Packet.Requirement = required == "none" ? .anyScope : .externalScope
                return try Packet.verify(entries, now: vector.now, requiring: requirement)
            }
            let (packet, fault) = (vector.check(verify), failure(verify)?.packetFault)
            vector.expect(fault?.file ?? "", vector.text("entry") ?? "")
            vector.expect(fault?.pointer ?? "", vector.text("pointer") ?? "")
            let json = try JSONSerialization.jsonObject(with: XCTUnwrap(packet?.json ?? fault?.json)) as? [String: Any]
            vector.expect(json?["verdict"] as? String, vector.text("verdict"))
            vector.expect((packet?.figures ?? fault?.figures)?.shipScope.description, vector.text("ship_scope"))
            vector.expect(packet?.rules ?? fault?.rules, vector.text("rules"))
            guard let packet = packet?.figures ?? fault?.figures else { continue }
            vector.expect("\(packet.metered.loggedCompletionTokens)", vector.text("logged_tokens"))
            vector.expect("\(packet.metered.confirmedCompletionTokens)", vector.text("confirmed_tokens"))
            vector.expect(packet.metered.confirmedCalls != nil, vector.text("mode") == "per-request")
            vector.expect(packet.weaknesses.meteredBeyondExport, vector.text("metered_beyond_export") != nil)
            vector.expect(packet.ignoredCount, vector.all("ignored").count)
            let (gates, claims) = (packet.gates, Mirror(reflecting: packet.claims).children.map { "\($0.value)" })
            let passes = [gates.productPasses, gates.sciencePasses, gates.externalReviewPasses]
            let statuses = passes.map { $0 ? "PASS" : "FAIL" } + [gates.killIsClear ? "CLEAR" : "TRIGGERED"]
            vector.expect(statuses.joined(separator: " "), vector.text("gates"))
            vector.expect(claims.joined(separator: " "), vector.text("claims"))
            vector.expect(packet.failedChecks.map { "\($0.gate):\($0.name)" }, vector.all("failed").map(\.text))
            vector.expect(packet.savings.savedUSD, vector["saved_usd"].double)
            vector.expect(packet.matchingBasis, vector.text("matching_basis"))
            vector.expect(packet.promptCache?.selfReportedSavingUSD, vector.all("prompt_cache_usd").first?.double)
            let unmatched = packet.unmatched.receipts.map { "\($0.id ?? "") \($0.reason)" }
            vector.expect(unmatched, vector.all("unmatched").map(\.text))
            let counts = packet.unmatched.byReason.map { "\($0.key) \($0.value)" }
            vector.expect(Set(counts), Set(vector.all("unmatched_count").map(\.text)))
        }
    }

    func testOnDisk() throws {
        for vector in try cases("packet_directory") {
            try FileManager.default.copyItem(at: sample, to: folder)
            for (kind, (name, argument)) in zip(vector.all("kind"), zip(vector.all("name"), vector.all("bytes"))) {
                try change(kind.text, folder.path + "/" + name.text, argument.text)
            }
            let verify = { [folder, now] in try Packet.verify(directory: folder, now: now) }
            vector.expect(vector.check(verify)?.ignored ?? [], vector.all("ignored").map(\.text))
            if let entry = vector.text("entry") { vector.expect(failure(verify)?.packetFault?.file, entry) }
            // `FileManager` would leave a name that starts with "._" behind.
            for name in vector.all("name") { unlink(folder.path + "/" + name.text) }
            try FileManager.default.removeItem(at: folder)
        }
    }

    func testScopesAreOrdered() throws {
        let scope = try Packet.verify(directory: sample, now: now).shipScope
        XCTAssertTrue(scope == .external && scope > .internalOnly && Packet.ShipScope.internalOnly > .doNotShip)
    }

    func testManyFiles() throws {
        let vector = try XCTUnwrap(cases("packet").first(where: \.isValid))
        let extra = (0..<20_000).map { Packet.Entry("extra-\($0)", .file(Data(count: 100))) }
        XCTAssertEqual(failure { try Packet.verify(extra + vector.entries, now: now) }?.reason, .unboundEntry)
    }

    func testANameThatIsNotTextIsJudged() throws {
        try FileManager.default.copyItem(at: sample, to: folder)
        let notText = (folder.path + "/").utf8CString.dropLast() + [CChar(truncatingIfNeeded: 0xFF), 0]
        XCTAssertEqual(mkfifo(Array(notText), 0o600), 0)
        XCTAssertEqual(failure { try Packet.verify(directory: folder, now: now) }?.reason, .notAFile)
        XCTAssertEqual(unlink(Array(notText)), 0)
    }

    func testAnArchiveIsNamedAsOne() throws {
        for (start, reason) in [("PK\u{3}\u{4}", Reason.zipInput), ("{}", .unreadable)] {
            try Data(start.utf8).write(to: folder)
            XCTAssertEqual(failure { try Packet.verify(directory: folder) }?.reason, reason)
        }
    }

    func testAMissingDirectoryIsNamed() throws {
        let error = try XCTUnwrap(failure { try Packet.verify(directory: folder) })
        XCTAssertEqual(error.verdict, .notChecked)
        XCTAssertTrue(error.description.contains(folder.path), error.description)
    }

    func testADescriptionStaysText() throws {
        let vector = try XCTUnwrap(cases("packet").first(where: \.isValid))
        let entries = vector.entries + [Packet.Entry("a\u{1B}[2J\u{202E}\n", .file(Data()))]
        let said = try XCTUnwrap(failure { try Packet.verify(entries, now: now) }).description
        XCTAssertTrue(said.contains("[2J") && said.utf8.allSatisfy { (32..<127).contains($0) }, said)
    }

    private func change(_ kind: String, _ path: String, _ argument: String) throws {
        let (files, url) = (FileManager.default, URL(fileURLWithPath: path))
        switch kind {
        case "file": try Data(argument.utf8).write(to: url)
        case "sparse":
            try Data().write(to: url)
            XCTAssertEqual(truncate(path, try XCTUnwrap(off_t(argument))), 0)
        case "directory": try files.createDirectory(at: url, withIntermediateDirectories: true)
        case "symlink": XCTAssertEqual(symlink(argument, path), 0)
        case "special": XCTAssertEqual(mkfifo(path, 0o600), 0)
        case "absent": XCTAssertEqual(unlink(path), 0)
        case "moved": XCTAssertEqual(rename(path, folder.path + "/" + argument), 0)
        case "crowd":
            try files.createDirectory(at: url, withIntermediateDirectories: false)
            for number in try 0..<XCTUnwrap(Int(argument)) { close(creat("\(path)/\(number)", 0o600)) }
        default: XCTFail("unknown kind \(kind)")
        }
    }
}
