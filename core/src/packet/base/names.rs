//! Names that several rules share.

/// The name of the file that reports on all the others.
pub const ARTIFACT: &str = "artifact.json";
pub const CHECKLIST: &str = "reviewer_checklist.json";
pub const REPORT: &str = "finops_report.md";

pub const T1_SCHEMA: &str = "kry_t1_reconciliation_manifest/v1";

/// A provider's three names for the prompt count, then its three for the completion count.
pub const TOKEN_KEYS: [&str; 6] =
    words![prompt_tokens tokens_prompt input_tokens completion_tokens tokens_completion output_tokens];

named! {
    /// A file that the artifact can name in `command_inputs`.
    pub enum Input {
        UsageLog = "usage_log",
        Attestation = "attestation",
        MintLog = "mint_log",
        T1Manifest = "t1_manifest",
        ProviderExport = "provider_export",
        ProviderManifest = "provider_export_manifest",
        CorpusManifest = "corpus_manifest",
        OutsideReview = "outside_review",
        BuyerFeedback = "buyer_feedback",
        LegalReview = "legal_review",
    }
}

impl Input {
    pub const fn is_review(self) -> bool {
        matches!(self, Self::OutsideReview | Self::BuyerFeedback | Self::LegalReview)
    }
}

named! {
    /// How well a saving is evidenced.
    pub enum Tier {
        SelfReported = "self_reported",
        HoldoutValidated = "holdout_validated",
        ProviderMetered = "provider_metered",
    }
}

named! {
    /// Something that a seller might say of a packet.
    pub enum ClaimId {
        InternalEfficiencyArtifact = "internal_efficiency_artifact",
        ExternalVerifiedSavings = "external_verified_savings",
        ProviderReconciled = "provider_reconciled",
        RealCorpusValidated = "real_corpus_validated",
        ResearchGradeReadiness = "research_grade_readiness",
        ProductionReady = "production_ready",
        ExternalReviewComplete = "external_review_complete",
        TradeableToken = "tradeable_token",
    }
}

named! {
    /// The rules of one revision of the builder. The producer chooses them, and the older grant more.
    #[non_exhaustive]
    pub enum RuleSet {
        Kry0_1_2 = "kry 0.1.2",
        Kry0_1_16 = "kry 0.1.16",
    }
}
