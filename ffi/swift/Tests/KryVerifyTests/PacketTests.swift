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
            let verify = { [entries = vector.entries] in try Packet.verify(entries, now: vector.now) }
            let (packet, fault) = (vector.check(verify), failure(verify)?.packetFault)
            vector.expect(fault?.file ?? "", vector.text("entry") ?? "")
            vector.expect(fault?.pointer ?? "", vector.text("pointer") ?? "")
            let json = try JSONSerialization.jsonObject(with: XCTUnwrap(packet?.json ?? fault?.json)) as? [String: Any]
            vector.expect(json?["verdict"] as? String, vector.text("verdict"))
            guard let packet else { continue }
            let (gates, claims) = (packet.gates, Mirror(reflecting: packet.claims).children.map { "\($0.value)" })
            let passes = [gates.productPasses, gates.sciencePasses, gates.externalReviewPasses]
            let statuses = passes.map { $0 ? "PASS" : "FAIL" } + [gates.killIsClear ? "CLEAR" : "TRIGGERED"]
            vector.expect(packet.shipScope.description, vector.text("ship_scope"))
            vector.expect(statuses.joined(separator: " "), vector.text("gates"))
            vector.expect(claims.joined(separator: " "), vector.text("claims"))
            vector.expect(packet.failedChecks.map { "\($0.gate):\($0.name)" }, vector.all("failed").map(\.text))
            vector.expect(packet.savings.savedUSD, vector["saved_usd"].double)
        }
    }

    func testDirectoriesAgreeWithEntries() throws {
        for (number, vector) in try cases("packet").enumerated() {
            let directory = folder.appendingPathComponent("\(number)")
            try write(vector.entries, to: directory)
            vector.expect(
                vector.check { try Packet.verify(directory: directory, now: vector.now) },
                try? Packet.verify(vector.entries, now: vector.now))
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

    func testASymlinkToTheRightBytesIsNotFollowed() throws {
        let link = try copySample(without: "usage_log.jsonl")
        try FileManager.default.createSymbolicLink(
            at: link, withDestinationURL: sample.appendingPathComponent("usage_log.jsonl"))
        XCTAssertEqual(failure { try Packet.verify(directory: folder, now: now) }?.reason, .notAFile)
    }

    func testNoNameIsHidden() throws {
        try FileManager.default.copyItem(at: sample, to: folder)
        for name in ["._", "._artifact.json", ".hidden"] {
            let file = folder.appendingPathComponent(name)
            try Data().write(to: file)
            let error = failure { try Packet.verify(directory: folder, now: now) }
            XCTAssertEqual(error?.reason, .unboundEntry, name)
            XCTAssertEqual(error?.packetFault?.file, name)
            XCTAssertEqual(unlink(file.path), 0)
        }
        let notText = (folder.path + "/").utf8CString.dropLast() + [CChar(truncatingIfNeeded: 0xFF), 0]
        XCTAssertEqual(mkfifo(Array(notText), 0o600), 0)
        XCTAssertNotNil(failure { try Packet.verify(directory: folder, now: now) })
        XCTAssertEqual(unlink(Array(notText)), 0)
    }

    func testAnOversizedFileIsNamed() throws {
        let file = try copySample(without: "usage_log.jsonl")
        try Data().write(to: file)
        try FileHandle(forWritingTo: file).truncate(atOffset: 1 << 32)
        let error = failure { try Packet.verify(directory: folder, now: now) }
        XCTAssertEqual(error?.reason, .inputTooLarge)
        XCTAssertEqual(error?.packetFault?.file, "usage_log.jsonl")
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

    /// Returns the place of the file that is left out.
    private func copySample(without name: String) throws -> URL {
        try FileManager.default.copyItem(at: sample, to: folder)
        try FileManager.default.removeItem(at: folder.appendingPathComponent(name))
        return folder.appendingPathComponent(name)
    }

    private func write(_ entries: [Packet.Entry], to directory: URL) throws {
        let files = FileManager.default
        try files.createDirectory(at: directory, withIntermediateDirectories: true)
        for entry in entries.sorted(by: { $0.name < $1.name }) {
            let url = directory.appendingPathComponent(entry.name)
            switch entry.kind {
            case .file(let data): try data.write(to: url)
            case .unread(let size): try Data(count: size).write(to: url)
            case .directory: try files.createDirectory(at: url, withIntermediateDirectories: true)
            case .symlink: try files.createSymbolicLink(atPath: url.path, withDestinationPath: "artifact.json")
            case .special: XCTAssertEqual(mkfifo(url.path, 0o600), 0)
            }
        }
    }
}
