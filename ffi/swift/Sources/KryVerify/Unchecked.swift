import CKryVerify

/// What a valid record leaves open, which an argument or a newer record could have closed.
public struct Unchecked: OptionSet, Hashable, Sendable {
    public let rawValue: UInt32

    public init(rawValue: UInt32) {
        self.rawValue = rawValue
    }

    /// The stable name of each member, such as "links_after_anchor".
    public var names: [String] {
        flags.map { String(cString: kry_unchecked_name($0)) }
    }

    /// A sentence for a person for each member. Their wording may change.
    public var sentences: [String] {
        flags.map { String(cString: kry_unchecked_sentence($0)) }
    }

    private var flags: [UInt32] {
        (0..<UInt32.bitWidth).map { rawValue & (1 << $0) }.filter { $0 != 0 }
    }
}
