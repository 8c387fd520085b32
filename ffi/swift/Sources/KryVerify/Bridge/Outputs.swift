// C's outputs as Swift's values. Swift imports a C array as a tuple.

import CKryVerify
import Foundation

extension Data {
    init(tuple: some BitwiseCopyable) {
        self = Swift.withUnsafeBytes(of: tuple) { Data($0) }
    }

    init(_ work: Workspace, at span: kry_span) {
        self.init(UnsafeRawBufferPointer(rebasing: work[Int(span.offset)..<Int(span.offset + span.len)]))
    }
}

extension String {
    /// The text before the NUL.
    init(tuple: some BitwiseCopyable) {
        self = withUnsafeBytes(of: tuple) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
    }

    var nonEmpty: String? { isEmpty ? nil : self }

    /// The text of the JSON string at `span`.
    init(unescaping span: kry_span, in json: some ContiguousBytes) throws(VerificationError) {
        var text = ""
        try expectSuccess { report in
            var succeeded = false
            text = String(unsafeUninitializedCapacity: Int(span.len)) { room in
                var written = 0
                succeeded = json.withPointer { json, _ in
                    kry_json_unescape(
                        room.baseAddress, room.count, report, &written, json?.advanced(by: Int(span.offset)),
                        Int(span.len))
                }
                return written
            }
            return succeeded
        }
        self = text
    }
}
