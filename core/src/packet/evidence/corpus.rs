//! The corpus manifest, which says where the usage log came from.

use super::{Block, Context, is_count_of};
use crate::packet::Workspace;
use crate::packet::expected::{Expected, object};
use crate::packet::inputs::{Input, Inputs};
use crate::packet::settings::Corpus;

const SCHEMA: &str = "kry_corpus_manifest/v1";
const SUMMARY: [&str; 8] = [
    "schema",
    "corpus",
    "date",
    "source",
    "source_reference",
    "record_count",
    "collection_window",
    "validation_plan",
];

pub(in crate::packet) fn judge<'a>(
    context: Context<'a>,
    records: u64,
    workspace: &mut Workspace,
) -> Block<'a> {
    let Context { inputs, now, .. } = context;
    Block::judge(inputs.object(Input::CorpusManifest), Input::CorpusManifest, |manifest| {
        manifest.is_text("schema", SCHEMA)?;
        manifest.binds(
            [Input::UsageLog, Input::ProviderExport, Input::ProviderManifest, Input::T1Manifest],
            inputs,
        )?;
        manifest.is_text("corpus", Corpus::Real.name())?;
        manifest.are_true(["non_synthetic"])?;
        manifest.valid_date("date", now, workspace)?;
        manifest.are_concrete(["source", "source_reference"], workspace)?;
        manifest.valid_window(workspace)?;
        manifest.require("record_count", "the number of usage records", |count| is_count_of(count, records))
    })
}

pub(in crate::packet) fn expected(block: &Block, inputs: &Inputs) -> impl Expected {
    let summary = block.fields.map(|manifest| object! { ..manifest.copied(SUMMARY) });
    block.expected(Some(inputs.file(Input::CorpusManifest)), summary)
}
