//! An attestation's options and figures as C has them.

use crate::call;
use crate::unchecked::kry_unchecked;
use kryverify::Reason;
use kryverify::attestation::{self, Attestation, Figures, Options, Profile, Warning};

/// Workspace for a chain of any length as its producer writes it, if it has no promotions. With the state of a
/// stream, that makes 4 KiB.
pub const KRY_ATTESTATION_MIN_WORKSPACE: usize = 3072;
/// More workspace for each receipt id and each promotion, in a chain that has promotions or unordered ids. If its ids
/// ascend and it can be rewound, twice this for each promotion is enough.
pub const KRY_ATTESTATION_WORKSPACE_PER_ID: usize = 40;

const _: () = assert!(
    KRY_ATTESTATION_MIN_WORKSPACE == attestation::MIN_WORKSPACE
        && KRY_ATTESTATION_WORKSPACE_PER_ID == attestation::WORKSPACE_PER_ID
);

/// One of the `KRY_PROFILE_` numbers.
pub type kry_profile = i32;
/// As an option: the document's `kind` decides.
pub const KRY_PROFILE_ANY: kry_profile = 0;
/// KRY minted for tokens saved.
pub const KRY_PROFILE_SAVINGS: kry_profile = 1;
/// A log of an agent's tool calls.
pub const KRY_PROFILE_ACTION: kry_profile = 2;

/// A flag: accepts savings links below version 4, whose chain hash binds no amount.
pub const KRY_ALLOW_LEGACY: u32 = 1;
/// A flag: an `anchor` of NULL with length 0 is an empty anchor, which is invalid, and not a missing one.
/// Set it whenever the anchor comes from a buffer that may be empty.
pub const KRY_REQUIRE_ANCHOR: u32 = 2;

/// What the caller trusts and allows. All zeros are the defaults.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_attestation_options {
    /// The JSON text of an anchor that the operator published, or NULL for none.
    pub anchor: *const u8,
    /// Its length.
    pub anchor_len: usize,
    /// Multipliers that replace the published ones, or NULL. Each takes 8 bytes of the workspace.
    pub multipliers: *const f64,
    /// How many there are.
    pub multipliers_len: usize,
    /// The profile that the document must have.
    pub profile: kry_profile,
    /// `KRY_ALLOW_LEGACY` and `KRY_REQUIRE_ANCHOR`, or 0.
    pub flags: u32,
}

pub(crate) unsafe fn read_options<'a>(
    options: *const kry_attestation_options,
) -> Result<Options<'a>, Reason> {
    // SAFETY: the caller passes NULL or a readable struct.
    let Some(options) = (unsafe { call::optional(options) })? else { return Ok(Options::default()) };
    // SAFETY: each pointer in the options is NULL, or readable for the length beside it.
    let (anchor, multipliers) = unsafe {
        let anchor = call::optional_input(options.anchor, options.anchor_len)?;
        (anchor, call::optional_input(options.multipliers, options.multipliers_len)?)
    };
    let profile = match options.profile {
        _ if options.flags & !(KRY_ALLOW_LEGACY | KRY_REQUIRE_ANCHOR) != 0 => {
            return Err(Reason::BadArgument);
        }
        KRY_PROFILE_ANY => None,
        KRY_PROFILE_SAVINGS => Some(Profile::Savings),
        KRY_PROFILE_ACTION => Some(Profile::Action),
        _ => return Err(Reason::BadArgument),
    };
    let anchor = anchor.or((options.flags & KRY_REQUIRE_ANCHOR != 0).then_some(b""));
    Ok(Options { anchor, profile, allow_legacy: options.flags & KRY_ALLOW_LEGACY != 0, multipliers })
}

/// KRY by evidence tier, after promotions. A tier is the operator's own label: its evidence is not checked.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "the fields are named as the tiers are")]
pub struct kry_tiers {
    pub self_reported: f64,
    pub holdout_validated: f64,
    pub provider_metered: f64,
    pub tee_attested: f64,
    pub tlsn_attested: f64,
    /// All other tiers together. They do not count as outside evidence.
    pub other: f64,
}

/// Links by event type.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "the fields are named as the event types are")]
pub struct kry_events {
    pub cache_hit: u32,
    pub l3_semantic_match: u32,
    pub short_circuit: u32,
    pub compression: u32,
    pub feed_bag_deposit: u32,
    pub cache_creation: u32,
    pub continuity_capsule: u32,
    pub tier_promotion: u32,
    /// All other event types together.
    pub other: u32,
}

/// Something that the specification allows and a reader should know.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct kry_warning {
    /// How many links it applies to. May be 0.
    pub count: u32,
    /// The position of the first, from 0.
    pub first_link: u32,
}

