import Cases
import Foundation
import KryVerify
import XCTest

final class ValueTests: XCTestCase {
    func testCanonicalForms() throws {
        for vector in try cases("canon") {
            let input = vector["input"]
            vector.expect(vector.check { try CanonicalJSON.form(of: input) }, vector.bytes("canonical"))
            vector.expect(vector.check { try CanonicalJSON.commitment(to: input).description }, vector.text("commit"))
        }
    }

    func testScanner() throws {
        // The scanner converts no number.
        let outOfRange = [Reason.numberOverflow.description, Reason.tooManyDigits.description]
        for vector in try cases("canon") where !outOfRange.contains(vector.text("reason") ?? "") {
            var scanner = JSONScanner()
            for byte in vector["input"] { scanner.update([byte]) }
            vector.check { try scanner.finish() }
        }
    }

    func testNumbers() {
        XCTAssertEqual(CanonicalJSON.hex(of: 1), "3ff0000000000000")
        XCTAssertNil(CanonicalJSON.hex(of: .infinity))
        XCTAssertEqual(CanonicalJSON.round(2.675, places: 2), 2.67)
    }

    func testBytes32() throws {
        let bytes = try Bytes32(Array(224...255) as [UInt8])
        XCTAssertEqual(Array(bytes), Array(224...255))
        XCTAssertEqual(try Bytes32(hex: bytes.description.uppercased()), bytes)
        for hex in ["", "00", bytes.description + "0", bytes.description + "\n", "+" + bytes.description.dropFirst()] {
            XCTAssertEqual(failure { try Bytes32(hex: hex) }?.reason, .badArgument, hex)
        }
    }

    func testWrongLengthsNeverReachC() {
        for length in [0, 31, 33, 63, 65] {
            XCTAssertEqual(failure { try Ed25519Key(rawRepresentation: Data(count: length)) }?.verdict, .notChecked)
            XCTAssertEqual(failure { try Ed25519Signature(Data(count: length)) }?.verdict, .notChecked)
        }
    }

    func testAnErrorNamesItsCauseAndPlace() throws {
        let error = try XCTUnwrap(failure { try CanonicalJSON.form(of: Data("[1 2]".utf8)) })
        XCTAssertEqual("\(error)", "PARSE_ERROR: \(Reason.expectedComma.sentence) (byte 3)")
        XCTAssertEqual(error.localizedDescription, "\(error)")
    }
}
