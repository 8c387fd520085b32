//! The four gates, and how far they let a packet go.

use super::Cause;
use super::cause::ensure;
use super::derivation::Findings;
use super::evidence::{Outcome, plan, review};
use super::expected::{Expected, Prose, list, object};
use super::inputs::Input;
use super::readiness::Readiness;
use super::reconciliation::Reconciled;
use super::settings::Corpus;

/// The sample log that comes with the builder.
const SAMPLE_LOG: &str = "e8ad29da442867aa4f64e76f68c157527272a4d19712d23201788f2b390e9e4d";

named! {
    /// How far a packet may be shared, from least to most.
    pub enum ShipScope {
        DoNotShip = "do_not_ship",
        Internal = "internal_or_demo_only",
        External = "external_verified_savings_candidate",
    }
}

named! {
    /// A group of checks.
    pub enum Gate {
        Product = "product",
        Science = "science",
        ExternalReview = "external_review",
        Kill = "kill",
    }
}

impl Gate {
    /// In the order in which their failures are listed.
    pub const ALL: [Self; 4] = [Self::Product, Self::Science, Self::ExternalReview, Self::Kill];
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

/// Every check of the four gates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gates {
    product: [Named; 6],
    science: [Named; 15],
    external_review: [Named; 4],
    kill: [Named; 5],
}

