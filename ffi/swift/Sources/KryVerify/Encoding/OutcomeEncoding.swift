// Errors, batch results, and the parts that all reports share.

extension VerificationError: Encodable {
    /// Encodes the refusal as the command prints it.
    public func encode(to encoder: any Encoder) throws {
        if let json = packetFault?.json { return try CheckedJSON(text: json).encode(to: encoder) }
        try members.encode(to: encoder)
    }

    var members: Members {
        // A fault with no JSON is a packet that could not be read, and its message has the system's cause.
        let members: Members = [
            "verdict": verdict, "reason": reason, "message": reason.sentence, "link": link, "field": field,
            "offset": offset, "entry": packetFault?.file, "detail": packetFault?.message,
        ]
        return members.withoutNil
    }
}

extension Result where Success: Encodable, Failure == VerificationError {
    /// The result or the error, to encode. `Result` itself is the standard library's, and is not `Encodable`.
    public var report: some Encodable { Outcome(result: self) }
}

private struct Outcome<Success: Encodable>: Encodable {
    let result: Result<Success, VerificationError>

    func encode(to encoder: any Encoder) throws {
        switch result {
        case .success(let verified): try verified.encode(to: encoder)
        case .failure(let error): try error.encode(to: encoder)
        }
    }
}

extension Verdict: Encodable {
    /// Encodes the name, such as `PARSE_ERROR`.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension Reason: Encodable {
    /// Encodes the name, such as `chain_hash_mismatch`.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension Unchecked: Encodable {
    /// Encodes an array of the names.
    public func encode(to encoder: any Encoder) throws { try names.encode(to: encoder) }
}

extension Bytes32: Encodable {
    /// Encodes the 64 hex digits.
    public func encode(to encoder: any Encoder) throws { try hex.encode(to: encoder) }
}
