import CKryVerify
import Foundation

/// Why a call did not return. Returning is the only way in which a verify call says VALID.
public struct VerificationError: Error, Hashable, Sendable {
    /// Whether the input is at fault.
    public let verdict: Verdict
    /// The cause.
    public let reason: Reason
    /// The name of the member or argument at fault.
    public let field: String?
    /// The position of the link at fault, from 0.
    public let link: Int?
    /// Bytes from the start of the input to the fault, or to the link or member that holds it.
    public let offset: UInt64?
    /// For a packet: the file and the value at fault.
    public private(set) var packetFault: Packet.Fault?
}

extension VerificationError {
    init(_ report: kry_report) {
        self.init(
            verdict: Verdict(report.verdict),
            reason: Reason(rawValue: report.reason),
            field: report.field.0 == 0 ? nil : String(tuple: report.field),
            link: report.has_link ? Int(report.link) : nil,
            offset: report.has_offset ? report.offset : nil)
    }

    /// For what never reaches the library.
    init(notChecked reason: Reason, field: String? = nil) {
        self.init(verdict: .notChecked, reason: reason, field: field, link: nil, offset: nil)
    }

    func with(_ fault: Packet.Fault?) -> VerificationError {
        var error = self
        error.packetFault = fault
        return error
    }
}

extension VerificationError: CustomStringConvertible, LocalizedError {
    /// The verdict, its cause and its place.
    public var description: String {
        if let packetFault { return "\(verdict): \(packetFault.printableMessage)" }
        let place = [link.map { "link \($0)" }, field, offset.map { "byte \($0)" }].compactMap { $0 }
        return "\(verdict): \(reason.sentence)" + (place.isEmpty ? "" : " (\(place.joined(separator: ", ")))")
    }

    /// The same as `description`.
    public var errorDescription: String? { description }
}

/// Every verdict but VALID.
public enum Verdict: Hashable, Sendable, CustomStringConvertible {
    /// The input was read, and a check failed.
    case invalid
    /// The input is not well formed.
    case parseError
    /// Nothing is known: a stated limit, an unusable key or a bad argument. Not a sign of forgery.
    case notChecked

    init(_ code: kry_verdict) {
        self = [.invalid, .parseError].first { $0.code == code } ?? .notChecked
    }

    private var code: kry_verdict {
        switch self {
        case .invalid: KRY_INVALID
        case .parseError: KRY_PARSE_ERROR
        case .notChecked: KRY_NOT_CHECKED
        }
    }

    /// The name, such as `PARSE_ERROR`.
    public var description: String { String(cString: kry_verdict_name(code)) }
}

/// The cause of a verdict, such as `.chainHashMismatch`. Later versions add more.
public struct Reason: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    /// The stable number.
    public let rawValue: Int32

    /// The reason with this number.
    public init(rawValue: Int32) {
        self.rawValue = rawValue
    }

    /// The stable name, such as `chain_hash_mismatch`.
    public var description: String { String(cString: kry_reason_name(rawValue)) }

    /// One sentence for a person. Its wording may change.
    public var sentence: String { String(cString: kry_reason_sentence(rawValue)) }
}