type Named = (&'static str, Outcome);

pub(super) const T1_MATCHES: &str = "t1_manifest_matches_attestation";

impl Gates {
    /// How many checks there are.
    pub const CHECKS: usize = size_of::<Self>() / size_of::<Named>();

    pub(super) fn new(found: &Findings) -> Self {
        Self {
            product: product(found),
            science: science(found),
            external_review: external_review(found),
            kill: kill(found),
        }
    }

    /// The checks of a gate, in the artifact's order.
    pub fn checks(&self, gate: Gate) -> impl Iterator<Item = Check> + Clone {
        let checks: &[Named] = match gate {
            Gate::Product => &self.product,
            Gate::Science => &self.science,
            Gate::ExternalReview => &self.external_review,
            Gate::Kill => &self.kill,
        };
        checks.iter().map(move |&(name, outcome)| Check { gate, name, outcome })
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

    pub(super) fn ship_scope(&self) -> ShipScope {
        match Gate::ALL.map(|gate| self.passes(gate)) {
            [true, true, true, true] => ShipScope::External,
            [true, _, _, true] => ShipScope::Internal,
            _ => ShipScope::DoNotShip,
        }
    }

    /// The first failed check among those that keep a packet down at this scope.
    pub(super) fn first_to_block(&self, scope: ShipScope) -> Option<Check> {
        let is_fatal = |check: &Check| matches!(check.gate, Gate::Product | Gate::Kill);
        self.blockers().find(|check| scope != ShipScope::DoNotShip || is_fatal(check))
    }

    pub(super) fn expected(&self) -> impl Expected {
        let failed = move |gate| list(move || self.failed(gate).map(|check| check.name));
        let check = |check: Check| object! { "name": check.name, "pass": check.outcome, "detail": Prose };
        let gate = move |gate| {
            object! {
                "checks": list(|| self.checks(gate).map(check)),
                "failed": failed(gate),
                "fail_names": list(|| None::<Prose>),
                "status": self.status(gate),
            }
        };
        object! {
            "product": gate(Gate::Product),
            "science": gate(Gate::Science),
            "external_review": gate(Gate::ExternalReview),
            "kill": object! { "triggers": failed(Gate::Kill), "status": self.status(Gate::Kill) },
        }
    }
}

fn has_savings(found: &Findings) -> Outcome {
    ensure(found.savings.saved_kry > 0.0, "the usage log shows no savings")
}

fn product(found: &Findings) -> [Named; 6] {
    let Findings { attestation, savings, usage, .. } = found;
    [
        ("usage_log_has_records", ensure(savings.records > 0, "the usage log has no record that counts")),
        ("positive_savings", has_savings(found)),
        ("attestation_verifies", attestation.outcome),
        ("attestation_matches_report_total", attestation.matches_total(savings.saved_kry)),
        ("attestation_matches_report_floor", attestation.matches_floor(savings.veracity_floor)),
        ("attestation_matches_report_event_counts", attestation.matches_event_counts(&usage.totals)),
    ]
}

fn science(found: &Findings) -> [Named; 15] {
    let Findings { context, reconciliation, .. } = found;
    let (inputs, settings) = (context.inputs, context.settings);
    let (is_real, is_aggregate) = (settings.corpus == Corpus::Real, settings.is_aggregate());
    let is_sample = inputs.digest(Input::UsageLog).is_some_and(|digest| digest.is_hex(SAMPLE_LOG));
    let has_bounds = settings.since.zip(settings.until).is_some_and(|(since, until)| since < until);
    let is_tight = settings.tolerance_pct <= plan::MAX_AGGREGATE_PCT;
    let has_receipts = reconciliation.assessed().is_some_and(|kept| kept.count > 0);
    let is_ready = found.production().label == Readiness::ProductionReady;
    [
        ("corpus_declared_real", ensure(is_real, "the corpus is not declared real")),
        (
            "real_corpus_not_bundled_sample",
            ensure(!is_real || !is_sample, "the usage log is the builder's sample"),
        ),
        ("usage_log_public_packet_safe", found.usage.is_public),
        ("corpus_manifest_valid", found.corpus.outcome),
        ("validation_plan_valid", found.plan.outcome),
        (
            "provider_export_supplied",
            ensure(inputs.named(Input::ProviderExport).is_some(), "no export is named"),
        ),
        ("provider_export_manifest_valid", found.provider.outcome),
        (
            "corpus_provider_windows_align",
            ensure(found.windows_align(), "the manifests do not state one window"),
        ),
        (
            "aggregate_reconciliation_window_applied",
            ensure(!is_aggregate || has_bounds, "no since is set before an until"),
        ),
        (
            "aggregate_reconciliation_tolerance_within_threshold",
            ensure(!is_aggregate || is_tight, "tolerance_pct is above 2"),
        ),
        ("t1_manifest_supplied", inputs.present(Input::T1Manifest).map(drop)),
        (T1_MATCHES, found.binding.block.outcome),
        (
            "provider_oracle_non_vacuous",
            ensure(has_receipts, "no metered receipt was compared with an export"),
        ),
        (
            "independent_agreement_at_bar",
            ensure(reconciliation.is_agreed(), "no export confirms 80% of the receipts"),
        ),
        ("readiness_can_reach_production", ensure(is_ready, "the readiness is below production_ready")),
    ]
}

fn external_review(found: &Findings) -> [Named; 4] {
    let [outside, buyer, legal] = &found.reviews;
    [
        ("outside_review_valid", outside.block.outcome),
        ("buyer_feedback_valid", buyer.block.outcome),
        ("legal_review_valid", legal.block.outcome),
        ("review_channels_distinct", review::are_distinct(&found.reviews)),
    ]
}

fn kill(found: &Findings) -> [Named; 5] {
    let reconciliation = &found.reconciliation;
    let reconciles = match (reconciliation.verdict, reconciliation.error()) {
        (Reconciled::SourceMissing, Some(cause)) => {
            ("reconciliation_reconciliation_source_missing", Err(cause))
        }
        (_, Some(cause)) => ("reconciliation_assessment_error", Err(cause)),
        (verdict, None) => (
            "reconciliation_discrepancy",
            ensure(
                verdict != Reconciled::Discrepancy,
                "the provider's export does not cover the metered receipts",
            ),
        ),
    };
    let has_manifest = found.context.inputs.file(Input::T1Manifest).is_some();
    let is_below_bar = reconciliation.fraction.is_some() && !reconciliation.is_agreed();
    [
        ("attestation_failed", found.attestation.outcome),
        ("no_positive_savings", has_savings(found)),
        reconciles,
        ("t1_manifest_not_attested", if has_manifest { found.binding.block.outcome } else { Ok(()) }),
        (
            "independent_agreement_below_bar",
            ensure(!is_below_bar, "the export confirms less than 80% of the receipts"),
        ),
    ]
}
