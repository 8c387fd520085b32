import CKryVerify
import Foundation

extension Receipt {
    /// What a receipt must say. Nil asks for no check, and a check of a claim that the receipt lacks fails.
    public struct Expected: Hashable, Sendable {
        /// `iss`: the origin whose JWKS the caller holds, such as "https://ckrets.ai".
        public var issuer: String
        /// `tok`, whose derivation is unpublished.
        public var token: String?
        /// `dig`.
        public var value: ValueDigest?
        /// `pol`.
        public var policy: PolicyDigest?
        /// `typ`: the event, such as "reveal". With nil a denial passes too.
        public var event: String?

        /// Asks for the issuer, and for the other checks that are given.
        public init(
            issuer: String, token: String? = nil, value: ValueDigest? = nil, policy: PolicyDigest? = nil,
            event: String? = nil
        ) {
            self.issuer = issuer
            self.token = token
            self.value = value
            self.policy = policy
            self.event = event
        }

        var unchecked: Unchecked { Unchecked(rawValue: withPointer { kry_receipt_unchecked($0) }) }

        func withPointer<Output>(_ body: (UnsafePointer<kry_receipt_options>) -> Output) -> Output {
            Copies.lasting { copies in
                var options = kry_receipt_options(
                    issuer: copies.of(issuer.utf8), issuer_len: issuer.utf8.count,
                    tok: copies.of(token?.utf8), tok_len: token?.utf8.count ?? 0,
                    dig: copies.of(value?.claim), pol: copies.of(policy?.claim),
                    typ: copies.of(event?.utf8), typ_len: event?.utf8.count ?? 0)
                return body(&options)
            }
        }
    }

    /// The `dig` claim that goes with a secret's value.
    public struct ValueDigest: Hashable, Sendable, CustomStringConvertible {
        fileprivate var claim = [UInt8](repeating: 0, count: Int(KRY_RECEIPT_DIG_LEN))

        /// Takes the value's exact bytes, which are the ciphertext where `ce` is true, and the `digestKey` as ckrets
        /// sends it.
        public init(of value: some ContiguousBytes, digestKey: String) throws(VerificationError) {
            try expectSuccess { report in
                value.withPointer { kry_receipt_dig(report, &claim, digestKey, digestKey.utf8.count, $0, $1) }
            }
        }

        /// The claim's text.
        public var description: String { String(decoding: claim, as: UTF8.self) }
    }

    /// The `pol` claim that goes with a policy.
    public struct PolicyDigest: Hashable, Sendable, CustomStringConvertible {
        fileprivate var claim = [UInt8](repeating: 0, count: Int(KRY_RECEIPT_POL_LEN))

        /// Takes a JSON object of exactly `audience` (a string or null), `passphrase`, `reveals` and `ttl` in seconds.
        public init(of policy: some ContiguousBytes) throws(VerificationError) {
            try expectSuccess(workspace: kry_canonical_workspace_size(policy.length)) { work, report in
                policy.withPointer { kry_receipt_pol(work.baseAddress, work.count, report, &claim, $0, $1) }
            }
        }

        /// The claim's text.
        public var description: String { String(decoding: claim, as: UTF8.self) }
    }
}
