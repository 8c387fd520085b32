// How a call into C ends: it returns, or its report is thrown.

import CKryVerify

typealias ReportPointer = UnsafeMutablePointer<kry_report>
typealias Workspace = UnsafeMutableRawBufferPointer

/// What the library requires of a workspace.
let alignment = MemoryLayout<UInt64>.size

/// The header comes with this package and the library is installed apart from it. Another version's structs
/// would be misread.
func requireMatchingLibrary() {
    guard kry_version() == KRY_VERSION_NUMBER else {
        fatalError("KryVerify is linked with another version of libkryverify: install the one that it came with")
    }
}

/// Makes a call that verifies nothing, such as decoding a key.
func expectSuccess(_ call: (ReportPointer) -> Bool) throws(VerificationError) {
    requireMatchingLibrary()
    var report = kry_report()
    guard call(&report) else { throw VerificationError(report) }
}

/// Makes a verify call.
func expectValid(_ call: (ReportPointer) -> kry_result) throws(VerificationError) {
    try expectSuccess { call($0) == KRY_VALID }
}

/// Lends the call a workspace of this size, and repeats it with a larger one if it asks for that.
func expectSuccess(workspace size: Int, _ call: (Workspace, ReportPointer) -> Bool) throws(VerificationError) {
    try expectSuccess { report in
        var size = size
        while !withWorkspace(size, { call($0, report) }) {
            let needed = Int(clamping: report.pointee.workspace_needed)
            guard needed > size else { return false }
            // What the report asks for is enough for the worst input, and can be far more than this one needs.
            size = min(needed, 4 * max(size, 1))
        }
        return true
    }
}

/// Makes a verify call that takes a workspace.
func expectValid(workspace size: Int, _ call: (Workspace, ReportPointer) -> kry_result) throws(VerificationError) {
    try expectSuccess(workspace: size) { call($0, $1) == KRY_VALID }
}

func withWorkspace<Output>(_ size: Int, _ body: (Workspace) -> Output) -> Output {
    withUnsafeTemporaryAllocation(byteCount: size, alignment: alignment, body)
}
