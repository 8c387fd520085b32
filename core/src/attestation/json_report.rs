//! An attestation's figures as JSON members.

use super::figures::{Actions, AtAnchor, Attestation, Figures, Savings};
use crate::report::{Hex, Object, Report, serialize_as_report};
use serde::{Serialize, ser::SerializeMap};

serialize_as_report!(Attestation);

impl Report for Attestation {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let (profile, count) = match self.figures {
            Figures::Savings(_) => ("savings", "receipts"),
            Figures::Action(_) => ("action", "actions"),
        };
        object.serialize_entry("profile", profile)?;
        object.serialize_entry(count, &self.links)?;
        match &self.figures {
            Figures::Savings(savings) => savings.members(object)?,
            Figures::Action(actions) => actions.members(object)?,
        }
        object.serialize_entry("head", &Hex(&self.head))?;
        object.serialize_entry("anchored_links", &self.anchored_links)?;
        object.serialize_entry("anchor_count", &self.at_anchor.map(|covered| covered.count))?;
        object.serialize_entry(
            "at_anchor",
            &self.at_anchor.map(|covered| Object(Covered(covered, &self.figures))),
        )?;
        object.serialize_entry("repeated_key", &self.repeated_key)?;
        object.serialize_entry("unchecked", &self.unchecked)
    }
}

/// The covered links, with the whole chain's figures to tell which profile they are of.
struct Covered<'a>(AtAnchor, &'a Figures);

impl Report for Covered<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let Self(covered, figures) = self;
        object.serialize_entry("links", &covered.links)?;
        if let Figures::Savings(_) = figures {
            object.serialize_entry("total_kry", &covered.total_kry)?;
            object.serialize_entry("anchored_kry", &covered.anchored_kry)?;
        } else {
            object.serialize_entry("anchored_actions", &covered.anchored_actions)?;
        }
        object.serialize_entry("veracity_floor", &covered.veracity_floor)
    }
}

impl Report for Savings {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("total_kry", &self.total_kry)?;
        object.serialize_entry("usd_equivalent", &self.usd_equivalent)?;
        object.serialize_entry("anchored_kry", &self.anchored_kry)?;
        object.serialize_entry("veracity_floor", &self.veracity_floor)?;
        object.serialize_entry("tiers", &Object(Named(|| self.tiers.named())))?;
        object.serialize_entry("events", &Object(Named(|| self.events.named())))?;
        object.serialize_entry("promotions", &self.promotions)?;
        object.serialize_entry("legacy_links", &self.legacy_links)
    }
}

impl Report for Actions {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("anchored_actions", &self.anchored_actions)?;
        object.serialize_entry("veracity_floor", &self.veracity_floor)?;
        object.serialize_entry("unwitnessed", &self.unwitnessed)?;
        object.serialize_entry("time_went_back", &self.time_went_back)
    }
}

struct Named<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = (&'static str, T)>, T: Serialize> Report for Named<F> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.0().try_for_each(|(name, figure)| object.serialize_entry(name, &figure))
    }
}
