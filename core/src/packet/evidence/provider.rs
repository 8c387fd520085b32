//! The provider export manifest, which says where the provider's rows came from.

use super::{Block, Context, is, is_count_of};
use crate::packet::Workspace;
use crate::packet::cause::ensure;
use crate::packet::date::same_instant;
use crate::packet::expected::{Expected, object};
use crate::packet::inputs::{Input, Inputs};
use crate::packet::privacy::Vocabulary;
use crate::packet::rows::Export;

const SCHEMA: &str = "kry_provider_export_manifest/v1";
const SUMMARY: [&str; 8] = [
    "schema",
    "provider",
    "export_source",
    "export_reference",
    "date",
    "reconciliation_mode",
    "provider_record_count",
    "collection_window",
];

pub(in crate::packet) fn judge<'a>(
    context: Context<'a>,
    export: &Export,
    workspace: &mut Workspace,
) -> Block<'a> {
    let Context { inputs, settings, now } = context;
    Block::judge(inputs.object(Input::ProviderManifest), Input::ProviderManifest, |manifest| {
        manifest.is_text("schema", SCHEMA)?;
        manifest.binds([Input::ProviderExport, Input::T1Manifest], inputs)?;
        manifest.are_concrete(["provider", "export_source", "export_reference"], workspace)?;
        manifest.valid_date("date", now, workspace)?;
        manifest.are_true(["non_synthetic"])?;
        let window = manifest.valid_window(workspace)?;
        let bounds = [(settings.since, window.since), (settings.until, window.until)];
        let is_as_set = bounds.into_iter().all(|(set, bound)| set.is_none_or(|set| same_instant(set, bound)));
        manifest.check("collection_window", |_| {
            is(is_as_set, "the since and until that the packet was built with")
        })?;
        manifest.is_text("reconciliation_mode", settings.mode.name())?;
        inputs.scan(Input::ProviderExport, Vocabulary::ProviderExport, workspace)?;
        manifest.require("provider_record_count", "a positive integer", |count| {
            count.is_count() && count.is_truthy()
        })?;
        let Some(rows) = export.as_ref().map_err(|cause| *cause)? else { return Ok(()) };
        manifest.require("provider_record_count", "the number of rows", |count| {
            is_count_of(count, rows.tally.count)
        })?;
        ensure(rows.tally.total() > 0, "the provider's export has no tokens")
    })
}

pub(in crate::packet) fn expected(block: &Block, inputs: &Inputs, export: &Export) -> impl Expected {
    let token_total = export.as_ref().ok().and_then(Option::as_ref).map(|rows| rows.tally.total());
    let summary = block
        .fields
        .map(|manifest| object! { "provider_token_total": token_total, ..manifest.copied(SUMMARY) });
    block.expected(Some(inputs.file(Input::ProviderManifest)), summary)
}
