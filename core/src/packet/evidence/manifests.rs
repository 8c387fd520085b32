//! The two manifests, which say where the provider's rows and the usage log came from.

use super::{basis::bindings, block::Block};
use crate::packet::base::Input::{self, ProviderExport, ProviderManifest, T1Manifest, UsageLog};
use crate::packet::files::{Context, Corpus};
use crate::packet::python::{Scratch, same_instant};
use crate::packet::{base::ensure, privacy::Vocabulary, reconcile::Export};

pub fn judge_provider<'a>(context: &Context<'a>, export: &Export, scratch: &mut Scratch) -> Block<'a> {
    let Context { inputs, settings, now, .. } = context;
    Block::judge(ProviderManifest, inputs.object(ProviderManifest), |manifest| {
        manifest.is_text("schema", "kry_provider_export_manifest/v1")?;
        manifest.binds(bindings(inputs, |input| matches!(input, ProviderExport | T1Manifest)))?;
        manifest.are_concrete(["provider", "export_source", "export_reference"], scratch)?;
        manifest.valid_date("date", *now, scratch)?;
        manifest.are_true(["non_synthetic"])?;
        let window = manifest.valid_window(scratch)?;
        let is_as_set = settings.since.is_none_or(|since| same_instant(since, window.since))
            && settings.until.is_none_or(|until| same_instant(until, window.until));
        manifest.require(
            "collection_window",
            "the since and until that the packet was built with",
            |_| is_as_set,
        )?;
        manifest.is_text("reconciliation_mode", settings.mode.name())?;
        context.scan(ProviderExport, Vocabulary::ProviderExport, scratch)?;
        manifest
            .require("provider_record_count", "a positive integer", |it| it.is_count() && it.is_truthy())?;
        let billed = match export {
            Export::Rows(_, billed) => billed,
            Export::Scalar => return Ok(()),
            Export::Unusable(cause) => return Err(*cause),
        };
        manifest
            .require("provider_record_count", "the number of rows", |it| it.as_u64() == Some(billed.count))?;
        ensure(billed.total() > 0, "the provider's export has no tokens")
    })
}

pub fn judge_corpus<'a>(context: &Context<'a>, records: u64, scratch: &mut Scratch) -> Block<'a> {
    let is_bound = |input| matches!(input, UsageLog | ProviderExport | ProviderManifest | T1Manifest);
    Block::judge(Input::CorpusManifest, context.inputs.object(Input::CorpusManifest), |manifest| {
        manifest.is_text("schema", "kry_corpus_manifest/v1")?;
        manifest.binds(bindings(&context.inputs, is_bound))?;
        manifest.is_text("corpus", Corpus::Real.name())?;
        manifest.are_true(["non_synthetic"])?;
        manifest.valid_date("date", context.now, scratch)?;
        manifest.are_concrete(["source", "source_reference"], scratch)?;
        manifest.valid_window(scratch)?;
        manifest.require("record_count", "the number of usage records", |it| it.as_u64() == Some(records))
    })
}
