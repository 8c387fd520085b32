//! Which revision's rules a packet is held to, and how the revisions differ. This is the one place where that is
//! decided. No rule asks for a revision by name: it reads its own field of the [`Rules`] in its `Context`.

use super::stated::Stated;
use crate::Reason;
use crate::packet::base::{Checked, Fault, RuleSet, Tier};

/// All that differs between the rule sets.
pub struct Rules {
    pub set: RuleSet,
    /// The digest of the revision's `tool_manifest`, and its files, so that a changed entry can be named.
    toolchain: Option<(&'static str, &'static [ToolFile])>,
    /// A usage record with a member of the wrong type is dropped, and only an integer counts tokens.
    pub strict_records: bool,
    /// A model has a price only under its exact name. Otherwise any name has one, found from a part of it.
    pub exact_prices: bool,
    /// Every saving is `self_reported`, and the artifact and the report say that nothing authenticates the log.
    pub self_reported_log: bool,
    /// Tokens that a provider's prompt cache held are priced in the log, and billed in the export.
    pub prompt_cache: bool,
    /// The privacy scan knows the members in which providers give cache counts and service tiers.
    pub usage_details: bool,
    /// Receipts meet rows by request id, and a match on token counts alone does not reach research grade.
    pub request_ids: bool,
    /// An aggregate is held to its tolerance in integers, and not in doubles.
    pub exact_aggregate: bool,
}

const KRY_0_1_2: Rules = Rules {
    set: RuleSet::Kry0_1_2,
    toolchain: Some((KRY_0_1_2_DIGEST, &KRY_0_1_2_FILES)),
    strict_records: false,
    exact_prices: false,
    self_reported_log: false,
    prompt_cache: false,
    usage_details: false,
    request_ids: false,
    exact_aggregate: false,
};

const KRY_0_1_16: Rules = Rules {
    set: RuleSet::Kry0_1_16,
    // No package ships this revision's packet scripts, so their digests are not known.
    toolchain: None,
    strict_records: true,
    exact_prices: true,
    self_reported_log: true,
    prompt_cache: true,
    usage_details: true,
    request_ids: true,
    exact_aggregate: true,
};

/// The members that some rule set knows, in the artifact and in its `savings_report`.
const ROOT_MEMBERS: &[&str] = &words![schema artifact_hash command_inputs tool_manifest review_basis inputs
    savings_report research_assessment attestation_verification production_readiness_if_claimed
    t1_manifest_attestation_binding provider_export_manifest corpus_manifest validation_plan review_evidence
    gates external_blockers ship_scope claim_register claim_evidence_manifest claim_allowed assurance_scopes];
const SAVINGS_MEMBERS: &[&str] = &words![records strict_baseline by_kind saved_kry saved_usd spend_kry spend_usd
    efficiency_ratio veracity holdout by_class unpriced_spend_calls source_assurance prompt_cache];

/// The path, size and SHA-256 of one of the builder's source files.
type ToolFile = (&'static str, u64, &'static str);

impl Rules {
    /// A known toolchain has its own rules. Under any other, the artifact's shape decides.
    pub fn of(artifact: Stated) -> Result<&'static Self, Fault> {
        let mut all = RuleSet::ALL.into_iter().map(RuleSet::rules);
        if let Some(rules) = all.find(|rules| rules.own_files(artifact).is_some()) {
            return Ok(rules);
        }
        let [savings, scopes] = artifact.value.pick(["savings_report", "assurance_scopes"]);
        let savings = savings.map(|savings| artifact.with(savings));
        has_only(artifact, ROOT_MEMBERS)?;
        savings.into_iter().try_for_each(|savings| has_only(savings, SAVINGS_MEMBERS))?;
        let [assurance, prompt_cache] =
            savings.map_or([None; 2], |savings| savings.value.pick(["source_assurance", "prompt_cache"]));
        if let (Some(prompt_cache), None) = (prompt_cache, assurance) {
            let hint = "It has prompt_cache without source_assurance, as from kry 0.1.5 to 0.1.10";
            return Err(artifact.with(prompt_cache).place(Fault::new(Reason::UnknownPacketRules, hint)));
        }
        if scopes.or(assurance).is_none() {
            return Ok(&KRY_0_1_2);
        }
        match artifact.at(&["research_assessment", "reconcile"]) {
            Ok(reconcile)
                if matches!(reconcile.value.pick(["matched", "token_consistency"]), [Some(_), None]) =>
            {
                let hint = "It matches receipts without token_consistency, as from kry 0.1.11 and 0.1.12";
                Err(reconcile.place(Fault::new(Reason::UnknownPacketRules, hint)))
            }
            _ => Ok(&KRY_0_1_16),
        }
    }

    /// The files of this very revision, if the artifact claims to come from it. That shows nothing about what code
    /// really ran.
    pub fn own_files(&self, artifact: Stated) -> Option<&'static [ToolFile]> {
        let (digest, files) = self.toolchain?;
        artifact.value.get("tool_manifest")?.get("sha256")?.is_str(digest).then_some(files)
    }

    /// The tier that a saving gets, given the one that the usage log would earn it.
    pub const fn tier(&self, earned: Tier) -> Tier {
        if self.self_reported_log { Tier::SelfReported } else { earned }
    }
}

