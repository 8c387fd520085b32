package kryverify

// MarshalJSON returns the report that the command prints.
func (a Attestation) MarshalJSON() ([]byte, error) { return report(a.verified, a.members()) }

// String returns the JSON.
func (a Attestation) String() string { return jsonText(a) }

func (a Attestation) members() object {
	var figures object
	covered := object{{"links", a.AtAnchor.Links}}
	if s := a.Savings; s != nil {
		figures = object{
			{"profile", "savings"}, {"receipts", a.Links},
			{"total_kry", s.TotalKRY}, {"usd_equivalent", s.USDEquivalent}, {"anchored_kry", s.AnchoredKRY},
			{"veracity_floor", a.VeracityFloor}, {"tiers", s.Tiers.members()}, {"events", s.Events.members()},
			{"promotions", s.Promotions}, {"legacy_links", s.LegacyLinks},
		}
		covered = append(covered, object{{"total_kry", a.AtAnchor.TotalKRY}, {"anchored_kry", a.AtAnchor.AnchoredKRY}}...)
	} else if actions := a.Actions; actions != nil {
		figures = object{
			{"profile", "action"}, {"actions", a.Links},
			{"anchored_actions", actions.Anchored}, {"veracity_floor", a.VeracityFloor},
			{"unwitnessed", actions.Unwitnessed.orNull()}, {"time_went_back", actions.TimeWentBack.orNull()},
		}
		covered = append(covered, member{"anchored_actions", a.AtAnchor.AnchoredActions})
	}
	covered = append(covered, member{"veracity_floor", a.AtAnchor.VeracityFloor})
	return append(figures, object{
		{"head", hexBytes(a.Head[:])},
		{"anchored_links", nullUnless(a.AnchorChecked, a.AnchoredLinks)},
		{"anchor_count", nullUnless(a.AnchorChecked, a.AtAnchor.Count)},
		{"at_anchor", nullUnless(a.AnchorChecked, covered)},
		{"repeated_key", a.RepeatedKey},
		{"unchecked", a.Unchecked},
	}...)
}

func (t Tiers) members() object {
	return object{
		{"self_reported", t.SelfReported}, {"holdout_validated", t.HoldoutValidated},
		{"provider_metered", t.ProviderMetered}, {"tee_attested", t.TEEAttested}, {"tlsn_attested", t.TLSNAttested},
		{"other", t.Other},
	}
}

func (e Events) members() object {
	return object{
		{"cache_hit", e.CacheHit}, {"l3_semantic_match", e.L3SemanticMatch}, {"short_circuit", e.ShortCircuit},
		{"compression", e.Compression}, {"feed_bag_deposit", e.FeedBagDeposit}, {"cache_creation", e.CacheCreation},
		{"continuity_capsule", e.ContinuityCapsule}, {"tier_promotion", e.TierPromotion}, {"other", e.Other},
	}
}

func (w Warning) orNull() any {
	return nullUnless(w.Count > 0, object{{"count", w.Count}, {"first_link", w.FirstLink}})
}

func nullUnless(applies bool, value any) any {
	if !applies {
		return nil
	}
	return value
}

// MarshalJSON returns the report that the command prints.
func (s SignedAttestation) MarshalJSON() ([]byte, error) {
	// A caller can put a valid attestation beside a signature that nothing checked.
	verified := s.verified && !s.Unchecked.Has(UncheckedSigner)
	return report(verified, append(s.members(), member{"signature", s.Signature}))
}

// String returns the JSON.
func (s SignedAttestation) String() string { return jsonText(s) }

// MarshalJSON returns the "signature" of the command's report.
func (a Authorship) MarshalJSON() ([]byte, error) {
	return object{
		{"scheme", a.Scheme}, {"alg", a.Algorithm}, {"message_sha256", hexBytes(a.MessageSHA256[:])},
		{"threshold", a.Threshold}, {"council_size", a.CouncilSize}, {"signers", a.Signers},
	}.MarshalJSON()
}

// String returns the JSON.
func (a Authorship) String() string { return jsonText(a) }

// MarshalJSON returns one of the "signers" of the command's report.
func (s Signer) MarshalJSON() ([]byte, error) {
	return object{{"fingerprint", hexBytes(s.Fingerprint[:])}, {"name", s.Name}}.MarshalJSON()
}

// String returns the JSON.
func (s Signer) String() string { return jsonText(s) }

// MarshalJSON returns a verdict, and the members of "registry" in the command's report.
func (r Registry) MarshalJSON() ([]byte, error) {
	return report(r.verified, object{
		{"entries", r.Entries}, {"parties", r.Parties}, {"grants", r.Grants}, {"head", hexBytes(r.Head[:])},
		{"anchored_parties", r.AnchoredParties}, {"settled", r.Settled}, {"unchecked", r.Unchecked},
	})
}

// String returns the JSON.
func (r Registry) String() string { return jsonText(r) }

// MarshalJSON returns a verdict, and the members of "offer" in the command's report.
func (o Offer) MarshalJSON() ([]byte, error) {
	return report(o.verified, object{{"kry", o.KRY}, {"settled", o.Settled}, {"available", o.Available}})
}

// String returns the JSON.
func (o Offer) String() string { return jsonText(o) }
