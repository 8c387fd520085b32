// The signed records.

import Foundation

extension Ed25519Key: Encodable {
    /// Encodes the key in hex.
    public func encode(to encoder: any Encoder) throws { try bytes.encode(to: encoder) }
}

extension PDR: Encodable {
    /// Encodes the report that the command prints.
    public func encode(to encoder: any Encoder) throws {
        try Members.valid.adding(fields.members).adding(["key": key, "unchecked": unchecked]).encode(to: encoder)
    }
}

extension PDR.Fields: Encodable {
    /// Encodes the verdict NOT_CHECKED, and the fields under `claimed`: on their own, anyone could have written them.
    public func encode(to encoder: any Encoder) throws {
        try VerificationError(notChecked: .notVerified).members.adding(["claimed": members]).encode(to: encoder)
    }

    fileprivate var members: Members {
        let shared: Members = [
            "version": version, "timestamp": timestamp, "payment_type": paymentType,
            "payment_name": paymentName ?? "unlisted",
        ]
        return shared.adding(isInternal ? internalMembers : externalMembers)
    }

    private var externalMembers: Members {
        [
            "form": "external", "issuer": String(decoding: issuerID, as: UTF8.self), "subject_hash": subjectHash,
            "payload_hash": payloadHash, "merkle_root": merkleRoot, "payment_hash": paymentHash,
        ]
    }

    private var internalMembers: Members {
        [
            "form": "internal", "pdr_type": recordType, "task_id": Data(tuple: raw.task_id).hex,
            "agent_account_hash": subjectHash, "work_hash": payloadHash, "timestamp_ns": timestampNanoseconds,
            "global_seq": globalSequence, "parent_seq": parentSequence, "payment_ref": paymentReference.hex,
            "semantic_anchor": semanticAnchor.hex, "signing_mode": signingMode, "reputation_count": reputationCount,
        ]
    }
}

extension WalletMessage: Encodable {
    /// Encodes the report that the command prints.
    public func encode(to encoder: any Encoder) throws {
        let payload: Members = [
            "signed_message": message, "recipient": recipient, "nonce": Data(nonce).base64EncodedString(),
            "callback_url": callbackURL, "unchecked": unchecked,
        ]
        try Members.valid.adding(payload.withoutNil).encode(to: encoder)
    }
}

extension MerkleLeaf: Encodable {
    /// Encodes the report that the command prints.
    public func encode(to encoder: any Encoder) throws {
        try Members.valid.adding(["leaf": hash, "index": index]).encode(to: encoder)
    }
}

extension Receipt: Encodable {
    /// Encodes the report that the command prints.
    public func encode(to encoder: any Encoder) throws {
        try Members.valid.adding(["unchecked": unchecked, "claims": CheckedJSON(text: claims)]).encode(to: encoder)
    }
}

extension Webhook: Encodable {
    /// Encodes the report that the command prints, which has the delivery's whole body.
    public func encode(to encoder: any Encoder) throws {
        let event: Members = [
            "id": id, "created": UInt64(exactly: created.timeIntervalSince1970), "body": CheckedJSON(text: body),
        ]
        try Members.valid.adding(event).encode(to: encoder)
    }
}
