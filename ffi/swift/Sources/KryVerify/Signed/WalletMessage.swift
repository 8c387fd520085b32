import CKryVerify
import Foundation

/// A message that a wallet's key signed by NEP-413. Only the NEAR blockchain can tell whose key it is.
public struct WalletMessage: Hashable, Sendable {
    /// The message. It may hold NULs and terminal codes.
    public let message: String
    /// Whom it was signed for.
    public let recipient: String
    /// The nonce that was signed.
    public let nonce: Bytes32
    /// The callback URL, if one was signed.
    public let callbackURL: String?
    /// `nonce`, unless the caller gave one.
    public let unchecked: Unchecked

    /// Verifies a wallet's reply in JSON, as any of NEAR's tools write it, against what the wallet was asked to sign.
    ///
    /// A part that is nil is taken from the reply, and a part that both give must be the same in both. A nonce of nil
    /// accepts a replay. A web wallet signs a callback URL even if none was asked for: the address of the page.
    public static func verify(
        reply: some ContiguousBytes, key: Ed25519Key, recipient: String, message: String?, nonce: Bytes32?,
        callbackURL: String? = nil
    ) throws(VerificationError) -> WalletMessage {
        var out = kry_nep413()
        try expectValid { report in
            Copies.lasting { copies in
                var challenge = kry_nep413_challenge(
                    recipient: copies.of(recipient.utf8), recipient_len: recipient.utf8.count,
                    message: copies.of(message?.utf8), message_len: message?.utf8.count ?? 0, nonce: copies.of(nonce),
                    callback_url: copies.of(callbackURL?.utf8), callback_url_len: callbackURL?.utf8.count ?? 0)
                return reply.withPointer { kry_verify_nep413_reply(report, &out, $0, $1, Array(key.bytes), &challenge) }
            }
        }
        return try WalletMessage(out, in: reply, recipient: recipient, message: message ?? "", callbackURL: callbackURL)
    }

    /// As `verify(reply:key:recipient:message:nonce:callbackURL:)`, for JSON that holds the message.
    public static func verify(
        _ json: some ContiguousBytes, key: Ed25519Key, recipient: String, nonce: Bytes32?
    ) throws(VerificationError) -> WalletMessage {
        var out = kry_nep413()
        let nonce = nonce.map(Array.init)
        try expectValid { report in
            json.withPointer { json, length in
                if let tables = key.tables {
                    kry_verify_nep413_prepared(
                        tables, tables.byteCount, report, &out, json, length, recipient, recipient.utf8.count, nonce)
                } else {
                    kry_verify_nep413_json(
                        report, &out, json, length, Array(key.bytes), recipient, recipient.utf8.count, nonce)
                }
            }
        }
        return try WalletMessage(out, in: json, recipient: recipient)
    }

    /// Gives each document the verdict that it would get alone, and sooner if the key is prepared.
    public static func verify(
        batch documents: some Collection<some ContiguousBytes>, key: Ed25519Key, recipient: String, nonce: Bytes32?
    ) -> [Result<WalletMessage, VerificationError>] {
        guard let tables = key.tables else {
            return documents.map { json in
                Result { () throws(VerificationError) in try verify(json, key: key, recipient: recipient, nonce: nonce)
                }
            }
        }
        return inGroups(documents) { group in
            let group = Pieces(group)
            let verified = outcomes(of: group, blank: kry_nep413()) { reports, outs in
                kry_verify_nep413_batch(
                    tables, tables.byteCount, reports, outs, group.bytes, group.bytes.count, group.lengths, group.count,
                    recipient, recipient.utf8.count, nonce.map(Array.init))
            }
            return verified.map { out in
                Result { () throws(VerificationError) in
                    try WalletMessage(out.get(), in: group.bytes, recipient: recipient)
                }
            }
        }
    }

    /// Verifies a signature over a payload that the caller puts together. A `callbackURL` of nil is signed
    /// differently from an empty one.
    public static func verify(
        message: String, nonce: Bytes32, recipient: String, callbackURL: String? = nil, signature: Ed25519Signature,
        key: Ed25519Key
    ) throws(VerificationError) {
        try expectValid { report in
            Copies.lasting { copies in
                kry_verify_nep413(
                    report, message, message.utf8.count, Array(nonce), recipient, recipient.utf8.count,
                    copies.of(callbackURL?.utf8), callbackURL?.utf8.count ?? 0, signature.bytes, Array(key.bytes))
            }
        }
    }

    /// Takes each text from the JSON if it is there, and else from what the caller asked for.
    private init(
        _ out: kry_nep413, in json: some ContiguousBytes, recipient: String, message: String = "",
        callbackURL: String? = nil
    ) throws(VerificationError) {
        self.recipient = recipient
        self.message = out.message.len == 0 ? message : try String(unescaping: out.message, in: json)
        self.callbackURL = out.callback_url.len == 0 ? callbackURL : try String(unescaping: out.callback_url, in: json)
        nonce = Bytes32(tuple: out.nonce)
        unchecked = Unchecked(rawValue: out.unchecked)
    }
}
