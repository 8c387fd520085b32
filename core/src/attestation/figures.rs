//! What a valid attestation shows. Every figure is derived from the links; none is copied from the envelope.
//!
//! KRY calls value *anchored* when its tier claims outside evidence. That is the operator's own label, and has nothing
//! to do with a published anchor, which *covers* links.

use crate::Unchecked;

/// An attestation that passed every check.
///
/// Only the verifier can build or change one. Read its [`Findings`] as its own fields: `attestation.links`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attestation(pub(super) Findings);

impl core::ops::Deref for Attestation {
    type Target = Findings;

    fn deref(&self) -> &Findings {
        &self.0
    }
}

impl Attestation {
    /// The same, once a record beside it has closed a caveat or brought its own.
    #[cfg_attr(any(not(feature = "default"), target_os = "none"), allow(dead_code))]
    pub(crate) const fn with_unchecked(self, unchecked: Unchecked) -> Self {
        Self(Findings { unchecked, ..self.0 })
    }
}

/// All that a valid attestation shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The number of links.
    pub links: u32,
    /// The chain hash of the last link, or zeros if there is none.
    pub head: [u8; 32],
    /// The figures of the links that the anchor covers. `None` if no anchor was given.
    pub at_anchor: Option<AtAnchor>,
    /// The same as the `links` of [`Self::at_anchor`].
    pub anchored_links: Option<u32>,
    /// What this VALID leaves open.
    pub unchecked: Unchecked,
    /// Some object repeats a key. The last one counted here, but another reader may show the first.
    pub repeated_key: bool,
    /// The figures of the whole chain, whether or not an anchor covers it.
    pub figures: Figures,
}

impl Findings {
    /// What the rules start from.
    pub(super) const fn blank() -> Self {
        Self {
            links: 0,
            head: [0; 32],
            at_anchor: None,
            anchored_links: None,
            unchecked: Unchecked::NOTHING,
            repeated_key: false,
            figures: Figures::Action(Actions {
                anchored_actions: 0,
                veracity_floor: 0.0,
                unwitnessed: None,
                time_went_back: None,
            }),
        }
    }
}

/// The figures of the links that an anchor covers, as an attestation of just those links would give them.
///
/// Anyone can append links to a chain, so these are the only figures that the anchor's publisher is held to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtAnchor {
    /// How many links, from the first, the anchor covers. With 0, the anchor checked nothing.
    pub links: u32,
    /// The anchor's own count, or `u64::MAX` if it is larger. A savings anchor names a link by its `seq`, which no hash
    /// binds, so this can differ from `links`.
    pub count: u64,
    /// As [`Savings::total_kry`], and 0 for actions.
    pub total_kry: f64,
    /// As [`Savings::anchored_kry`], and 0 for actions.
    pub anchored_kry: f64,
    /// As [`Actions::anchored_actions`], and 0 for savings.
    pub anchored_actions: u32,
    /// The share of the KRY or of the actions that claims outside evidence, from 0 to 1.
    pub veracity_floor: f64,
}

impl AtAnchor {
    pub(super) const NO_LINKS: Self = Self {
        links: 0,
        count: 0,
        total_kry: 0.0,
        anchored_kry: 0.0,
        anchored_actions: 0,
        veracity_floor: 0.0,
    };
}

/// The figures of one profile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figures {
    /// A savings attestation.
    Savings(Savings),
    /// An action attestation.
    Action(Actions),
}

/// The figures of a savings attestation, rounded as the specification says.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Savings {
    /// All KRY minted.
    pub total_kry: f64,
    /// The same in US dollars.
    pub usd_equivalent: f64,
    /// KRY in the four tiers that claim outside evidence.
    pub anchored_kry: f64,
    /// Their share of the total, from 0 to 1.
    pub veracity_floor: f64,
    /// KRY by tier, after promotions. A tier is the operator's own label: its evidence is not checked.
    pub tiers: Tiers,
    /// Links by event type.
    pub events: Events,
    /// Promotions that moved value to another tier.
    pub promotions: u32,
    /// Links below version 4, whose amounts the chain does not bind.
    pub legacy_links: u32,
}

/// Declares a struct with a field for each name that KRY defines, and `other` for the rest.
macro_rules! by_name {
    ($(#[$doc:meta])* $name:ident in $path:literal: $figure:ty { $($field:ident)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $(#[doc = concat!("`", stringify!($field), "`.")] pub $field: $figure,)*
            /// All other names together.
            pub other: $figure,
        }

        impl $name {
            /// The object in which an attestation declares these figures.
            pub(super) const PATH: &str = $path;

            /// Where it declares the figure of each name.
            pub(super) const PATHS: &[&str] = &[$(concat!($path, ".", stringify!($field))),*];

            /// Each field with its name.
            pub fn named(&self) -> impl Iterator<Item = (&'static str, $figure)> + use<> {
                [$((stringify!($field), self.$field),)* ("other", self.other)].into_iter()
            }

            /// The field of the name whose path has this index, or `other`.
            pub(super) fn field_mut(&mut self, index: Option<usize>) -> &mut $figure {
                let field = index.and_then(|index| [$(&mut self.$field),*].into_iter().nth(index));
                field.unwrap_or(&mut self.other)
            }
        }
    };
}

by_name! {
    /// KRY by evidence tier.
    Tiers in "veracity.by_tier": f64 { self_reported holdout_validated provider_metered tee_attested tlsn_attested }
}

by_name! {
    /// Links by event type.
    Events in "event_type_counts": u32 {
        cache_hit l3_semantic_match short_circuit compression feed_bag_deposit cache_creation
        continuity_capsule tier_promotion
    }
}

/// The figures of an action attestation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actions {
    /// Actions that claim a witnessed tier and commit to a witness. The witness itself is not checked.
    pub anchored_actions: u32,
    /// Their share of all actions, from 0 to 1.
    pub veracity_floor: f64,
    /// Links that claim a witnessed tier with no witness. They count as self-reported.
    pub unwitnessed: Option<Warning>,
    /// Links whose time is before that of the link before them.
    pub time_went_back: Option<Warning>,
}

/// Something that the specification allows and a reader should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Warning {
    /// How many links it applies to.
    pub count: u32,
    /// The position of the first, from 0.
    pub first_link: u32,
}

impl Warning {
    pub(super) fn raise(warning: &mut Option<Self>, link: u32) {
        warning.get_or_insert(Self { count: 0, first_link: link }).count += 1;
    }
}
