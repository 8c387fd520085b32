import CKryVerify
import Foundation

/// A ckrets receipt for an event that its issuer recorded.
///
/// That does not show what became of the secret, and `exp` and `aud` are not enforced: they describe the secret.
public struct Receipt: Hashable, Sendable {
    /// The claims as they were signed: a JSON object with no repeated member, ready for `JSONDecoder`.
    public let claims: Data
    /// `secret`, unless the token or a value was compared.
    public let unchecked: Unchecked

    /// Verifies a token. It may stand in quotes, follow "Bearer ", be wrapped over lines or be the `receipt` member
    /// of a reply.
    public static func verify(
        _ receipt: some ContiguousBytes, keys: JWKS, expecting expected: Expected
    ) throws(VerificationError) -> Receipt {
        try verify(receipt, expecting: expected) { work, report, span, token, options in
            if let tables = keys.tables {
                kry_verify_receipt_prepared(
                    tables, tables.byteCount, work.baseAddress, work.count, report, span, token, token.count,
                    keys.json, keys.json.count, options)
            } else {
                kry_verify_receipt(
                    work.baseAddress, work.count, report, span, token, token.count, keys.json, keys.json.count, options)
            }
        }
    }

    /// The same under the keys that the set has at the time.
    public static func verify(
        _ receipt: some ContiguousBytes, keys: IssuerKeys, expecting expected: Expected
    ) throws(VerificationError) -> Receipt {
        try verify(receipt, expecting: expected) { work, report, span, token, options in
            keys.set.withCurrent { cache, keys in
                kry_verify_receipt_cached(
                    cache, work.baseAddress, work.count, report, span, token, token.count, keys, keys.byteCount, options
                )
            }
        }
    }

    private static func verify(
        _ receipt: some ContiguousBytes, expecting expected: Expected,
        by call: (Workspace, ReportPointer, UnsafeMutablePointer<kry_span>, [UInt8], UnsafePointer<kry_receipt_options>)
            -> kry_result
    ) throws(VerificationError) -> Receipt {
        let receipt = try token(in: receipt)
        var claims = Data()
        try expectValid(workspace: kry_receipt_workspace_size(receipt.length)) { work, report in
            var span = kry_span()
            defer { claims = Data(work, at: span) }
            return expected.withPointer { call(work, report, &span, receipt, $0) }
        }
        return Receipt(claims: claims, unchecked: expected.unchecked)
    }

    /// Gives each receipt the verdict that it would get alone, and sooner if its key is prepared.
    public static func verify(
        batch receipts: some Collection<some ContiguousBytes>, keys: JWKS, expecting expected: Expected
    ) -> [Result<Receipt, VerificationError>] {
        guard let tables = keys.tables else {
            return receipts.map { receipt in
                Result { () throws(VerificationError) in try verify(receipt, keys: keys, expecting: expected) }
            }
        }
        let unchecked = expected.unchecked
        return inGroups(receipts) { group in
            let tokens = group.map { receipt in Result { () throws(VerificationError) in try token(in: receipt) } }
            // An empty token holds the place of one that cannot be decoded.
            let group = Pieces(tokens.map { (try? $0.get()) ?? [] })
            return withWorkspace(kry_receipt_workspace_size(group.bytes.count)) { work in
                let verified = outcomes(of: group, blank: kry_span()) { reports, spans in
                    expected.withPointer {
                        kry_verify_receipt_batch(
                            tables, tables.byteCount, work.baseAddress, work.count, reports, spans, group.bytes,
                            group.bytes.count, group.lengths, group.count, keys.json, keys.json.count, $0)
                    }
                }
                return zip(tokens, verified).map { token, span in
                    token.flatMap { _ in span.map { Receipt(claims: Data(work, at: $0), unchecked: unchecked) } }
                }
            }
        }
    }

    /// The `kid` that a receipt names, as for a message about a key that the JWKS lacks. Verifies nothing.
    public static func keyID(of receipt: some ContiguousBytes) throws(VerificationError) -> String {
        let bare = try token(in: receipt)
        var json = Data()
        try expectSuccess(workspace: kry_receipt_workspace_size(bare.count)) { work, report in
            var span = kry_span()
            defer { json = Data(work, at: span) }
            return kry_receipt_kid(work.baseAddress, work.count, report, &span, bare, bare.count)
        }
        return try String(unescaping: kry_span(offset: 0, len: UInt64(json.count)), in: json)
    }

    /// The bare token, from any spelling.
    static func token(in receipt: some ContiguousBytes) throws(VerificationError) -> [UInt8] {
        let room = receipt.length
        var (token, written) = ([UInt8](repeating: 0, count: room), 0)
        try expectSuccess { report in
            receipt.withPointer { kry_receipt_decode(&token, room, report, &written, $0, $1) }
        }
        token.removeLast(room - written)
        return token
    }

    /// The text of a claim, such as "jti". Throws if it is missing or is not a string.
    public func string(forClaim name: String) throws(VerificationError) -> String {
        var span = kry_span()
        try expectSuccess { report in
            claims.withPointer { kry_json_member(report, &span, $0, $1, name, name.utf8.count) }
        }
        return try String(unescaping: span, in: claims)
    }
}
