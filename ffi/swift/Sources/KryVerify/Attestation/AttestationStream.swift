import CKryVerify
import Foundation

extension Attestation {
    /// Verifies an attestation that arrives in pieces, without keeping them. A copy goes on independently.
    public struct Stream: Sendable {
        /// The workspace must suit the worst that a piece could hold, so a long chunk goes in as several.
        private static let longestPiece = 1 << 16

        private var state = kry_attestation_stream()
        private var workspace = Words()

        /// Starts a check. `finish()` throws for a bad option.
        public init(options: Options = Options()) {
            requireMatchingLibrary()
            workspace.grow(toByteCount: Int(KRY_ATTESTATION_MIN_WORKSPACE) + options.byteCount)
            let size = workspace.byteCount
            options.withPointer { kry_attestation_init(&state, &workspace, size, $0) }
        }

        /// Reads the next chunk, cut at any byte. Returns false once more input cannot change the verdict.
        /// True is not a verdict: only `finish()` gives one.
        @discardableResult
        public mutating func update(_ chunk: some ContiguousBytes) -> Bool {
            chunk.withPointer { chunk, length in
                var done = 0
                repeat {
                    let piece = min(length - done, Self.longestPiece)
                    let size = makeRoom(for: piece)
                    guard kry_attestation_update(&state, &workspace, size, chunk?.advanced(by: done), piece) else {
                        return false
                    }
                    done += piece
                } while done < length
                return true
            }
        }

        /// Gives the verdict of `Attestation.verify` on the same bytes. The exception is `.memberOrder`, when the
        /// root members are in neither the producer's nor sorted order: see `rewind()`.
        public mutating func finish() throws(VerificationError) -> Attestation {
            var out = kry_attestation()
            let size = makeRoom(for: 0)
            try expectValid { kry_attestation_final(&state, &workspace, size, $0, &out) }
            return Attestation(out)
        }

        /// After `.memberOrder`, prepares to take the document again from its first byte. Returns false at any other
        /// time. The verdict is then on the bytes of the second pass alone, so drop whatever you took from the first.
        public mutating func rewind() -> Bool {
            kry_attestation_rewind(&state)
        }

        /// Returns the workspace's size.
        private mutating func makeRoom(for length: Int) -> Int {
            workspace.grow(toByteCount: kry_attestation_workspace_wanted(&state, length))
            return workspace.byteCount
        }
    }

    /// Verifies chunks as they arrive, in one pass, and stops reading once the verdict is certain. Throws a
    /// `VerificationError`, a `CancellationError`, or whatever the sequence throws.
    public static func verify<Chunks: AsyncSequence>(
        chunks: Chunks, options: Options = Options(), isolation: isolated (any Actor)? = #isolation
    ) async throws -> Attestation where Chunks.Element: ContiguousBytes {
        var stream = Stream(options: options)
        for try await chunk in chunks {
            guard stream.update(chunk) else { break }
        }
        // Cancelling ends many sequences early with no error, and a part of the input must get no verdict.
        try Task.checkCancellation()
        return try stream.finish()
    }
}
