import CKryVerify
import Foundation

/// A ckrets receipt for an event that its issuer recorded.
///
/// That does not show what became of the secret, and `exp` and `aud` are not enforced: they describe the secret.
public struct Receipt: Hashable, Sendable {
    /// The claims as they were signed: a JSON object with no repeated member, ready for `JSONDecoder`.
    public let claims: Data

    /// Verifies a token, with or without white space around it, or a reply with a `receipt` member.
    public static func verify(
        _ receipt: some ContiguousBytes, keys: JWKS, expecting expected: Expected
    ) throws(VerificationError) -> Receipt {
        var claims = Data()
        try expectValid(workspace: kry_receipt_workspace_size(receipt.length)) { work, report in
            var span = kry_span()
            defer { claims = Data(work, at: span) }
            return expected.withPointer { options in
                receipt.withPointer { receipt, length in
                    if let tables = keys.tables {
                        kry_verify_receipt_prepared(
                            tables, tables.byteCount, work.baseAddress, work.count, report, &span, receipt, length,
                            keys.json, keys.json.count, options)
                    } else {
                        kry_verify_receipt(
                            work.baseAddress, work.count, report, &span, receipt, length, keys.json, keys.json.count,
                            options)
                    }
                }
            }
        }
        return Receipt(claims: claims)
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
        return inGroups(receipts) { group in
            let group = Pieces(group)
            return withWorkspace(kry_receipt_workspace_size(group.bytes.count)) { work in
                let verified = outcomes(of: group, blank: kry_span()) { reports, spans in
                    expected.withPointer {
                        kry_verify_receipt_batch(
                            tables, tables.byteCount, work.baseAddress, work.count, reports, spans, group.bytes,
                            group.bytes.count, group.lengths, group.count, keys.json, keys.json.count, $0)
                    }
                }
                return verified.map { $0.map { Receipt(claims: Data(work, at: $0)) } }
            }
        }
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
