import Foundation

/// Exactly 32 bytes: a hash, a nonce or a key.
public struct Bytes32: Hashable, Sendable, ContiguousBytes {
    private var storage = SIMD32<UInt8>()

    /// Takes `Data`, `[UInt8]` or a CryptoKit digest. Throws for any other length than 32.
    public init(_ bytes: some ContiguousBytes) throws(VerificationError) {
        try require(bytes, length: storage.scalarCount, field: "bytes")
        storage = bytes.withUnsafeBytes { $0.loadUnaligned(as: SIMD32<UInt8>.self) }
    }

    /// Takes 64 hex digits.
    public init(hex: String) throws(VerificationError) {
        let digits = hex.utf8.compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
        guard digits.count == hex.utf8.count, digits.count == 2 * storage.scalarCount else {
            throw VerificationError(notChecked: .badArgument, field: "hex")
        }
        for index in storage.indices {
            storage[index] = UInt8(digits[2 * index] << 4 | digits[2 * index + 1])
        }
    }

    init() {}

    init(tuple: some BitwiseCopyable) {
        storage = unsafeBitCast(tuple, to: SIMD32<UInt8>.self)
    }

    /// Lends the bytes.
    public func withUnsafeBytes<Output>(_ body: (UnsafeRawBufferPointer) throws -> Output) rethrows -> Output {
        try Swift.withUnsafeBytes(of: storage, body)
    }

    /// Lends the bytes for C to write.
    mutating func fill<Output>(_ body: (UnsafeMutablePointer<UInt8>?) -> Output) -> Output {
        withUnsafeMutableBytes(of: &storage) { body($0.baseAddress?.assumingMemoryBound(to: UInt8.self)) }
    }
}

extension Bytes32: RandomAccessCollection {
    public var startIndex: Int { 0 }
    public var endIndex: Int { storage.scalarCount }
    public subscript(index: Int) -> UInt8 { storage[index] }
}

extension Bytes32: CustomStringConvertible {
    /// The 64 hex digits, in lower case.
    public var description: String { hex }
}
