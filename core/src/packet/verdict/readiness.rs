//! The readiness label.

use super::derived::Derived;
use crate::packet::files::Corpus;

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
    pub fn of_research(found: &Derived) -> Self {
        match found.reconciliation.error() {
            Some(_) => Self { label: Readiness::InternallyConsistent, reasons: 1 },
            None => Self::new(found, false),
        }
    }

    /// The rating in `production_readiness_if_claimed`.
    pub fn of_production(found: &Derived) -> Self {
        let blocks = [&found.corpus, &found.plan, &found.provider, &found.binding.block];
        let is_evidenced = blocks.iter().all(|block| block.judgement.is_ok()) && found.windows_align();
        let is_declared = found.context.settings.corpus == Corpus::Real;
        Self::new(found, is_declared && is_evidenced && found.usage.is_public.is_ok())
    }

    /// Each shortcoming is one reason, and the first sets the label.
    fn new(found: &Derived, is_real: bool) -> Self {
        let rate = found.context.settings.replay_pass_rate;
        let prototype = if rate < MIN_REPLAY_RATE { Readiness::Prototype } else { Readiness::PrototypePlus };
        let ceilings = [
            (rate < 1.0).then_some(prototype),
            (!found.reconciliation.is_agreed()).then_some(Readiness::InternallyConsistent),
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
