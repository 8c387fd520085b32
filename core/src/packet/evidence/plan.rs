//! The validation plan in the corpus manifest: what was fixed before the results were seen.

use super::block::Block;
use super::object::{Object, each_element, filled, lists};
use crate::json::{Kind, Value};
use crate::packet::base::{Cause, Input, Judgement, ensure, ensure_is};
use crate::packet::files::Context;
use crate::packet::python::{Scratch, Window, same_number};

pub const SCHEMA: &str = "kry_validation_plan/v1";
const KILL_CRITERIA: [&str; 7] = [
    "provider reconciliation discrepancy",
    "independent agreement below bar",
    "missing outside review, buyer feedback, or legal review",
    "quality or SLO regression in counted savings",
    "buyer materiality or reliance threshold not met",
    "private data exposure in public packet",
    "invalid, revoked, or voided mint discovered after publication",
];
/// The most `tolerance_pct` with which an aggregate supports an external claim.
pub const MAX_AGGREGATE_PCT: f64 = 2.0;
const SAME_PCT: f64 = 1e-9;

/// What the plan is held against.
pub struct Results<'r, 'a> {
    pub corpus: &'r Block<'a>,
    pub provider: &'r Block<'a>,
    pub usage_records: u64,
    pub agreement: Option<f64>,
}

pub fn judge<'a>(context: &Context, results: &Results<'_, 'a>, scratch: &mut Scratch) -> Block<'a> {
    let in_plan = |cause: Cause| cause.in_field("validation_plan");
    let plan = results.corpus.get("validation_plan");
    let plan = ensure_is(plan.kind() == Kind::Object, "an object").map(|()| plan).map_err(in_plan);
    Block::judge(Input::CorpusManifest, plan, |plan| check(plan, context, results, scratch).map_err(in_plan))
}

fn check(plan: Object, context: &Context, results: &Results, scratch: &mut Scratch) -> Judgement {
    let (settings, manifests) = (&context.settings, [results.corpus, results.provider]);
    plan.is_text("schema", SCHEMA)?;

    let window = plan.valid_window(scratch)?;
    let is_shared = manifests.iter().all(|it| Window::are_same(Some(window), it.window(scratch)));
    plan.require("collection_window", "the window of both manifests", |_| is_shared)?;

    let registered = plan.valid_date("registered_date", context.now, scratch)?;
    plan.check("registered_date", |_| {
        let mut dates = manifests.iter().filter_map(|manifest| manifest.date(scratch));
        ensure(dates.all(|date| registered.day <= date.day), "is on a later day than a manifest's date")?;
        ensure(registered.seconds() <= window.since, "is after the start of the collection window")
    })?;

    plan.check("provider", |provider| {
        filled(provider, scratch)?;
        let named = results.provider.get("provider");
        ensure_is(
            !named.is_truthy() || named.as_str() == provider.as_str(),
            "that of the provider's manifest",
        )
    })?;

    plan.is_text("reconciliation_mode", settings.mode.name())?;
    plan.require("tolerance", "the packet's setting", |it| same_number(it, settings.tolerance))?;
    plan.check("tolerance_pct", |pct| {
        let pct = pct.as_f64().filter(|pct| *pct >= 0.0 && (pct - settings.tolerance_pct).abs() <= SAME_PCT);
        let pct = pct.ok_or(Cause::new("is not the packet's setting"))?;
        ensure(!settings.is_aggregate() || pct <= MAX_AGGREGATE_PCT, "is above 2 in aggregate mode")
    })?;

    let declared_rows = results.provider.get("provider_record_count");
    plan.require("min_provider_records", "a count that the provider's manifest reaches", |minimum| {
        minimum.is_count() && (!declared_rows.is_count() || magnitude(minimum) <= magnitude(declared_rows))
    })?;
    plan.require("min_usage_records", "a count that the usage log reaches", |minimum| {
        minimum.as_u64().is_some_and(|minimum| minimum <= results.usage_records)
    })?;
    plan.require("min_independent_agreement", "a share that the reconciliation reaches", |minimum| {
        results
            .agreement
            .is_some_and(|reached| minimum.as_f64().is_some_and(|it| (0.0..=reached).contains(&it)))
    })?;

    plan.are_true(["outside_review_required", "buyer_feedback_required", "legal_review_required"])?;
    plan.check("kill_criteria", |criteria| {
        each_element(criteria, |criterion| filled(criterion, scratch).map(drop))?;
        lists(criteria, KILL_CRITERIA, scratch)
    })
}

/// A key that orders counts of any size: by their number of digits, then by the digits. `-0` is a count too.
fn magnitude(count: Value<'_>) -> (usize, &[u8]) {
    let digits = count.text().strip_prefix(b"-").unwrap_or(count.text());
    (digits.len(), digits)
}
