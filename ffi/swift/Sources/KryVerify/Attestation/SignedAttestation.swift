import CKryVerify
import Foundation

/// A valid attestation whose exact bytes a trusted key or council signed with ML-DSA.
///
/// That does not show when they signed, nor that they signed no other chain.
public struct SignedAttestation: Hashable, Sendable {
    /// Whom the caller trusts. It must never come from the same source as the signature.
    public enum Trusted: Hashable, Sendable {
        /// The text of a key file: an ML-DSA public key in base64.
        case signer(Data)
        /// The JSON of a council's policy.
        case council(Data)
    }

    /// A trusted key whose signature holds.
    public struct Signer: Hashable, Sendable {
        /// The first 8 bytes of the key's SHA-256.
        public let fingerprint: Data
        /// What the policy calls this member, cut to 63 bytes, or empty.
        public let name: String
    }

    /// The attestation's figures. Its `unchecked` does not have `.signer`.
    public let attestation: Attestation
    /// Such as `kry-pqc/v2`.
    public let scheme: String
    /// Such as `ML-DSA-65`.
    public let algorithm: String
    /// The SHA-256 of the file.
    public let messageSHA256: Bytes32
    /// How many had to sign, which is 1 for one signer.
    public let threshold: Int
    /// How many could have, which is 1 for one signer.
    public let councilSize: Int
    /// All whose signatures hold, in the policy's order.
    public let signers: [Signer]

    /// Verifies a whole document and its signature file.
    public static func verify(
        _ json: some ContiguousBytes, signature: Data, by trusted: Trusted,
        options: Attestation.Options = Attestation.Options()
    ) throws(VerificationError) -> SignedAttestation {
        var stream = Stream(signature: signature, by: trusted, options: options)
        while true {
            stream.update(json)
            do {
                return try stream.finish()
            } catch {
                guard stream.rewind() else { throw error }
            }
        }
    }

    /// As ``Attestation/Stream``, for a signed attestation of any size. Give it the file's exact bytes.
    public struct Stream: Sendable {
        private var feed: Feed<kry_signed_stream>

        /// Starts a check. `finish()` throws for a bad key, policy, signature file or option.
        public init(signature: Data, by trusted: Trusted, options: Attestation.Options = Attestation.Options()) {
            let (signer, council): (Data?, Data?) =
                switch trusted {
                case .signer(let key): (key, nil)
                case .council(let policy): (nil, policy)
                }
            feed = Copies.lasting { copies in
                var proof = kry_signed_proof(
                    signature: copies.of(signature), signature_len: signature.count,
                    signer: copies.of(signer), signer_len: signer?.count ?? 0,
                    council: copies.of(council), council_len: council?.count ?? 0)
                return options.withPointer { options in
                    Feed(workspace: kry_signed_workspace_size(0, &proof, options)) {
                        kry_signed_init(&$0, $1.baseAddress, $1.count, &proof, options)
                    }
                }
            }
        }

        /// Reads the next chunk, cut at any byte. Returns false once more input cannot change the verdict.
        @discardableResult
        public mutating func update(_ chunk: some ContiguousBytes) -> Bool {
            feed.update(chunk)
        }

        /// Gives the verdict, unless `rewind()` then returns true.
        public mutating func finish() throws(VerificationError) -> SignedAttestation {
            var out = kry_signed_attestation()
            try feed.finish { kry_signed_final(&$0, $1.baseAddress, $1.count, $2, &out) }
            return SignedAttestation(out)
        }

        /// Returns whether the document is needed again from its first byte, and prepares for that.
        public mutating func rewind() -> Bool {
            kry_signed_rewind(&feed.state)
        }
    }

    private init(_ out: kry_signed_attestation) {
        attestation = Attestation(out.attestation)
        scheme = String(tuple: out.scheme)
        algorithm = String(tuple: out.alg)
        messageSHA256 = Bytes32(tuple: out.message_sha256)
        threshold = Int(out.threshold)
        councilSize = Int(out.council_size)
        signers = withUnsafeBytes(of: out.signers) { all in
            all.bindMemory(to: kry_signer.self).prefix(Int(out.signers_len)).map {
                Signer(fingerprint: Data(tuple: $0.fingerprint), name: String(tuple: $0.name))
            }
        }
    }
}

extension kry_signed_stream: StreamState {
    mutating func workspaceWanted(for length: Int) -> Int { kry_signed_workspace_wanted(&self, length) }

    mutating func update(_ work: Workspace, _ piece: UnsafePointer<UInt8>?, _ length: Int) -> Bool {
        kry_signed_update(&self, work.baseAddress, work.count, piece, length)
    }
}
