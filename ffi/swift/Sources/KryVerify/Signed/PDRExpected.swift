import CKryVerify
import Foundation

extension PDR {
    /// What a record must say. Nil asks for no check, and a check that the record's form rules out fails.
    public struct Expected: Hashable, Sendable {
        /// The notary's account. An internal record has none.
        public var issuer: String?
        /// The agent's account, whose hash the record holds.
        public var subject: String?
        /// The work's SHA-256.
        public var workHash: Bytes32?
        /// The agent's signature, which a version 4 record binds to the work. Give it with `agentKey` and
        /// `workHash`, and for no other version. `PDR.unchecked` tells whether the signature itself holds.
        public var agentSignature: Ed25519Signature?
        /// The agent's key.
        public var agentKey: Ed25519Key?
        /// The raw internal record that locked the escrow which this one settles. It is verified under the same key.
        public var escrowLock: Data?
        /// The payment types to accept: see `PDR.paymentType(named:)`. With nil an unpaid record passes too.
        public var paymentTypes: [UInt8]?

        /// Asks for the checks that are given.
        public init(
            issuer: String? = nil, subject: String? = nil, workHash: Bytes32? = nil,
            agentSignature: Ed25519Signature? = nil, agentKey: Ed25519Key? = nil, escrowLock: Data? = nil,
            paymentTypes: [UInt8]? = nil
        ) {
            self.issuer = issuer
            self.subject = subject
            self.workHash = workHash
            self.agentSignature = agentSignature
            self.agentKey = agentKey
            self.escrowLock = escrowLock
            self.paymentTypes = paymentTypes
        }

        func withPointer<Output>(_ body: (UnsafePointer<kry_pdr_options>) -> Output) -> Output {
            Copies.lasting { copies in
                var options = kry_pdr_options(
                    issuer: copies.of(issuer?.utf8), issuer_len: issuer?.utf8.count ?? 0,
                    subject: copies.of(subject?.utf8), subject_len: subject?.utf8.count ?? 0,
                    work_hash: copies.of(workHash),
                    agent_signature: copies.of(agentSignature?.bytes), agent_key: copies.of(agentKey?.bytes),
                    escrow_lock: copies.of(escrowLock), escrow_lock_len: escrowLock?.count ?? 0,
                    payment_types: copies.of(paymentTypes), payment_types_len: paymentTypes?.count ?? 0)
                return body(&options)
            }
        }
    }
}