impl RuleSet {
    pub(crate) const fn rules(self) -> &'static Rules {
        match self {
            Self::Kry0_1_2 => &KRY_0_1_2,
            Self::Kry0_1_16 => &KRY_0_1_16,
        }
    }

    /// Whether the usage log alone can earn a saving a tier above `self_reported`.
    pub const fn grants_tiers(self) -> bool {
        !self.rules().self_reported_log
    }
}

/// A member that no rule set knows is the mark of another builder, whose other rules may differ too.
fn has_only(object: Stated, known: &[&str]) -> Checked {
    let unknown = object.members().find(|(key, _)| !known.iter().any(|name| key == name));
    let fault = || Fault::new(Reason::UnknownPacketRules, "Neither has this member");
    unknown.map_or(Ok(()), |(_, member)| Err(member.place(fault())))
}

const KRY_0_1_2_DIGEST: &str = "6b6e5c5b79a05a815955b066ac6f658fd524c86eb1e447de078f231f3e19eae9";
#[rustfmt::skip]
const KRY_0_1_2_FILES: [ToolFile; 14] = [
    ("scripts/kry_verified_artifact.py", 143529, "8854dae3f4200f2a9585ff6330bad4e000d6754b9682cfe62e0f6f2538e680e1"),
    ("scripts/kry_artifact_io.py", 2145, "0b51039cf0d408c018566a567d4459e624d22eb546009d2941785de41c0aed59"),
    ("scripts/kry_artifact_privacy.py", 8247, "cdc54593c2648f3c939257ca39e11b669b0f4182c86639a2c0668906741f5df1"),
    ("scripts/kry_doctor.py", 27042, "b9cb871b5c61855152541c944935c3155bc9df2a1b52ab96e3cca49faeef007d"),
    ("scripts/kry_finops_report.py", 22797, "939a8ef48db13871f1d89321d04846051dece090b6fc4ec1ad16b214b164c9c7"),
    ("scripts/kry_savings_report.py", 18522, "734f30efa997a5f43c2c9c7b8037c904d4f546196e4212932213f14704b984d3"),
    ("scripts/kry_verify.py", 43968, "2f6557d3929c2179e2ce49e6623807e5cfbc74903c9e037c34dc1ce21aabec2e"),
    ("scripts/kry_research_grade.py", 9499, "2022cc374b561c1689d02f454bcb09982d10040615d5a593f6828ffe4f0f971f"),
    ("scripts/kry_reconcile.py", 19426, "86b78a5179f2b13ea1894fb43b2dc8acaa9e90eb2dadf6bacd17edf11b75f6b7"),
    ("src/kry/kry_mint.py", 83024, "223cf01ca19c846e0a72a4b210e877dac9d4b674a3f8b49ccd5bf80f5530d6ac"),
    ("src/kry/kry_attest.py", 35418, "d69918b6be70369867ebe7c8b9b4bb39e3851bbfaebda543a94d149345864aff"),
    ("src/kry/kry_baseline.py", 14663, "6c8e8a3f2eb7cb9de064dfb256a51fe2ee12df94a7df53e57a01b9faad819841"),
    ("src/kry/kry_capabilities.py", 11850, "3d1f53137fb3335d09a7781e5cf6b7637174c6c8532fa911c0712afc727ce02b"),
    ("src/kry/kry_token.py", 42196, "78ea7136e2e634191a37c282a993c4d1289705c3e9c90db05e847f0224b18c7a"),
];
