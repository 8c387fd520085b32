//! What each gate asks.

use super::derived::Derived;
use super::gates::{Gates, NamedCheck};
use super::readiness::{Rating, Readiness};
use crate::packet::base::{Input, Judgement, ensure};
use crate::packet::evidence::{plan::MAX_AGGREGATE_PCT, review::are_distinct};
use crate::packet::files::{Context, Corpus};
use crate::packet::reconcile::{Comparison, Reconciled};

/// The digest of the sample log that comes with the builder.
const SAMPLE_LOG: &str = "e8ad29da442867aa4f64e76f68c157527272a4d19712d23201788f2b390e9e4d";

pub const T1_MATCHES: &str = "t1_manifest_matches_attestation";

/// Each check's name in the artifact, the condition under which a rule set has it, and its judgement.
macro_rules! checks {
    ($($name:tt $(if $applies:expr)? => $judgement:expr,)*) => {
        [$(Some(($name, $judgement))$(.filter(|_| $applies))?),*]
    };
}

pub fn run_checks(found: &Derived) -> Gates {
    Gates {
        product: product(found),
        science: science(found),
        external_review: reviews(found),
        kill: kill(found),
    }
}

fn has_savings(found: &Derived) -> Judgement {
    ensure(found.savings.saved_kry > 0.0, "the usage log shows no savings")
}

fn product(found @ Derived { attestation, savings, usage, .. }: &Derived) -> [NamedCheck; 6] {
    let (floor_check, floor_holds) = if found.context.rules.self_reported_log {
        // It asks that the artifact call its log self-reported, which a truthful one does.
        ("report_source_assurance_self_reported", Ok(()))
    } else {
        ("attestation_matches_report_floor", attestation.matches_floor(savings.veracity_floor))
    };
    checks! {
        "usage_log_has_records" => ensure(savings.records > 0, "the usage log has no record that counts"),
        "positive_savings" => has_savings(found),
        "attestation_verifies" => attestation.judgement,
        "attestation_matches_report_total" => attestation.matches_total(savings.saved_kry),
        floor_check => floor_holds,
        "attestation_matches_report_event_counts" => attestation.matches_event_counts(&usage.totals),
    }
}

fn science(found @ Derived { reconciliation, .. }: &Derived) -> [NamedCheck; 16] {
    let Context { inputs, settings, rules, .. } = found.context;
    let is_real = settings.corpus == Corpus::Real;
    let is_sample = is_real && inputs.digest(Input::UsageLog).is_some_and(|digest| digest.is_hex(SAMPLE_LOG));
    let has_export = inputs.named(Input::ProviderExport).is_some();
    let has_bounds = settings.since.zip(settings.until).is_some_and(|(since, until)| since < until);
    let is_bounded = !settings.is_aggregate() || has_bounds;
    let is_tight = !settings.is_aggregate() || settings.tolerance_pct <= MAX_AGGREGATE_PCT;
    let has_receipts = reconciliation.is_assessed() && reconciliation.kept.count > 0;
    let (is_agreed, is_aligned) = (reconciliation.is_agreed(), found.windows_align());
    let is_ready = Rating::of_production(found).label == Readiness::ProductionReady;
    checks! {
        "corpus_declared_real" => ensure(is_real, "the corpus is not declared real"),
        "real_corpus_not_bundled_sample" => ensure(!is_sample, "the usage log is the builder's sample"),
        "usage_log_public_packet_safe" => found.usage.is_public,
        "corpus_manifest_valid" => found.corpus.judgement,
        "validation_plan_valid" => found.plan.judgement,
        "provider_export_supplied" => ensure(has_export, "no export is named"),
        "provider_export_manifest_valid" => found.provider.judgement,
        "corpus_provider_windows_align" => ensure(is_aligned, "the manifests do not state one window"),
        "aggregate_reconciliation_window_applied" => ensure(is_bounded, "no since is set before an until"),
        "aggregate_reconciliation_tolerance_within_threshold" => ensure(is_tight, "tolerance_pct is above 2"),
        "t1_manifest_supplied" => inputs.file(Input::T1Manifest).map(drop),
        T1_MATCHES => found.binding.block.judgement,
        "provider_oracle_non_vacuous" => ensure(has_receipts, "no metered receipt was compared with an export"),
        "research_grade_prerequisites" if rules.request_ids => reaches_research_grade(found),
        "independent_agreement_at_bar" => ensure(is_agreed, "no export confirms 80% of the receipts"),
        "readiness_can_reach_production" => ensure(is_ready, "the readiness is below production_ready"),
    }
}

fn reaches_research_grade(found @ Derived { reconciliation, context, .. }: &Derived) -> Judgement {
    ensure(reconciliation.verdict == Reconciled::Reconciled, "the receipts do not reconcile with an export")?;
    ensure(!reconciliation.lacks_request_ids(context), "only token counts tie the receipts to their rows")?;
    ensure(Rating::of_research(found).is_research_grade(), "replay_pass_rate is below 1")
}

fn reviews(Derived { reviews: all @ [outside, buyer, legal], .. }: &Derived) -> [NamedCheck; 4] {
    checks! {
        "outside_review_valid" => outside.block.judgement,
        "buyer_feedback_valid" => buyer.block.judgement,
        "legal_review_valid" => legal.block.judgement,
        "review_channels_distinct" => are_distinct(all),
    }
}

fn kill(found @ Derived { reconciliation, .. }: &Derived) -> [NamedCheck; 5] {
    let is_covered = reconciliation.verdict != Reconciled::Discrepancy;
    let covers = ensure(is_covered, "the provider's export does not cover the metered receipts");
    // This trigger is named for the reconciliation's verdict.
    let (trigger, reconciles) = match reconciliation.comparison {
        Comparison::SourceMissing(cause) => ("reconciliation_reconciliation_source_missing", Err(cause)),
        Comparison::Error(cause) => ("reconciliation_assessment_error", Err(cause)),
        _ => ("reconciliation_discrepancy", covers),
    };
    let has_manifest = found.context.inputs.file(Input::T1Manifest).is_ok();
    let is_at_bar = reconciliation.agreement.is_none() || reconciliation.is_agreed();
    checks! {
        "attestation_failed" => found.attestation.judgement,
        "no_positive_savings" => has_savings(found),
        trigger => reconciles,
        "t1_manifest_not_attested" => if has_manifest { found.binding.block.judgement } else { Ok(()) },
        "independent_agreement_below_bar" => ensure(is_at_bar, "the export confirms less than 80% of the receipts"),
    }
}
