//! Runs every rule on the input files.

use crate::packet::base::{Digest, Fault, Workspace};
use crate::packet::evidence::{
    attestation::Attestation, basis::Basis, block::Block, manifests, plan, review, t1::Binding,
};
use crate::packet::files::{Context, Stated};
use crate::packet::python::{Scratch, Window};
use crate::packet::reconcile::{Export, Reconciliation};
use crate::packet::usage::{Savings, Usage};

/// What the gates decide on.
pub struct Derived<'a> {
    pub context: &'a Context<'a>,
    pub basis: Basis<'a>,
    pub usage: Usage<'a>,
    pub savings: Savings,
    pub attestation: Attestation<'a>,
    pub binding: Binding<'a>,
    pub export: Export<'a>,
    pub reconciliation: Reconciliation<'a>,
    pub provider: Block<'a>,
    pub corpus: Block<'a>,
    /// The collection windows of those two manifests.
    pub windows: [Option<Window>; 2],
    pub plan: Block<'a>,
    pub reviews: [review::Review<'a>; 3],
}

impl<'a> Derived<'a> {
    /// Only the names of its classes and its unpriced models are taken from the `artifact`, to serve as an index.
    pub fn new(
        context: &'a Context<'a>,
        artifact: Stated,
        tool_manifest: Digest,
        scratch: &mut Scratch,
        workspace: &mut Workspace<'a>,
    ) -> Result<Self, Fault> {
        let basis = Basis::new(context, tool_manifest, workspace)?;
        let usage = Usage::read(context, artifact, scratch, workspace)?;
        let savings = usage.totals.savings();

        let attestation = Attestation::judge(context, workspace)?;
        let binding = Binding::judge(context, &attestation, scratch, workspace)?;
        let export = Export::read(context, workspace)?;
        let reconciliation = Reconciliation::new(context, &export, workspace)?;

        let provider = manifests::judge_provider(context, &export, scratch);
        let corpus = manifests::judge_corpus(context, savings.records, scratch);
        let windows = [provider.window(scratch), corpus.window(scratch)];
        let (usage_records, agreement) = (savings.records, reconciliation.agreement);
        let results = plan::Results { corpus: &corpus, provider: &provider, usage_records, agreement };
        let plan = plan::judge(context, &results, scratch);
        let reviews = review::judge(context, &basis, [&provider, &corpus], scratch);
        Ok(Self {
            context,
            basis,
            usage,
            savings,
            attestation,
            binding,
            export,
            reconciliation,
            provider,
            corpus,
            windows,
            plan,
            reviews,
        })
    }

    pub fn windows_align(&self) -> bool {
        Window::are_same(self.windows[0], self.windows[1])
    }
}
