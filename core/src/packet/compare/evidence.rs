//! The evidence blocks as the artifact reports them. A summary copies members of its file, valid or not.

use super::expected::{Expected, OnlyIf, Rule, messages, object};
use crate::json::Value;
use crate::packet::base::{Input, Judgement};
use crate::packet::evidence::block::{Block, Object};
use crate::packet::files::{Inputs, NamedInput};
use crate::packet::{evidence::review::Review, reconcile::Export, verdict::Derived};

/// Null for an input that is absent.
pub fn file_record(inputs: &Inputs, input: Input) -> Option<impl Expected> {
    let NamedInput { written, file, .. } = inputs.named(input)?;
    let file = file.as_ref()?;
    Some(object! { "path": written.value, "bytes": file.bytes.len() as u64, "sha256": file.digest })
}

/// A list of messages that is empty exactly when the check passes.
fn errors(judgement: Judgement) -> impl Expected {
    Rule(move |stated, workspace| {
        messages(judgement.map_or(stated.elements().count().max(1), |()| 0)).check(stated, workspace)
    })
}

/// Only the validation plan has no file of its own.
fn block(block: &Block, file: Option<Input>, inputs: &Inputs, summary: impl Expected) -> impl Expected {
    object! {
        "file": OnlyIf(file.is_some(), file.and_then(|input| file_record(inputs, input))),
        "summary": summary,
        "ok": block.judgement,
        "errors": errors(block.judgement),
    }
}

pub fn attestation(Derived { attestation, .. }: &Derived) -> impl Expected {
    object! { "ok": attestation.judgement, "errors": errors(attestation.judgement) }
}

pub fn binding(Derived { binding, context, .. }: &Derived) -> impl Expected {
    let summary = object! {
        "schema": binding.schema,
        "source_mint_log_sha256": binding.source_digest,
        "manifest_receipts": binding.counts.receipts,
        "attestation_provider_metered_links": binding.counts.links,
        "matched_links": binding.counts.matched,
    };
    block(&binding.block, Some(Input::T1Manifest), &context.inputs, binding.block.object.and(Some(summary)))
}

pub fn provider_manifest(Derived { provider, export, context, .. }: &Derived) -> impl Expected {
    let keys = words![schema provider export_source export_reference date reconciliation_mode
        provider_record_count collection_window];
    let total = if let Export::Rows(_, billed) = export { Some(billed.total()) } else { None };
    let summary = provider.object.map(|it| object! { "provider_token_total": total, ..it.pick(keys) });
    block(provider, Some(Input::ProviderManifest), &context.inputs, summary)
}

pub fn corpus_manifest(Derived { corpus, context, .. }: &Derived) -> impl Expected {
    let keys =
        words![schema corpus date source source_reference record_count collection_window validation_plan];
    block(
        corpus,
        Some(Input::CorpusManifest),
        &context.inputs,
        corpus.object.map(|it| object! { ..it.pick(keys) }),
    )
}

pub fn validation_plan(Derived { plan, context, .. }: &Derived) -> impl Expected {
    let keys = words![schema registered_date provider reconciliation_mode collection_window
        min_provider_records min_usage_records min_independent_agreement kill_criteria];
    block(plan, None, &context.inputs, plan.object.map(|plan| object! { ..plan.pick(keys) }))
}

/// Unlike the others, a review's summary is never null. It has the same keys for all three kinds.
pub fn review(review: &Review, inputs: &Inputs) -> impl Expected {
    let keys = words![schema date verdict evidence_source evidence_reference reviewer reviewer_artifact_checks
        reviewer_command_outputs buyer buyer_role buyer_local_evidence_gates buyer_threshold_context
        buyer_materiality external_claim_allowed tradeable_token_disclaimed legal_claim_checks
        legal_limitations reviewed_claims];
    let (written, input) = (review.block.object.unwrap_or(Object(Value::NULL)), review.channel.input);
    let kind = Rule(move |stated, workspace| match written.0.get("kind") {
        Some(kind) => kind.check(stated, workspace),
        None => input.name().check(stated, workspace),
    });
    block(&review.block, Some(input), inputs, object! { "kind": kind, ..written.pick(keys) })
}
