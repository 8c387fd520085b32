import CKryVerify
import Foundation

/// The keys that an issuer of receipts and webhooks publishes. The caller fetches them, from a source it trusts.
public struct JWKS: Sendable {
    /// What a key is for. A key for one use never counts for the other.
    public enum KeyUse: Hashable, Sendable {
        /// The key's `use` is "sig", or absent.
        case receipts
        /// The key's `use` is "ckrets-event".
        case webhooks
    }

    let json: [UInt8]
    private(set) var tables: Words?

    /// Takes the JSON as it is published. It is checked where it is used.
    public init(_ json: some ContiguousBytes) {
        self.json = json.withUnsafeBytes(Array.init)
    }

    /// The same keys, with tables that make checks under one of them several times faster. The others still count.
    ///
    /// `windowBits` is from 4 to 12. Each bit nearly doubles the memory: 4 takes 65 KiB, and 11 takes 3 MiB.
    public func prepared(keyID: String, for use: KeyUse, windowBits: Int = 11) throws(VerificationError) -> JWKS {
        let use = use == .receipts ? KRY_KEY_USE_RECEIPTS : KRY_KEY_USE_WEBHOOKS
        return try prepared(windowBits) { tables, report in
            kry_es256_prepare(tables.baseAddress, tables.count, report, json, json.count, keyID, keyID.utf8.count, use)
        }
    }

    /// As `prepared(keyID:for:windowBits:)`, for the key that a receipt names. This does not verify the receipt.
    public func prepared(
        forReceipt receipt: some ContiguousBytes, windowBits: Int = 11
    ) throws(VerificationError) -> JWKS {
        let receipt = try Receipt.token(in: receipt)
        return try prepared(windowBits) { tables, report in
            withWorkspace(kry_receipt_workspace_size(receipt.length)) { work in
                receipt.withPointer {
                    kry_receipt_prepare(
                        tables.baseAddress, tables.count, work.baseAddress, work.count, report, $0, $1, json, json.count
                    )
                }
            }
        }
    }

    private func prepared(
        _ windowBits: Int, _ prepare: (Workspace, ReportPointer) -> Bool
    ) throws(VerificationError) -> JWKS {
        var keys = self
        keys.tables = try Words(tablesOf: kry_es256_prepared_size(UInt32(clamping: windowBits)), prepare)
        return keys
    }
}
