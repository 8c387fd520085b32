//! The readiness label.

use super::expected::{Expected, Prose, list};
use super::reconciliation::Reconciliation;
use super::settings::Settings;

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
pub(super) struct Rating {
    pub label: Readiness,
    pub reasons: usize,
}

impl Rating {
    /// `is_real` tells whether the evidence shows a real corpus.
    pub fn new(reconciliation: &Reconciliation, settings: &Settings, is_real: bool) -> Self {
        let (rate, is_agreed) = (settings.replay_pass_rate, reconciliation.is_agreed());
        let ceilings = [
            (
                rate < 1.0,
                if rate < MIN_REPLAY_RATE { Readiness::Prototype } else { Readiness::PrototypePlus },
            ),
            (!is_agreed, Readiness::InternallyConsistent),
            (!is_real, Readiness::ResearchGrade),
        ];
        let mut reached = ceilings.into_iter().filter_map(|(applies, label)| applies.then_some(label));
        Self { reasons: reached.clone().count(), label: reached.next().unwrap_or(Readiness::ProductionReady) }
    }

    pub fn is_research_grade(self) -> bool {
        self.label == Readiness::ResearchGrade
    }

    pub fn expected_reasons(self) -> impl Expected {
        list(move || core::iter::repeat_n(Prose, self.reasons))
    }

    /// The research assessment's own rating, which never takes the corpus as real.
    pub fn of_research(reconciliation: &Reconciliation, settings: &Settings) -> Self {
        match reconciliation.error() {
            Some(_) => Self { label: Readiness::InternallyConsistent, reasons: 1 },
            None => Self::new(reconciliation, settings, false),
        }
    }
}
