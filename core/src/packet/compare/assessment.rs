//! The research assessment: a reconciliation as the artifact reports it.

use super::derivation::Findings;
use super::expected::{Expected, OnlyIf, Prose, Rule, list, object};
use super::inputs::Input;
use super::receipts::Receipt;
use super::reconciliation::{AGREEMENT_BAR, Outcome, Reconciled, Reconciliation};
use super::settings::Settings;
use super::tokens::Tally;

pub(super) fn expected(found: &Findings) -> impl Expected {
    let (inputs, settings) = (found.context.inputs, found.context.settings);
    let (reconciliation, rating) = (&found.reconciliation, found.research());
    let (kept, has_source) = (reconciliation.assessed(), reconciliation.verdict != Reconciled::SourceMissing);
    object! {
        "provider_export": inputs.file(Input::ProviderExport),
        "t1_manifest": inputs.file(Input::T1Manifest),
        "mint_log": inputs.file(Input::MintLog).filter(|_| has_source),
        "reconciliation_source": reconciliation.source.map(Input::name),
        "reconcile": expected_reconcile(reconciliation, settings),
        "t1_receipts": OnlyIf(kept.is_some(), kept.map(|kept| kept.count)),
        "mode": OnlyIf(kept.is_some(), settings.mode.name()),
        "independent_agreement": reconciliation.fraction,
        "bar": AGREEMENT_BAR,
        "readiness_label": rating.label.name(),
        "reasons": rating.expected_reasons(),
        "research_grade_reached": OnlyIf(kept.is_some(), rating.is_research_grade()),
    }
}

fn expected_reconcile(reconciliation: &Reconciliation, settings: &Settings) -> impl Expected {
    let (verdict, fraction) = (reconciliation.verdict.name(), reconciliation.fraction);
    let minted = reconciliation.assessed().unwrap_or_default();
    let tokens =
        |sum: Tally| object! { "prompt": sum.prompt, "completion": sum.completion, "total": sum.total() };
    Rule(move |saved, workspace| match reconciliation.outcome {
        Outcome::PerRequest { rows, matched, .. } => object! {
            "t1_receipts": minted.count,
            "provider_records": rows,
            "matched": matched.count,
            "unmatched_receipts": list(|| reconciliation.unmatched().map(expected_receipt)),
            "reconciled_fraction": fraction,
            "verdict": verdict,
            "note": Prose,
        }
        .check(saved, workspace),
        Outcome::Aggregate { billed } => object! {
            "mode": settings.mode.name(),
            "t1_receipts": minted.count,
            "our_minted_tokens": tokens(minted),
            "provider_billed_tokens": tokens(billed),
            "tolerance_pct": settings.tolerance_pct,
            "overclaim_tokens": minted.total() - billed.total(),
            "reconciled_fraction": fraction,
            "verdict": verdict,
            "note": Prose,
        }
        .check(saved, workspace),
        outcome => object! {
            "verdict": verdict,
            "reconciled_fraction": fraction,
            "note": OnlyIf(matches!(outcome, Outcome::NoReceiptsKept), Prose),
        }
        .check(saved, workspace),
    })
}

fn expected_receipt(receipt: Receipt) -> impl Expected {
    object! { "receipt_id": receipt.id, "metered": list(|| receipt.tokens) }
}
