//! The validation plan in the corpus manifest: what was fixed before the results were seen.

use super::{Block, Context, Fields, Outcome, each_element, is, lists};
use crate::json::{Kind, Value};
use crate::packet::cause::ensure;
use crate::packet::date::Window;
use crate::packet::expected::{Expected, object};
use crate::packet::inputs::Input;
use crate::packet::{Cause, Workspace, text};

pub(in crate::packet) const SCHEMA: &str = "kry_validation_plan/v1";
const SUMMARY: [&str; 9] = [
    "schema",
    "registered_date",
    "provider",
    "reconciliation_mode",
    "collection_window",
    "min_provider_records",
    "min_usage_records",
    "min_independent_agreement",
    "kill_criteria",
];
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
pub(in crate::packet) const MAX_AGGREGATE_PCT: f64 = 2.0;
const SAME_PCT: f64 = 1e-9;

/// What the plan is held against.
pub(in crate::packet) struct Results<'r, 'a> {
    pub corpus: &'r Block<'a>,
    pub provider: &'r Block<'a>,
    pub usage_records: u64,
    pub agreement: Option<f64>,
}

pub(in crate::packet) fn judge<'a>(
    context: Context,
    results: &Results<'_, 'a>,
    workspace: &mut Workspace,
) -> Block<'a> {
    let plan = results.corpus.get("validation_plan");
    let plan = is(plan.kind() == Kind::Object, "an object").map(|()| plan);
    let in_plan = |cause: Cause| cause.in_field("validation_plan");
    Block::judge(plan.map_err(in_plan), Input::CorpusManifest, |plan| {
        check(plan, context, results, workspace).map_err(in_plan)
    })
}

fn check(plan: Fields, context: Context, results: &Results, workspace: &mut Workspace) -> Outcome {
    let (settings, manifests) = (context.settings, [results.corpus, results.provider]);
    plan.is_text("schema", SCHEMA)?;

    let window = plan.valid_window(workspace)?;
    let is_shared =
        manifests.iter().all(|manifest| Window::are_same(Some(window), manifest.window(workspace)));
    plan.check("collection_window", |_| is(is_shared, "the window of both manifests"))?;

    let registered = plan.valid_date("registered_date", context.now, workspace)?;
    plan.check("registered_date", |_| {
        let mut dates = manifests.iter().filter_map(|manifest| manifest.date(workspace));
        ensure(dates.all(|date| registered.day <= date.day), "is on a later day than a manifest's date")?;
        ensure(registered.seconds() <= window.since, "is after the start of the collection window")
    })?;

    plan.check("provider", |provider| {
        text::filled(provider, workspace).map_err(Cause::new)?;
        let named = results.provider.get("provider");
        is(!named.is_truthy() || named.as_str() == provider.as_str(), "that of the provider's manifest")
    })?;

    plan.is_text("reconciliation_mode", settings.mode.name())?;
    plan.require("tolerance", "the packet's setting", |tolerance| {
        text::same_number(tolerance, settings.tolerance)
    })?;
    plan.check("tolerance_pct", |pct| {
        let pct = pct.as_f64().filter(|pct| *pct >= 0.0 && (pct - settings.tolerance_pct).abs() <= SAME_PCT);
        let pct = pct.ok_or(Cause::is_not("the packet's setting"))?;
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
        minimum
            .as_f64()
            .zip(results.agreement)
            .is_some_and(|(minimum, reached)| (0.0..=reached).contains(&minimum))
    })?;

    plan.are_true(["outside_review_required", "buyer_feedback_required", "legal_review_required"])?;
    plan.check("kill_criteria", |criteria| {
        each_element(criteria, |criterion| text::filled(criterion, workspace).map(drop).map_err(Cause::new))?;
        KILL_CRITERIA.into_iter().try_for_each(|required| match lists(criteria, required, workspace) {
            true => Ok(()),
            false => Err(Cause::lacks(required)),
        })
    })
}

/// Orders counts of any size.
fn magnitude(count: Value<'_>) -> (usize, &[u8]) {
    let digits = count.text().strip_prefix(b"-").unwrap_or(count.text());
    (digits.len(), digits)
}

pub(in crate::packet) fn expected(block: &Block) -> impl Expected {
    block.expected(None, block.fields.map(|plan| object! { ..plan.copied(SUMMARY) }))
}
