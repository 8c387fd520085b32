//! Everything that the input files give, and the artifact that reports it truthfully.

use super::artifact::{self, Artifact};
use super::basis::Basis;
use super::claims::{Register, blocker_name};
use super::date::Window;
use super::evidence::attestation::Attestation;
use super::evidence::review::{self, Review};
use super::evidence::t1::Binding;
use super::evidence::{Block, Context, corpus, plan, provider};
use super::expected::{CheckedAlready, Expected, Text, list, object};
use super::gates::Gates;
use super::inputs::Input;
use super::readiness::Rating;
use super::reconciliation::Reconciliation;
use super::rows::{Export, Rows};
use super::savings::{Classes, Savings, Usage};
use super::settings::Corpus;
use super::text::Digest;
use super::{Fault, Workspace, assessment};

/// What the gates decide on.
pub(super) struct Findings<'a> {
    pub context: Context<'a>,
    pub basis: Basis,
    pub usage: Usage<'a>,
    pub savings: Savings,
    pub attestation: Attestation<'a>,
    pub binding: Binding<'a>,
    export: Export<'a>,
    pub reconciliation: Reconciliation<'a>,
    pub provider: Block<'a>,
    pub corpus: Block<'a>,
    /// The collection windows of those two manifests.
    pub windows: [Option<Window>; 2],
    pub plan: Block<'a>,
    pub reviews: [Review<'a>; 3],
}

impl<'a> Findings<'a> {
    pub fn new(
        artifact: &Artifact<'a>,
        tool_manifest: Digest,
        context: Context<'a>,
        workspace: &mut Workspace<'a>,
    ) -> Result<Self, Fault> {
        let Context { inputs, settings, .. } = context;
        let basis = Basis::new(tool_manifest, inputs, settings, workspace)?;

        let classes = Classes::listed_in(artifact.root.nested(&["savings_report", "by_class"])?, workspace)?;
        let usage = Usage::read(inputs.usage_log()?, classes, workspace)?;
        let savings = usage.totals.figures();

        let attestation = Attestation::judge(inputs, workspace)?;
        let binding = Binding::judge(inputs, &attestation, workspace);
        let export = Rows::read(inputs, settings, workspace)?;
        let reconciliation = Reconciliation::new(inputs, &export, settings, workspace)?;

        let provider = provider::judge(context, &export, workspace);
        let corpus = corpus::judge(context, savings.records, workspace);
        let windows = [provider.window(workspace), corpus.window(workspace)];
        let (usage_records, agreement) = (savings.records, reconciliation.fraction);
        let results = plan::Results { corpus: &corpus, provider: &provider, usage_records, agreement };
        let plan = plan::judge(context, &results, workspace);
        let reviews = review::judge(context, &basis, [&provider, &corpus], workspace);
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
        let [provider, corpus] = self.windows;
        Window::are_same(provider, corpus)
    }

    pub fn research(&self) -> Rating {
        Rating::of_research(&self.reconciliation, self.context.settings)
    }

    pub fn production(&self) -> Rating {
        let blocks = [&self.corpus, &self.plan, &self.provider, &self.binding.block];
        let is_real = self.context.settings.corpus == Corpus::Real
            && blocks.iter().all(|block| block.outcome.is_ok())
            && self.windows_align()
            && self.usage.is_public.is_ok();
        Rating::new(&self.reconciliation, self.context.settings, is_real)
    }

    /// The whole artifact. Causes come before their effects, so the first mismatch is the telling one.
    pub fn expected(&self, gates: &Gates, register: &Register, hash: &Digest) -> impl Expected {
        let Context { inputs, settings, .. } = self.context;
        let ([outside, buyer, legal], production) = (&self.reviews, self.production());
        let [files @ .., _, _, _] = Input::ALL;
        object! {
            "schema": artifact::SCHEMA,
            "artifact_hash": hash,
            "command_inputs": CheckedAlready,
            "tool_manifest": CheckedAlready,
            "review_basis": self.basis.expected(inputs, settings),
            "inputs": object! {
                "tool_manifest": object! { "sha256": self.basis.tool_manifest },
                "review_basis": object! { "sha256": self.basis.digest },
                "corpus": settings.corpus.name(),
                ..files.map(|input| (input.name(), inputs.file(input)))
            },
            "savings_report": self.usage.expected(&self.savings),
            "attestation_verification": self.attestation.expected(),
            "t1_manifest_attestation_binding": self.binding.expected(inputs),
            "research_assessment": assessment::expected(self),
            "provider_export_manifest": provider::expected(&self.provider, inputs, &self.export),
            "corpus_manifest": corpus::expected(&self.corpus, inputs),
            "validation_plan": plan::expected(&self.plan),
            "review_evidence": object! {
                "outside_review": outside.expected(inputs),
                "buyer_feedback": buyer.expected(inputs),
                "legal_review": legal.expected(inputs),
            },
            "production_readiness_if_claimed": object! {
                "label": production.label.name(),
                "reasons": production.expected_reasons(),
                "audit_clean": true,
            },
            "gates": gates.expected(),
            "external_blockers": list(|| gates.blockers().map(blocker_name).map(Text)),
            "ship_scope": gates.ship_scope().name(),
            "claim_register": register.expected_register(),
            "claim_allowed": register.expected_allowed(),
            "claim_evidence_manifest": register.expected_manifest(hash),
        }
    }
}
