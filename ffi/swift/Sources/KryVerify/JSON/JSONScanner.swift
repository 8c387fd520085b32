import CKryVerify
import Foundation

/// Checks the syntax of JSON that arrives in pieces. Numbers are not converted, so their range is not checked.
public struct JSONScanner: Sendable {
    private var state = kry_json_scanner()

    /// Starts a check.
    public init() {
        requireMatchingLibrary()
        kry_json_init(&state)
    }

    /// Reads the next piece, cut at any byte. Returns false once more input cannot change the verdict.
    @discardableResult
    public mutating func update(_ chunk: some ContiguousBytes) -> Bool {
        chunk.withPointer { kry_json_update(&state, $0, $1) }
    }

    /// Returns if the pieces were exactly one JSON value.
    public mutating func finish() throws(VerificationError) {
        try expectValid { kry_json_final(&state, $0) }
    }
}
