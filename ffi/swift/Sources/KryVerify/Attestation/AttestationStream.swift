import CKryVerify
import Foundation

extension Attestation {
    /// Verifies an attestation that arrives in pieces, without keeping them. A copy goes on independently.
    public struct Stream: Sendable {
        private var feed: Feed<kry_attestation_stream>

        /// Starts a check. `finish()` throws for a bad option.
        public init(options: Options = Options()) {
            feed = Feed(workspace: Int(KRY_ATTESTATION_MIN_WORKSPACE) + options.byteCount) { state, work in
                options.withPointer { kry_attestation_init(&state, work.baseAddress, work.count, $0) }
            }
        }

        /// Reads the next chunk, cut at any byte. Returns false once more input cannot change the verdict.
        /// True is not a verdict: only `finish()` gives one.
        @discardableResult
        public mutating func update(_ chunk: some ContiguousBytes) -> Bool {
            feed.update(chunk)
        }

        /// Gives the verdict of `Attestation.verify` on the same bytes. The exception is `.memberOrder`, when the
        /// root members are in neither the producer's nor sorted order: see `rewind()`.
        public mutating func finish() throws(VerificationError) -> Attestation {
            var out = kry_attestation()
            try feed.finish { kry_attestation_final(&$0, $1.baseAddress, $1.count, $2, &out) }
            return Attestation(out)
        }

        /// After `.memberOrder`, prepares to take the document again from its first byte. Returns false at any other
        /// time. The verdict is then on the bytes of the second pass alone, so drop whatever you took from the first.
        public mutating func rewind() -> Bool {
            kry_attestation_rewind(&feed.state)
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

extension kry_attestation_stream: StreamState {
    mutating func workspaceWanted(for length: Int) -> Int { kry_attestation_workspace_wanted(&self, length) }

    mutating func update(_ work: Workspace, _ piece: UnsafePointer<UInt8>?, _ length: Int) -> Bool {
        kry_attestation_update(&self, work.baseAddress, work.count, piece, length)
    }
}
