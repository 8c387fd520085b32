import CKryVerify
import Foundation

/// An AOTrust PDR whose fields the notary's key signed. The members of `Fields` are its own too.
///
/// That does not show that the time is right or that the payment was made, nor, without `workHash`, which work the
/// record is for.
@dynamicMemberLookup
public struct PDR: Sendable {
    /// What the notary signed.
    public let fields: Fields

    /// The key that signed.
    public var key: Bytes32 { Bytes32(tuple: fields.raw.key) }
    /// `work` unless the work was compared, and in version 4 `agentSignature` unless that signature holds.
    public var unchecked: Unchecked { Unchecked(rawValue: fields.raw.unchecked) }

    public subscript<Value>(dynamicMember field: KeyPath<Fields, Value>) -> Value { fields[keyPath: field] }

    /// Verifies a record in any spelling that `decode` takes.
    public static func verify(
        _ record: some ContiguousBytes, key: Ed25519Key, expecting expected: Expected = Expected()
    ) throws(VerificationError) -> PDR {
        let record = try Raw(decoding: record)
        var out = kry_pdr()
        try expectValid { report in
            expected.withPointer { options in
                record.withPointer { record, length in
                    if let tables = key.tables {
                        kry_verify_pdr_prepared(tables, tables.byteCount, report, &out, record, length, options)
                    } else {
                        key.bytes.withPointer { key, _ in kry_verify_pdr(report, &out, record, length, key, options) }
                    }
                }
            }
        }
        return PDR(out)
    }

    /// Verifies a record under whichever of these keys signed it. `key` tells which.
    public static func verify(
        _ record: some ContiguousBytes, keys: [Ed25519Key], expecting expected: Expected = Expected()
    ) throws(VerificationError) -> PDR {
        let record = try Raw(decoding: record)
        let keyBytes: [UInt8] = keys.flatMap(\.bytes)
        var out = kry_pdr()
        try expectValid { report in
            expected.withPointer { options in
                record.withPointer { kry_verify_pdr_any(report, &out, $0, $1, keyBytes, keys.count, options) }
            }
        }
        return PDR(out)
    }

    /// Verifies a record under whichever key of the set signed it. `key` tells which.
    public static func verify(
        _ record: some ContiguousBytes, keys: NotaryKeys, expecting expected: Expected = Expected()
    ) throws(VerificationError) -> PDR {
        let record = try Raw(decoding: record)
        var out = kry_pdr()
        try expectValid { report in
            expected.withPointer { options in
                keys.set.withCurrent { cache, keys in
                    record.withPointer {
                        kry_verify_pdr_cached(cache, report, &out, $0, $1, keys, keys.byteCount, options)
                    }
                }
            }
        }
        return PDR(out)
    }

    /// The payment type with this name, such as "X402_BASE", if the notary has published one.
    public static func paymentType(named name: String) -> UInt8? {
        (0...UInt8.max).first { String(cString: kry_pdr_payment_name($0)).nonEmpty == name.uppercased() }
    }

    /// Gives each record the verdict that it would get alone, and sooner if the key is prepared.
    public static func verify(
        batch records: some Collection<some ContiguousBytes>, key: Ed25519Key,
        expecting expected: Expected = Expected()
    ) -> [Result<PDR, VerificationError>] {
        guard let tables = key.tables else {
            return records.map { record in
                Result { () throws(VerificationError) in try verify(record, key: key, expecting: expected) }
            }
        }
        return inGroups(records) { group in
            let decoded = group.map { record in Result { () throws(VerificationError) in try Raw(decoding: record) } }
            // An empty record holds the place of one that cannot be decoded.
            let raw = Pieces(decoded.map { (try? $0.get()) ?? Raw() })
            let verified = outcomes(of: raw, blank: kry_pdr()) { reports, outs in
                expected.withPointer {
                    kry_verify_pdr_batch(
                        tables, tables.byteCount, reports, outs, raw.bytes, raw.bytes.count, raw.lengths, raw.count, $0)
                }
            }
            return zip(decoded, verified).map { decoded, verified in decoded.flatMap { _ in verified.map(PDR.init) } }
        }
    }

    /// The raw bytes of a record that is held as raw bytes, hex, base64, base64url, a link or a reply with
    /// `pdr_b64`, in quotes or wrapped over lines. Verifies nothing.
    public static func decode(_ record: some ContiguousBytes) throws(VerificationError) -> Data {
        try Raw(decoding: record).withUnsafeBytes { Data($0) }
    }

    /// What a record says, with no signature checked: anyone could have written it.
    public static func unverifiedFields(of record: some ContiguousBytes) throws(VerificationError) -> Fields {
        let record = try Raw(decoding: record)
        var out = kry_pdr_unverified()
        try expectSuccess { report in record.withPointer { kry_pdr_parse_unverified(report, &out, $0, $1) } }
        return Fields(raw: out.claimed)
    }

    /// Verifies a signature in a PDR's envelope over any payload. AOTrust calls this NEP-413, but wallets sign
    /// something else: see `WalletMessage`.
    public static func verifyEnvelope(
        _ payload: some ContiguousBytes, signature: Ed25519Signature, key: Ed25519Key
    ) throws(VerificationError) {
        try expectValid { report in
            payload.withPointer { kry_verify_pdr_envelope(report, $0, $1, signature.bytes, Array(key.bytes)) }
        }
    }

    private init(_ out: kry_pdr) {
        fields = Fields(raw: out)
    }
}

/// A record's raw bytes, held with no allocation.
private struct Raw: ContiguousBytes {
    private var record = kry_pdr_bytes()

    init() {}

    init(decoding input: some ContiguousBytes) throws(VerificationError) {
        try expectSuccess { report in input.withPointer { kry_pdr_decode(report, &record, $0, $1) } }
    }

    func withUnsafeBytes<Output>(_ body: (UnsafeRawBufferPointer) throws -> Output) rethrows -> Output {
        try Swift.withUnsafeBytes(of: record) { try body(UnsafeRawBufferPointer(rebasing: $0[..<Int(record.len)])) }
    }
}
