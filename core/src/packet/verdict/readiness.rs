//! The readiness label.

use super::derived::Derived;
use crate::packet::{files::Corpus, reconcile::Reconciled};

/// Below this `replay_pass_rate`, a packet is a prototype.
const MIN_REPLAY_RATE: f64 = 0.8;

named! {
    /// How mature the evidence is, from least to most.
    pub enum Readiness {
        Prototype = "prototype",
        PrototypePlus = "prototype_plus",
        InternallyConsistent = "internally_consistent",
        ResearchGrade = "research_grade",
        ProductionReady = "production_ready",
    }
}

/// A label, and how many reasons the artifact gives for its not being higher.
#[derive(Clone, Copy)]
pub struct Rating {
    pub label: Readiness,
    pub reasons: usize,
}

impl Rating {
    /// The rating in `research_assessment`, which never takes the corpus as real.
    pub fn of_research(found @ Derived { reconciliation, context, .. }: &Derived) -> Self {
        if reconciliation.error().is_some() {
            return Self { label: Readiness::InternallyConsistent, reasons: 1 };
        }
        // Rules that ask for request ids count an agreement only if it is whole and rests on them.
        let is_ineligible = reconciliation.lacks_request_ids(context)
            || (context.rules.request_ids && reconciliation.verdict != Reconciled::Reconciled);
        let mut rating = Self::new(found, reconciliation.is_agreed() && !is_ineligible, false);
        rating.reasons += usize::from(is_ineligible && reconciliation.agreement.is_some());
        rating
    }

    /// The rating in `production_readiness_if_claimed`.
    pub fn of_production(found: &Derived) -> Self {
        let blocks = [&found.corpus, &found.plan, &found.provider, &found.binding.block];
        let is_evidenced = blocks.iter().all(|block| block.judgement.is_ok()) && found.windows_align();
        let is_declared = found.context.settings.corpus == Corpus::Real;
        let is_agreed = if found.context.rules.request_ids {
            Self::of_research(found).is_research_grade()
        } else {
            found.reconciliation.is_agreed()
        };
        Self::new(found, is_agreed, is_declared && is_evidenced && found.usage.is_public.is_ok())
    }

    /// Each shortcoming is one reason, and the first sets the label.
    fn new(found: &Derived, is_agreed: bool, is_real: bool) -> Self {
        let rate = found.context.settings.replay_pass_rate;
        let prototype = if rate < MIN_REPLAY_RATE { Readiness::Prototype } else { Readiness::PrototypePlus };
        let ceilings = [
            (rate < 1.0).then_some(prototype),
            (!is_agreed).then_some(Readiness::InternallyConsistent),
            (!is_real).then_some(Readiness::ResearchGrade),
        ];
        let mut ceilings = ceilings.into_iter().flatten();
        Self {
            reasons: ceilings.clone().count(),
            label: ceilings.next().unwrap_or(Readiness::ProductionReady),
        }
    }

    pub fn is_research_grade(self) -> bool {
        self.label == Readiness::ResearchGrade
    }
}
