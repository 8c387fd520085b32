extension Packet: Encodable {
    /// Encodes the report that the command prints.
    public func encode(to encoder: any Encoder) throws { try CheckedJSON(text: json).encode(to: encoder) }
}

extension Packet.ShipScope: Encodable {
    /// Encodes the name, such as `internal_or_demo_only`.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension Packet.ClaimStatus: Encodable {
    /// Encodes the name, such as `allowed`.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
