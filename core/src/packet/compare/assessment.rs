//! The research assessment: the reconciliation as the artifact reports it.

use super::evidence::file_record;
use super::expected::{Expected, OnlyIf, Prose, Rule, list, messages, object};
use crate::json::Value;
use crate::packet::base::Input;
use crate::packet::reconcile::{AGREEMENT_BAR, Comparison, Receipt, Reconciled, Reconciliation, Tally};
use crate::packet::verdict::{Derived, Rating};

pub fn research(found @ Derived { context, reconciliation, .. }: &Derived, rating: Rating) -> impl Expected {
    let (is_assessed, has_source) =
        (reconciliation.is_assessed(), reconciliation.verdict != Reconciled::SourceMissing);
    object! {
        "provider_export": file_record(&context.inputs, Input::ProviderExport),
        "t1_manifest": file_record(&context.inputs, Input::T1Manifest),
        "mint_log": file_record(&context.inputs, Input::MintLog).filter(|_| has_source),
        "reconciliation_source": reconciliation.source.map(Input::name),
        "reconcile": reconcile(found),
        "t1_receipts": OnlyIf(is_assessed, reconciliation.kept.count),
        "mode": OnlyIf(is_assessed, context.settings.mode.name()),
        "independent_agreement": reconciliation.agreement,
        "bar": AGREEMENT_BAR,
        "readiness_label": rating.label.name(),
        "reasons": messages(rating.reasons),
        "research_grade_reached": OnlyIf(is_assessed, rating.is_research_grade()),
    }
}

fn reconcile(Derived { context, reconciliation, .. }: &Derived) -> impl Expected {
    let Reconciliation { source, receipts, kept, comparison, verdict, agreement } = *reconciliation;
    let file = source.and_then(|source| context.inputs.file(source).ok()).map_or(&[][..], |file| file.bytes);
    let receipt = move |&Receipt { id, tokens, .. }| {
        let id = (id.start < id.end).then(|| Value::new(id.within(file)));
        object! { "receipt_id": id, "metered": list(|| tokens) }
    };
    let tokens =
        |sum: Tally| object! { "prompt": sum.prompt, "completion": sum.completion, "total": sum.total() };
    Rule(move |stated, workspace| match comparison {
        Comparison::PerRequest { rows, matched } => object! {
            "t1_receipts": kept.count,
            "provider_records": rows,
            "matched": matched.count,
            "unmatched_receipts": list(|| receipts.iter().filter(|it| it.is_unmatched == 1).map(receipt)),
            "reconciled_fraction": agreement,
            "verdict": verdict.name(),
            "note": Prose,
        }
        .check(stated, workspace),
        Comparison::Aggregate { billed } => object! {
            "mode": context.settings.mode.name(),
            "t1_receipts": kept.count,
            "our_minted_tokens": tokens(kept),
            "provider_billed_tokens": tokens(billed),
            "tolerance_pct": context.settings.tolerance_pct,
            "overclaim_tokens": kept.total() - billed.total(),
            "reconciled_fraction": agreement,
            "verdict": verdict.name(),
            "note": Prose,
        }
        .check(stated, workspace),
        _ => object! {
            "verdict": verdict.name(),
            "reconciled_fraction": agreement,
            "note": OnlyIf(verdict == Reconciled::NoReceipts, Prose),
        }
        .check(stated, workspace),
    })
}
