/// The members of a JSON object. A value of nil is written as null.
struct Members: Encodable, ExpressibleByDictionaryLiteral {
    private struct Name: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    /// How every valid result starts.
    static var valid: Members { ["verdict": "VALID", "reason": "verified"] }

    var all: [(name: String, value: (any Encodable)?)]

    init(dictionaryLiteral members: (String, (any Encodable)?)...) {
        all = members.map { ($0, $1) }
    }

    /// Without the members that are nil, for those that the command leaves out.
    var withoutNil: Members {
        var present = self
        present.all.removeAll { $0.value == nil }
        return present
    }

    func adding(_ more: Members) -> Members {
        var both = self
        both.all += more.all
        return both
    }

    func encode(to encoder: any Encoder) throws {
        var object = encoder.container(keyedBy: Name.self)
        for (name, value) in all {
            if let value {
                try object.encode(value, forKey: Name(stringValue: name))
            } else {
                try object.encodeNil(forKey: Name(stringValue: name))
            }
        }
    }
}

extension Sequence<UInt8> {
    /// Two digits in lower case for each byte.
    var hex: String { map { String($0 >> 4, radix: 16) + String($0 & 15, radix: 16) }.joined() }
}
