// Swift's bytes as C's pointers.

import Foundation

extension ContiguousBytes {
    /// Lends the bytes where they lie.
    func withPointer<Output>(_ body: (UnsafePointer<UInt8>?, Int) -> Output) -> Output {
        withUnsafeBytes { body($0.baseAddress?.assumingMemoryBound(to: UInt8.self), $0.count) }
    }

    var length: Int { withUnsafeBytes { $0.count } }
}

/// C reads this many bytes without being told a length.
func require(_ bytes: some ContiguousBytes, length: Int, field: String) throws(VerificationError) {
    guard bytes.length == length else { throw VerificationError(notChecked: .badArgument, field: field) }
}

/// Copies of the small things that a struct of options points to.
struct Copies: ~Copyable {
    /// What is left of some room on the stack. Copies that do not fit there get blocks on the heap.
    private var room: Slice<Workspace>
    private var blocks: [UnsafeMutableRawPointer] = []

    /// The copies last until `body` returns.
    static func lasting<Output>(_ body: (inout Copies) -> Output) -> Output {
        withWorkspace(1024) { room in
            var copies = Copies(room: room[...])
            defer { for block in copies.blocks { block.deallocate() } }
            return body(&copies)
        }
    }

    /// Null only for nil. To C, null asks for no check, and an empty value asks for one.
    mutating func of<Item: BitwiseCopyable>(_ items: (some Collection<Item>)?) -> UnsafePointer<Item>? {
        guard let items else { return nil }
        let memory = take(items.count * MemoryLayout<Item>.stride)
        // With no items this gives a null buffer, so the address comes from `memory`.
        _ = memory.initializeMemory(as: Item.self, fromContentsOf: items)
        return UnsafePointer(memory.baseAddress?.assumingMemoryBound(to: Item.self))
    }

    private mutating func take(_ size: Int) -> Workspace {
        let padded = (size / alignment + 1) * alignment
        guard padded <= room.count else {
            let block = UnsafeMutableRawPointer.allocate(byteCount: padded, alignment: alignment)
            blocks.append(block)
            return Workspace(start: block, count: padded)
        }
        defer { room = room.dropFirst(padded) }
        return Workspace(rebasing: room.prefix(padded))
    }
}

/// Byte strings end to end, as C takes a batch or a list of headers.
struct Pieces {
    private(set) var bytes: [UInt8] = []
    private(set) var lengths: [UInt32] = []

    var count: Int { lengths.count }

    init(count: Int, byteCount: Int) {
        lengths.reserveCapacity(count)
        bytes.reserveCapacity(byteCount)
    }

    /// A piece too long to count makes the lengths fall short of the bytes, which the library refuses.
    mutating func append(_ piece: some Collection<UInt8>) {
        bytes.append(contentsOf: piece)
        lengths.append(UInt32(clamping: piece.count))
    }

    init(_ pieces: some Collection<some ContiguousBytes>) {
        self.init(count: pieces.count, byteCount: pieces.reduce(0) { $0 + $1.length })
        for piece in pieces {
            piece.withUnsafeBytes { append($0) }
        }
    }
}

extension Date {
    /// Whole seconds since 1970.
    func seconds<Count: BinaryInteger>(field: String) throws(VerificationError) -> Count {
        guard let seconds = Count(exactly: timeIntervalSince1970.rounded(.down)) else {
            throw VerificationError(notChecked: .badArgument, field: field)
        }
        return seconds
    }
}
