import Cases
import Foundation
import KryVerify
import XCTest

let checkout = (0..<5).reduce(URL(fileURLWithPath: #filePath)) { url, _ in url.deletingLastPathComponent() }

func record(_ name: String) throws -> Data {
    try Data(contentsOf: checkout.appendingPathComponent("examples/records/\(name)"))
}

func cases(_ suite: String) throws -> [Case] {
    let cases = try Case.all(in: checkout.appendingPathComponent("vectors/cases/\(suite).txt"))
    XCTAssertTrue(cases.contains { $0.isValid } && cases.contains { !$0.isValid }, suite)
    return cases
}

/// What the call throws, or nil if it returns.
func failure<Output>(_ call: () throws -> Output) -> VerificationError? {
    do {
        _ = try call()
        return nil
    } catch {
        XCTAssertTrue(error is VerificationError, "\(error)")
        return error as? VerificationError
    }
}

extension Case {
    var isValid: Bool { text("verdict") == "VALID" }

    /// Compares the call's verdict and reason with the case's, and gives what it returned.
    @discardableResult
    func check<Output>(file: StaticString = #filePath, line: UInt = #line, _ call: () throws -> Output) -> Output? {
        var output: Output?
        let said = failure { output = try call() }.map { "\($0.verdict) \($0.reason)" } ?? "VALID verified"
        XCTAssertEqual(said, "\(self["verdict"].text) \(self["reason"].text)", name, file: file, line: line)
        return output
    }

    func expect<Value: Equatable>(_ got: Value?, _ wanted: Value?, file: StaticString = #filePath, line: UInt = #line) {
        XCTAssertEqual(got, wanted, name, file: file, line: line)
    }
}

extension Data {
    var trimmed: String { text.trimmingCharacters(in: .whitespacesAndNewlines) }

    func chunks(of size: Int) -> [Data] { stride(from: 0, to: count, by: size).map { dropFirst($0).prefix(size) } }
}
