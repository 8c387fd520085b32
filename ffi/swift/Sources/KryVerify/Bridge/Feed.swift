import CKryVerify
import Foundation

/// One of the library's states for input that arrives in pieces, with the calls that take it.
protocol StreamState {
    init()
    mutating func workspaceWanted(for length: Int) -> Int
    mutating func update(_ work: Workspace, _ piece: UnsafePointer<UInt8>?, _ length: Int) -> Bool
}

/// A state with a workspace that grows.
struct Feed<State: StreamState & Sendable>: Sendable {
    /// The workspace must suit the worst that a piece could hold, so a long chunk goes in as several.
    private static var longestPiece: Int { 1 << 16 }

    var state = State()
    private var workspace = Words()

    init(workspace size: Int, start: (inout State, Workspace) -> Void) {
        requireMatchingLibrary()
        workspace.grow(toByteCount: size)
        withRoom(for: nil, start)
    }

    mutating func update(_ chunk: some ContiguousBytes) -> Bool {
        chunk.withPointer { chunk, length in
            var done = 0
            repeat {
                let piece = min(length - done, Self.longestPiece)
                guard withRoom(for: piece, { $0.update($1, chunk?.advanced(by: done), piece) }) else { return false }
                done += piece
            } while done < length
            return true
        }
    }

    mutating func finish(_ final: (inout State, Workspace, ReportPointer) -> kry_result) throws(VerificationError) {
        try expectValid { report in withRoom(for: 0) { final(&$0, $1, report) } }
    }

    private mutating func withRoom<Output>(for length: Int?, _ call: (inout State, Workspace) -> Output) -> Output {
        if let length { workspace.grow(toByteCount: state.workspaceWanted(for: length)) }
        return workspace.withUnsafeMutableBytes { call(&state, $0) }
    }
}
