//! Which revision's rules a packet is held to. This is the one place where that is decided: every rule gets the
//! choice in its `Context`.

use super::stated::Stated;

named! {
    /// The rules of one revision of the builder.
    #[non_exhaustive]
    pub enum RuleSet {
        Kry0_1_2 = "kry 0.1.2",
    }
}

/// The path, size and SHA-256 of one of the builder's source files.
type ToolFile = (&'static str, u64, &'static str);

impl RuleSet {
    /// The rules that an artifact is held to. There is one set, which serves for any toolchain.
    pub(crate) const fn of(_artifact: Stated) -> Self {
        Self::Kry0_1_2
    }

    /// The digest of this revision's `tool_manifest`, and its files, so that a changed entry can be named.
    pub(crate) const fn toolchain(self) -> (&'static str, &'static [ToolFile]) {
        match self {
            Self::Kry0_1_2 => (KRY_0_1_2_DIGEST, &KRY_0_1_2_FILES),
        }
    }

    /// Whether an artifact claims to come from this very revision. That shows nothing about what code really ran.
    pub(crate) fn is_own_toolchain(self, artifact: Stated) -> bool {
        artifact.at(&["tool_manifest", "sha256"]).is_ok_and(|digest| digest.value.is_str(self.toolchain().0))
    }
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
