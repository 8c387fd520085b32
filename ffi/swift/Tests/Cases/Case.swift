import Foundation

/// One case of a file in the format of vectors/README.md.
public struct Case: Sendable {
    public private(set) var fields: [(name: String, value: Data)] = []

    public static func all(in url: URL) throws -> [Case] {
        var rest = try Data(contentsOf: url, options: .mappedIfSafe)[...]
        var cases: [Case] = []
        while !rest.isEmpty {
            var next = Case()
            while rest.first != UInt8(ascii: "\n") {
                let name = rest.popWord()
                guard let length = Int(rest.popWord()), length < rest.count else {
                    throw CocoaError(.fileReadCorruptFile)
                }
                next.fields.append((name, rest.prefix(length)))
                rest = rest.dropFirst(length + 1)
            }
            cases.append(next)
            rest = rest.dropFirst()
        }
        return cases
    }

    public var name: String { text("case") ?? "" }

    public func all(_ name: String) -> [Data] { fields.filter { $0.name == name }.map(\.value) }

    public func bytes(_ name: String) -> Data? { fields.first { $0.name == name }?.value }

    public func text(_ name: String) -> String? { bytes(name)?.text }

    public func number<Number: FixedWidthInteger>(_ name: String) -> Number? { text(name).flatMap { Number($0) } }

    /// A field that the case must have.
    public subscript(name: String) -> Data {
        guard let value = bytes(name) else { fatalError("\(self.name) has no \(name)") }
        return value
    }
}

extension Data {
    public var text: String { String(decoding: self, as: UTF8.self) }

    /// The double that these 16 hex digits stand for.
    public var double: Double? { UInt64(text, radix: 16).map(Double.init(bitPattern:)) }

    fileprivate mutating func popWord() -> String {
        let word = prefix { $0 != UInt8(ascii: " ") }
        self = dropFirst(word.count + 1)
        return word.text
    }
}
