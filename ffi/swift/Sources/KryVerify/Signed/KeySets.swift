import CKryVerify
import Foundation

/// Trusted keys in the library's form, and the cache in which they earn tables. The library lets threads share a
/// cache, and the lock guards the rest.
final class KeySet: @unchecked Sendable {
    /// It must not move, and only the part that holds tables is ever touched.
    private let cache = UnsafeMutableRawPointer.allocate(byteCount: Int(KRY_KEY_CACHE_SIZE), alignment: alignment)
    private let lock = NSLock()
    private var trusted: Words

    init(_ trusted: Words, initCache: (UnsafeMutableRawPointer, Int, ReportPointer) -> Bool) throws(VerificationError) {
        self.trusted = trusted
        try expectSuccess { initCache(cache, Int(KRY_KEY_CACHE_SIZE), $0) }
    }

    deinit { cache.deallocate() }

    func replace(_ keys: Words) {
        lock.withLock { trusted = keys }
    }

    func withCurrent<Output>(_ call: (UnsafeMutableRawPointer, Words) -> Output) -> Output {
        withExtendedLifetime(self) { call(cache, lock.withLock { trusted }) }
    }
}

/// The keys that PDRs may be under. Make one, share it among tasks, and pass it to `PDR.verify`. A key that is used
/// gets faster by itself, within 32 MiB for the whole set.
public final class NotaryKeys: Sendable {
    let set: KeySet

    /// Trusts these keys, of which there must be at least one.
    public init(_ keys: [Ed25519Key]) throws(VerificationError) {
        set = try KeySet(Self.decoded(keys)) { kry_notary_cache_init($0, $1, $2) }
    }

    /// Trusts these keys and no others, in every call that starts after it returns. If it throws, nothing changes.
    public func rotate(to keys: [Ed25519Key]) throws(VerificationError) {
        set.replace(try Self.decoded(keys))
    }

    private static func decoded(_ keys: [Ed25519Key]) throws(VerificationError) -> Words {
        let bytes: [UInt8] = keys.flatMap(\.bytes)
        return try Words(tablesOf: kry_notary_keys_size(keys.count)) {
            kry_notary_keys_init($0.baseAddress, $0.count, $1, bytes, keys.count)
        }
    }
}

/// The keys of an issuer of receipts and webhooks. Make one, share it among tasks, and pass it to `Receipt.verify` or
/// `Webhook.verify`. A key that is used gets faster by itself, within 32 MiB for the whole set.
public final class IssuerKeys: Sendable {
    let set: KeySet

    /// Trusts the keys of a JWKS.
    public init(_ jwks: some ContiguousBytes) throws(VerificationError) {
        set = try KeySet(Self.indexed(jwks)) { kry_issuer_cache_init($0, $1, $2) }
    }

    /// Trusts the keys of this JWKS and no others, in every call that starts after it returns. If it throws, nothing
    /// changes.
    public func rotate(to jwks: some ContiguousBytes) throws(VerificationError) {
        set.replace(try Self.indexed(jwks))
    }

    private static func indexed(_ jwks: some ContiguousBytes) throws(VerificationError) -> Words {
        try Words(tablesOf: kry_issuer_keys_size(jwks.length)) { keys, report in
            jwks.withPointer { kry_issuer_keys_init(keys.baseAddress, keys.count, report, $0, $1) }
        }
    }
}
