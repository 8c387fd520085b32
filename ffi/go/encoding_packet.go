package kryverify

// MarshalJSON returns the report that the command prints.
func (p Packet) MarshalJSON() ([]byte, error) { return packetReport(p.report) }

// String returns the JSON.
func (p Packet) String() string { return jsonText(p) }

// MarshalJSON returns the refusal that the command prints, which has these figures.
func (f PacketFigures) MarshalJSON() ([]byte, error) { return packetReport(f.report) }

// String returns the JSON.
func (f PacketFigures) String() string { return jsonText(f) }

// MarshalJSON returns the refusal that the command prints, which has this place.
func (f PacketFault) MarshalJSON() ([]byte, error) { return packetReport(f.report) }

// String returns the JSON.
func (f PacketFault) String() string { return jsonText(f) }

// MarshalText returns the name, such as "internal_or_demo_only".
func (s ShipScope) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// MarshalText returns the name, such as "allowed".
func (s ClaimStatus) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// packetReport passes on what the library wrote, which is empty in a value that no verify call returned.
func packetReport(written string) ([]byte, error) {
	if written == "" {
		return notChecked(ReasonNotVerified, nil).MarshalJSON()
	}
	return appendASCII(nil, written), nil
}
