//! What a valid attestation shows. Every figure is derived from the links; none is copied from the envelope.

/// An attestation that passed every check.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attestation {
    /// The number of links.
    pub links: u32,
    /// The chain hash of the last link, or zeros if there is none.
    pub head: [u8; 32],
    /// How many links, from the first, the anchor vouches for. `None` if no anchor was checked.
    pub anchored_links: Option<u32>,
    /// Some object repeats a key. The last one counted here, but another reader may show the first.
    pub repeated_key: bool,
    /// The figures of the attestation's profile.
    pub figures: Figures,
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
    /// The anchored share of the total, from 0 to 1.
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
    ($(#[$doc:meta])* $name:ident: $figure:ty { $($field:ident)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $(#[doc = concat!("`", stringify!($field), "`.")] pub $field: $figure,)*
            /// All other names together.
            pub other: $figure,
        }

        impl $name {
            /// Each field with its name.
            pub fn named(&self) -> impl Iterator<Item = (&'static str, $figure)> + use<> {
                [$((stringify!($field), self.$field),)* ("other", self.other)].into_iter()
            }

            pub(super) fn field_mut(&mut self, is_named: impl Fn(&str) -> bool) -> &mut $figure {
                let mut fields = [$((stringify!($field), &mut self.$field)),*].into_iter();
                fields.find(|(name, _)| is_named(name)).map_or(&mut self.other, |(_, field)| field)
            }
        }
    };
}

by_name! {
    /// KRY by evidence tier.
    Tiers: f64 { self_reported holdout_validated provider_metered tee_attested tlsn_attested }
}

by_name! {
    /// Links by event type.
    Events: u32 {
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
    /// The anchored share of all actions, from 0 to 1.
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
