//! The four gates, and how far they let a packet go.

use crate::packet::base::{Cause, Judgement, Printed};
use core::fmt::Display;

named! {
    /// How far a packet may be shared, from least to most.
    pub enum ShipScope {
        DoNotShip = "do_not_ship",
        Internal = "internal_or_demo_only",
        External = "external_verified_savings_candidate",
    }
}

named! {
    /// A group of checks, in the order in which their failures are listed.
    pub enum Gate {
        Product = "product",
        Science = "science",
        ExternalReview = "external_review",
        Kill = "kill",
    }
}

/// One check of a gate. Those of the kill gate are named for their trigger, and fail when that fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The gate that it belongs to.
    pub gate: Gate,
    /// Its name in the artifact.
    pub name: &'static str,
    /// That it passes, or the first cause for which it does not.
    pub outcome: Result<(), Cause>,
}

impl Check {
    /// Its name in a list of blockers, such as `science:corpus_declared_real`.
    pub(crate) fn blocker_name(self) -> impl Display {
        Printed(move |f| write!(f, "{}:{}", self.gate, self.name))
    }
}

/// Every check of the four gates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gates {
    pub(super) product: [NamedCheck; 6],
    pub(super) science: [NamedCheck; 16],
    pub(super) external_review: [NamedCheck; 4],
    pub(super) kill: [NamedCheck; 5],
}

/// `None` for a check that the rule set does not have.
pub type NamedCheck = Option<(&'static str, Judgement)>;

impl Gates {
    /// The most checks that a rule set has.
    pub const CHECKS: usize = size_of::<Self>() / size_of::<NamedCheck>();

    /// The checks of a gate, in the artifact's order.
    pub fn checks(&self, gate: Gate) -> impl Iterator<Item = Check> + Clone {
        let checks: &[NamedCheck] = match gate {
            Gate::Product => &self.product,
            Gate::Science => &self.science,
            Gate::ExternalReview => &self.external_review,
            Gate::Kill => &self.kill,
        };
        checks.iter().flatten().map(move |&(name, outcome)| Check { gate, name, outcome })
    }

    /// Those that fail.
    pub fn failed(&self, gate: Gate) -> impl Iterator<Item = Check> + Clone {
        self.checks(gate).filter(|check| check.outcome.is_err())
    }

    /// All that stands in the way of an external claim.
    pub fn blockers(&self) -> impl Iterator<Item = Check> + Clone {
        Gate::ALL.into_iter().flat_map(|gate| self.failed(gate))
    }

    /// Whether a gate passes, or the kill gate is clear.
    pub fn passes(&self, gate: Gate) -> bool {
        self.failed(gate).next().is_none()
    }

    /// `PASS` or `FAIL`, and for the kill gate `CLEAR` or `TRIGGERED`.
    pub fn status(&self, gate: Gate) -> &'static str {
        match (gate, self.passes(gate)) {
            (Gate::Kill, true) => "CLEAR",
            (Gate::Kill, false) => "TRIGGERED",
            (_, true) => "PASS",
            (_, false) => "FAIL",
        }
    }

    pub(crate) fn ship_scope(&self) -> ShipScope {
        match Gate::ALL.map(|gate| self.passes(gate)) {
            [true, true, true, true] => ShipScope::External,
            [true, _, _, true] => ShipScope::Internal,
            _ => ShipScope::DoNotShip,
        }
    }
}
