import CKryVerify
import Foundation

extension PDR {
    /// The fields of a record. Those that only the other form has are zero.
    public struct Fields: Sendable {
        let raw: kry_pdr

        /// 2 for v2.2, 3 for v2.3 and the internal form, 4 for the bilateral v2.4.
        public var version: Int { Int(raw.version) }
        /// Whether this is the notary's 193-byte form.
        public var isInternal: Bool { raw.internal }
        /// The time that the notary gives, in whole seconds.
        public var date: Date { Date(timeIntervalSince1970: TimeInterval(raw.timestamp)) }
        /// The same in seconds since 1970.
        public var timestamp: UInt64 { raw.timestamp }
        /// How the notary was paid.
        public var paymentType: UInt8 { raw.payment_type }
        /// The payment type's name, such as "X402_BASE", if the notary has published one.
        public var paymentName: String? { String(cString: kry_pdr_payment_name(raw.payment_type)).nonEmpty }
        /// The SHA-256 of the agent's account. Often zero.
        public var subjectHash: Bytes32 { Bytes32(tuple: raw.subject_hash) }
        /// The SHA-256 of the work, or in version 4 the binding hash.
        public var payloadHash: Bytes32 { Bytes32(tuple: raw.payload_hash) }
        /// The notary's signature.
        public var signature: Data { Data(tuple: raw.signature) }

        /// External: the notary's account without its padding. It need not be text.
        public var issuerID: Data { Data(tuple: raw.issuer_id).prefix(Int(raw.issuer_len)) }
        /// External: the root of the day's anchor. Often zero.
        public var merkleRoot: Bytes32 { Bytes32(tuple: raw.merkle_root) }
        /// External: the hash of the payment's transaction.
        public var paymentHash: Bytes32 { Bytes32(tuple: raw.payment_hash) }

        /// Internal: nanoseconds since 1970.
        public var timestampNanoseconds: UInt64 { raw.timestamp_ns }
        /// Internal: the record's number in the notary's sequence.
        public var globalSequence: UInt64 { raw.global_seq }
        /// Internal: in a settled escrow, the `globalSequence` of its lock.
        public var parentSequence: UInt64 { raw.parent_seq }
        /// Internal: the reputation counter.
        public var reputationCount: Int { Int(raw.reputation_count) }
        /// Internal: the low half of the composite byte.
        public var recordType: UInt8 { raw.pdr_type }
        /// Internal: 1 for an ordinary record, 2 for a bilateral one.
        public var signingMode: UInt8 { raw.signing_mode }
        /// Internal: the task.
        public var taskID: UUID { UUID(uuid: raw.task_id) }
        /// Internal: its meaning is unpublished.
        public var semanticAnchor: Data { Data(tuple: raw.semantic_anchor) }
        /// Internal: the first bytes of the payment's hash.
        public var paymentReference: Data { Data(tuple: raw.payment_ref) }
    }
}
