import CKryVerify

extension Packet {
    /// The receipts that took no row of the provider's export, in per-request mode.
    public struct Unmatched: Hashable, Sendable {
        /// All of them, counted under each reason that some receipt has.
        public let byReason: [String: UInt64]
        /// The first 20, in the order of their file.
        public let receipts: [UnmatchedReceipt]

        init(_ out: kry_unmatched) {
            let counts = withUnsafeBytes(of: out.by_reason) {
                $0.bindMemory(to: kry_unmatched_count.self).prefix(Int(out.by_reason_len))
                    .map { (String(tuple: $0.reason), $0.count) }
            }
            byReason = Dictionary(counts, uniquingKeysWith: +)
            receipts = withUnsafeBytes(of: out.receipts) {
                $0.bindMemory(to: kry_unmatched_receipt.self).prefix(Int(out.receipts_len)).map(UnmatchedReceipt.init)
            }
        }
    }

    /// A receipt that took no row.
    public struct UnmatchedReceipt: Hashable, Sendable {
        /// Why, such as "TOKEN_MISMATCH" or "DUPLICATE_ID".
        public let reason: String
        /// Its `receipt_id`, if that is a short run of ASCII letters, digits, `-`, `_` and `.`.
        public let id: String?
        /// Where it starts in the T1 manifest, or in the mint log if there is none.
        public let offset: UInt64

        init(_ out: kry_unmatched_receipt) {
            reason = String(tuple: out.reason)
            id = String(tuple: out.id).nonEmpty
            offset = out.offset
        }
    }
}
