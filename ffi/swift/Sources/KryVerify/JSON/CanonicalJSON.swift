import CKryVerify
import Foundation

/// The forms in which KRY hashes JSON and numbers.
public enum CanonicalJSON {
    /// The bytes of Python's `json.dumps(value, sort_keys=True, separators=(",", ":"))`.
    public static func form(of json: some ContiguousBytes) throws(VerificationError) -> Data {
        var form = Data()
        try expectValid(workspace: kry_canonical_workspace_size(json.length)) { work, report in
            var length = 0
            defer { form = Data(work, at: kry_span(offset: 0, len: UInt64(length))) }
            return json.withPointer { kry_canonicalize(work.baseAddress, work.count, report, &length, $0, $1) }
        }
        return form
    }

    /// KRY's `commit(v)`: the SHA-256 of the canonical form.
    public static func commitment(to json: some ContiguousBytes) throws(VerificationError) -> Bytes32 {
        var digest = Bytes32()
        try expectValid(workspace: kry_canonical_workspace_size(json.length)) { work, report in
            digest.fill { digest in
                json.withPointer { kry_commit(work.baseAddress, work.count, report, digest, $0, $1) }
            }
        }
        return digest
    }

    /// KRY's `canon_f64`: the 16 hex digits of the big-endian bytes. Nil for NaN and the infinities.
    public static func hex(of value: Double) -> String? {
        var text = [CChar](repeating: 0, count: 17)
        guard kry_canon_f64(&text, value) else { return nil }
        return text.dropLast().withUnsafeBytes { String(decoding: $0, as: UTF8.self) }
    }

    /// Python's `round(value, places)`. More than 22 places give NaN.
    public static func round(_ value: Double, places: UInt32) -> Double {
        kry_round(value, places)
    }
}
