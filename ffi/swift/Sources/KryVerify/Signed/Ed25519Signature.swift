import Foundation

/// The 64 bytes of a signature.
public struct Ed25519Signature: Hashable, Sendable {
    /// The signature's bytes.
    public let bytes: [UInt8]

    /// Throws for any other length than 64.
    public init(_ bytes: some ContiguousBytes) throws(VerificationError) {
        try require(bytes, length: 64, field: "signature")
        self.bytes = bytes.withUnsafeBytes(Array.init)
    }
}
