/// Memory that the library keeps something in between calls, aligned as it requires.
typealias Words = [UInt64]

extension Words {
    var byteCount: Int { count * MemoryLayout<UInt64>.size }

    mutating func grow(toByteCount wanted: Int) {
        guard wanted > byteCount else { return }
        append(contentsOf: repeatElement(0, count: (wanted - byteCount - 1) / MemoryLayout<UInt64>.size + 1))
    }

    /// A prepared key's tables or a set's keys, of this size, as `prepare` writes them.
    init(tablesOf size: Int, _ prepare: (Workspace, ReportPointer) -> Bool) throws(VerificationError) {
        var tables = Words()
        tables.grow(toByteCount: size)
        try expectSuccess { report in tables.withUnsafeMutableBytes { prepare($0, report) } }
        self = tables
    }
}
