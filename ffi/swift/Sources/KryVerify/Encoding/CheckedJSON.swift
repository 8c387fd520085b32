import Foundation

/// JSON that the library has checked or written, for any encoder: claims, a webhook's body or a packet's report.
///
/// Foundation's parsers refuse some of what an issuer may sign, such as half of a surrogate pair or a number beyond a
/// double. Here those become U+FFFD and null. This checks no syntax, and recurses only to the library's 64 levels.
struct CheckedJSON: Encodable {
    let text: Data

    func encode(to encoder: any Encoder) throws {
        var rest = Array(text)[...].drop { $0 != UInt8(ascii: "{") }
        try rest.popValue()?.encode(to: encoder)
    }
}

private struct Elements: Encodable {
    var all: [(any Encodable)?] = []

    func encode(to encoder: any Encoder) throws {
        var array = encoder.unkeyedContainer()
        for element in all {
            if let element { try array.encode(element) } else { try array.encodeNil() }
        }
    }
}

extension ArraySlice<UInt8> {
    fileprivate mutating func popValue() -> (any Encodable)? {
        if pop("{") {
            var object: Members = [:]
            while pop("\"") { object.all.append((popString(), popValue())) }
            pop("}")
            return object
        }
        if pop("[") {
            var array = Elements()
            while !pop("]") && !isEmpty { array.all.append(popValue()) }
            return array
        }
        if pop("\"") { return popString() }
        let word = popText { $0 > UInt8(ascii: " ") && !",]}".utf8.contains($0) }
        if let flag = Bool(word) { return flag }
        if let count = UInt64(word) { return count }
        if let negative = Int64(word) { return negative }
        return Double(word).flatMap { $0.isFinite ? $0 : nil }
    }

    /// Passes over white space and separators, and takes `mark` if it comes next.
    @discardableResult
    private mutating func pop(_ mark: Unicode.Scalar) -> Bool {
        self = drop { $0 <= UInt8(ascii: " ") || ",:".utf8.contains($0) }
        guard first == UInt8(ascii: mark) else { return false }
        self = dropFirst()
        return true
    }

    private mutating func popText(while belongs: (UInt8) -> Bool) -> String {
        let bytes = prefix(while: belongs)
        self = self[bytes.endIndex...]
        return String(decoding: bytes, as: UTF8.self)
    }

    /// The rest of a string whose opening quote is gone. It gathers UTF-16, since that is what `\u` counts in.
    private mutating func popString() -> String {
        var units: [UInt16] = []
        while true {
            units += popText { $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }.utf16
            guard popFirst() == UInt8(ascii: "\\"), let letter = popFirst() else {
                return String(decoding: units, as: UTF16.self)
            }
            units.append(popEscape(letter))
        }
    }

    private mutating func popEscape(_ letter: UInt8) -> UInt16 {
        switch Unicode.Scalar(letter) {
        case "b": return 0x08
        case "t": return 0x09
        case "n": return 0x0A
        case "f": return 0x0C
        case "r": return 0x0D
        case "u":
            defer { self = dropFirst(4) }
            return UInt16(String(decoding: prefix(4), as: UTF8.self), radix: 16) ?? 0xFFFD
        default: return UInt16(letter)
        }
    }
}
