import CKryVerify
import Foundation

/// The public key of a notary or a wallet.
public struct Ed25519Key: Sendable {
    /// The key's bytes.
    public let bytes: Bytes32
    private(set) var tables: Words?

    /// Takes a key as people type it: hex with or without `0x`, or base58 with or without `ed25519:`. Throws for any
    /// other text, and for a key that is off the curve or of small order.
    public init(_ text: String) throws(VerificationError) {
        var bytes = Bytes32()
        try expectSuccess { report in bytes.fill { kry_ed25519_decode_key(report, $0, text, text.utf8.count) } }
        self.bytes = bytes
    }

    /// Takes the 32 raw bytes. Whether they are a sound key is checked where it is used.
    public init(rawRepresentation: some ContiguousBytes) throws(VerificationError) {
        bytes = try Bytes32(rawRepresentation)
    }

    /// The same key with tables that make each check several times faster. Copies share the tables.
    ///
    /// - Parameter windowBits: From 4 to 12. Each bit nearly doubles the memory: 4 takes 160 KiB, and 10 4.1 MiB.
    public func prepared(windowBits: Int = 10) throws(VerificationError) -> Ed25519Key {
        var key = self
        key.tables = try Words(tablesOf: kry_ed25519_prepared_size(UInt32(clamping: windowBits))) { tables, report in
            bytes.withPointer { key, _ in kry_ed25519_prepare(tables.baseAddress, tables.count, report, key) }
        }
        return key
    }
}

extension Ed25519Key: Hashable {
    /// A prepared key equals the plain one.
    public static func == (left: Ed25519Key, right: Ed25519Key) -> Bool { left.bytes == right.bytes }

    public func hash(into hasher: inout Hasher) { hasher.combine(bytes) }
}
