//! The research assessment: the reconciliation as the artifact reports it.

use super::evidence::file_record;
use super::expected::{Expected, OnlyIf, Prose, Rule, list, messages, object};
use crate::packet::base::Input;
use crate::packet::reconcile::{
    AGREEMENT_BAR, Comparison, Receipt, Reconciled, Reconciliation, Tally, UnmatchedReason,
};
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
    let Reconciliation { file, kept, comparison, verdict, agreement, .. } = *reconciliation;
    let has_ids = context.rules.request_ids;
    let receipt = move |(receipt, reason): (&Receipt, UnmatchedReason)| {
        let (id, tokens) = (receipt.id(file), receipt.tokens);
        object! { "receipt_id": id, "metered": list(|| tokens), "reason": OnlyIf(has_ids, reason.name()) }
    };
    let on_counts = move |matched| {
        object! {
            "matched": matched,
            "total": kept.count,
            "establishes_request_identity": false,
        }
    };
    let tokens =
        |sum: Tally| object! { "prompt": sum.prompt, "completion": sum.completion, "total": sum.total() };
    Rule(move |stated, workspace| match comparison {
        Comparison::PerRequest(matching) => object! {
            "t1_receipts": kept.count,
            "provider_records": matching.rows,
            "matching_basis": OnlyIf(has_ids, matching.basis.name()),
            "matched": matching.matched.count,
            "matched_legacy_uncached_prompt": OnlyIf(has_ids, matching.matched_on_uncached),
            "unmatched_receipts": list(|| reconciliation.unmatched().map(receipt)),
            "token_consistency": OnlyIf(has_ids, matching.would_match_on_counts.map(on_counts)),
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