/// The figures of the links that an anchor covers, as an attestation of just those would give them. Anyone can append
/// links to a chain, so rely on these. They are named as in `kry_attestation`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "`kry_attestation` describes the fields")]
pub struct kry_at_anchor {
    pub veracity_floor: f64,
    pub total_kry: f64,
    pub anchored_kry: f64,
    /// The anchor's own count, up to `UINT64_MAX`. In a savings anchor it is a `seq`, and can differ from `links`.
    pub count: u64,
    pub anchored_actions: u32,
    /// 0 if there is no anchor, or it checked nothing.
    pub links: u32,
}

/// What a valid attestation shows. Every figure is derived from the links. Those of the other profile are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct kry_attestation {
    /// The share of the KRY or of the actions that claims outside evidence, from 0 to 1.
    pub veracity_floor: f64,
    /// Savings: all KRY minted.
    pub total_kry: f64,
    /// Savings: the same in US dollars.
    pub usd_equivalent: f64,
    /// Savings: KRY in the four tiers that claim outside evidence. This has nothing to do with an anchor.
    pub anchored_kry: f64,
    /// Savings: KRY by tier.
    pub tiers: kry_tiers,
    /// Savings: links by event type.
    pub events: kry_events,
    /// Savings: promotions that moved value to another tier.
    pub promotions: u32,
    /// Savings: links below version 4, whose amounts the chain does not bind.
    pub legacy_links: u32,
    /// Actions: those that claim a witnessed tier and commit to a witness, which is not itself checked.
    pub anchored_actions: u32,
    /// Actions: links that claim a witnessed tier with no witness. They count as self-reported.
    pub unwitnessed: kry_warning,
    /// Actions: links whose time is before that of the link before them.
    pub time_went_back: kry_warning,
    /// `KRY_PROFILE_SAVINGS` or `KRY_PROFILE_ACTION`.
    pub profile: kry_profile,
    /// The number of links.
    pub links: u32,
    /// The same as `at_anchor.links`.
    pub anchored_links: u32,
    /// Whether an anchor was given. One of count 0 checks nothing, so test `KRY_UNCHECKED_ANCHOR` instead.
    pub anchor_checked: bool,
    /// Some object repeats a key. The last one counted here, but another reader may show the first.
    pub repeated_key: bool,
    /// Zero.
    pub reserved: [u8; 2],
    /// The chain hash of the last link, or zeros if there is none.
    pub head: [u8; 32],
    /// The figures above are of the whole chain, and these of the links that the anchor covers.
    pub at_anchor: kry_at_anchor,
    /// What this verdict leaves open.
    pub unchecked: kry_unchecked,
    /// Zero.
    pub reserved_2: u32,
}

impl From<Attestation> for kry_attestation {
    fn from(verified: Attestation) -> Self {
        let mut figures = Self::default();
        figures.fill_in(&verified);
        figures
    }
}

impl kry_attestation {
    /// Fills in figures that are all zeros.
    #[inline(never)]
    pub(super) fn fill_in(&mut self, verified: &Attestation) {
        let warning = |warning: Option<Warning>| {
            warning.map_or_else(
                kry_warning::default,
                |warning| same_fields!(warning => kry_warning { count first_link }),
            )
        };
        match &verified.figures {
            // The guards keep the other profile out of a build of one.
            Figures::Savings(savings) if cfg!(feature = "savings") => {
                (self.profile, self.veracity_floor) = (KRY_PROFILE_SAVINGS, savings.veracity_floor);
                (self.total_kry, self.usd_equivalent) = (savings.total_kry, savings.usd_equivalent);
                (self.promotions, self.legacy_links) = (savings.promotions, savings.legacy_links);
                self.anchored_kry = savings.anchored_kry;
                self.tiers = same_fields!(savings.tiers => kry_tiers {
                    self_reported holdout_validated provider_metered tee_attested tlsn_attested other
                });
                self.events = same_fields!(savings.events => kry_events {
                    cache_hit l3_semantic_match short_circuit compression feed_bag_deposit cache_creation
                    continuity_capsule tier_promotion other
                });
            }
            Figures::Action(actions) if cfg!(feature = "actions") => {
                (self.profile, self.veracity_floor) = (KRY_PROFILE_ACTION, actions.veracity_floor);
                self.anchored_actions = actions.anchored_actions;
                self.unwitnessed = warning(actions.unwitnessed);
                self.time_went_back = warning(actions.time_went_back);
            }
            _ => {}
        }
        if let Some(covered) = &verified.at_anchor {
            (self.anchor_checked, self.anchored_links) = (true, covered.links);
            self.at_anchor = same_fields!(covered => kry_at_anchor {
                veracity_floor total_kry anchored_kry count anchored_actions links
            });
        }
        (self.links, self.head) = (verified.links, verified.head);
        (self.repeated_key, self.unchecked) = (verified.repeated_key, verified.unchecked.flags());
    }
}
