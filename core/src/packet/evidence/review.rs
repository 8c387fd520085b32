//! The outside review, the buyer's feedback and the legal review.

use super::{Block, Context, Fields, Outcome, each_element, is, is_count_of, lists};
use crate::json::Value;
use crate::packet::basis::Basis;
use crate::packet::cause::ensure;
use crate::packet::claims::{self, EXTERNAL_CLAIM, TRADEABLE_TOKEN};
use crate::packet::date::Date;
use crate::packet::expected::{Expected, Rule, object};
use crate::packet::inputs::{Input, Inputs};
use crate::packet::privacy::Vocabulary;
use crate::packet::{Cause, Workspace, text};

const SCHEMA: &str = "kry_external_evidence/v1";
/// Besides `kind`. It is the same for all three.
const SUMMARY: [&str; 18] = [
    "schema",
    "date",
    "verdict",
    "evidence_source",
    "evidence_reference",
    "reviewer",
    "reviewer_artifact_checks",
    "reviewer_command_outputs",
    "buyer",
    "buyer_role",
    "buyer_local_evidence_gates",
    "buyer_threshold_context",
    "buyer_materiality",
    "external_claim_allowed",
    "tradeable_token_disclaimed",
    "legal_claim_checks",
    "legal_limitations",
    "reviewed_claims",
];

/// A buyer must reach one of these.
pub(in crate::packet) const MATERIALITY: [(&str, f64); 2] =
    [("avoidable_spend_pct", 10.0), ("plausible_monthly_savings_usd", 5000.0)];

/// What sets one kind of review apart.
struct Channel {
    input: Input,
    /// The field that names who speaks.
    actor: &'static str,
    verdicts: &'static [&'static str],
    claims: &'static [&'static str],
    own_rules: fn(Fields, &mut Workspace) -> Outcome,
}

const CHANNELS: [Channel; 3] = [
    Channel {
        input: Input::OutsideReview,
        actor: "reviewer",
        verdicts: &["pass", "verified", "accepted"],
        claims: &[EXTERNAL_CLAIM],
        own_rules: outside_rules,
    },
    Channel {
        input: Input::BuyerFeedback,
        actor: "buyer",
        verdicts: &["qualified_interest", "pilot", "paid_trial", "pass", "accepted"],
        claims: &[EXTERNAL_CLAIM],
        own_rules: buyer_rules,
    },
    Channel {
        input: Input::LegalReview,
        actor: "reviewer",
        verdicts: &["approved", "approved_with_limits", "pass"],
        claims: &[EXTERNAL_CLAIM, TRADEABLE_TOKEN],
        own_rules: legal_rules,
    },
];

pub(in crate::packet) struct Review<'a> {
    channel: &'static Channel,
    pub block: Block<'a>,
}

/// The three reviews, in the order of [`Input::REVIEWS`].
pub(in crate::packet) fn judge<'a>(
    context: Context<'a>,
    basis: &Basis,
    manifests: [&Block; 2],
    workspace: &mut Workspace,
) -> [Review<'a>; 3] {
    let not_before =
        manifests.iter().filter_map(|manifest| manifest.date(workspace)).max_by_key(|date| date.instant);
    CHANNELS.each_ref().map(|channel| {
        let block = Block::judge(context.inputs.object(channel.input), channel.input, |review| {
            shared_rules(review, channel, context, basis, not_before, workspace)?;
            (channel.own_rules)(review, workspace)
        });
        Review { channel, block }
    })
}

fn shared_rules(
    review: Fields,
    channel: &Channel,
    Context { inputs, now, .. }: Context,
    basis: &Basis,
    not_before: Option<Date>,
    workspace: &mut Workspace,
) -> Outcome {
    review.is_text("schema", SCHEMA)?;
    review.is_text("kind", channel.input.name())?;
    inputs.scan(channel.input, Vocabulary::Open, workspace)?;

    let always = [Input::UsageLog, Input::Attestation, Input::ProviderExport, Input::CorpusManifest];
    let if_present =
        [Input::T1Manifest, Input::ProviderManifest].into_iter().filter(|&it| inputs.file(it).is_some());
    review.binds(always.into_iter().chain(if_present), inputs)?;
    review.binds_digests([
        ("tool_manifest_sha256", Some(&basis.tool_manifest)),
        ("review_basis_sha256", Some(&basis.digest)),
    ])?;

    let date = review.valid_date("date", now, workspace)?;
    let is_early = not_before.is_some_and(|manifest| date.instant < manifest.instant);
    review.check("date", |_| ensure(!is_early, "is before a manifest's date"))?;
    review.are_concrete(["evidence_source", "evidence_reference", channel.actor], workspace)?;
    review.require("verdict", "one that this kind of review passes with", |verdict| {
        text::folded(verdict, workspace).is_some_and(|verdict| channel.verdicts.contains(&verdict))
    })?;
    review.check("reviewed_claims", |ids| {
        each_element(ids, |id| {
            is(text::trimmed(id, workspace).is_some_and(claims::is_id), "a list of claim ids")
        })?;
        channel.claims.iter().find(|id| !lists(ids, id, workspace)).map_or(Ok(()), |id| Err(Cause::lacks(id)))
    })
}

fn outside_rules(review: Fields, _: &mut Workspace) -> Outcome {
    review.are_true(["independent"])?;
    review.within("reviewer_artifact_checks", |checks| {
        checks.are_true([
            "verify_artifact_command_run",
            "doctor_command_run",
            "claim_register_checked",
            "claim_evidence_manifest_checked",
            "finops_report_checked",
            "hash_bindings_checked",
            "template_schema_absent",
            "no_private_packet_material",
            "revocation_or_void_status_checked",
        ])
    })?;
    review.within("reviewer_command_outputs", |outputs| {
        outputs.are_true([
            "verify_artifact_ok",
            "finops_report_rendered",
            "claim_register_external_verified_savings_allowed",
            "claim_register_tradeable_token_forbidden",
            "claim_evidence_manifest_complete",
            "no_invalid_revoked_or_voided_mints_known",
        ])?;
        outputs.check_each(["verify_artifact_error_count", "doctor_fail_count"], |count| {
            is(is_count_of(count, 0), "0")
        })
    })
}

fn buyer_rules(review: Fields, workspace: &mut Workspace) -> Outcome {
    review.are_concrete(["buyer_role"], workspace)?;
    review.within("buyer_local_evidence_gates", |gates| {
        gates.are_true([
            "proof_required_reader_named",
            "provider_or_bill_data_named",
            "request_or_gateway_logs_named",
            "baseline_accepted",
            "authority_named",
            "quality_or_slo_named",
            "materiality_named",
            "seven_day_window_or_data_supplied",
        ])
    })?;
    review.within("buyer_threshold_context", |context| {
        let keys = [
            "proof_required_reader",
            "provider_or_bill_data_source",
            "request_or_gateway_metadata_source",
            "baseline_reference",
            "authority_basis",
            "quality_or_slo_boundary",
            "materiality_basis",
            "sample_window",
        ];
        context.are_concrete(keys, workspace)
    })?;
    review.within("buyer_materiality", |figures| {
        let mut is_material = false;
        for (key, bar) in MATERIALITY.into_iter().filter(|(key, _)| figures.0.get(key).is_some()) {
            let figure = figures.get(key).as_f64().filter(|figure| *figure >= 0.0);
            is_material |= figure.ok_or(Cause::is_not("a number from 0").in_field(key))? >= bar;
        }
        ensure(is_material, "reaches neither 10% of spend nor $5,000 a month")
    })
}

fn legal_rules(review: Fields, workspace: &mut Workspace) -> Outcome {
    review.are_true(["external_claim_allowed", "tradeable_token_disclaimed"])?;
    review.within("legal_claim_checks", |checks| {
        checks.are_true([
            "external_claim_text_checked",
            "retained_dollars_language_checked",
            "credit_settlement_language_checked",
            "routing_permission_language_checked",
            "carbon_language_checked",
            "tradeable_token_disclaimer_checked",
            "non_transferable_scope_checked",
            "legal_limitations_recorded",
        ])
    })?;
    review.check("legal_limitations", |limits| {
        each_element(limits, |limit| text::concrete(limit, workspace).map_err(Cause::new))
    })
}

/// No two reviews have the same reference, or come from the same party.
pub(in crate::packet) fn are_distinct([outside, buyer, legal]: &[Review; 3]) -> Outcome {
    for (earlier, later) in [(outside, buyer), (outside, legal), (buyer, legal)] {
        for (left, right) in
            [("evidence_reference", "evidence_reference"), (earlier.channel.actor, later.channel.actor)]
        {
            let folded = |value| text::collapsed(value).flat_map(char::to_lowercase);
            let (first, second) = (earlier.block.get(left), later.block.get(right));
            if folded(first).next().is_some() && folded(first).eq(folded(second)) {
                return Err(Cause::new("is the same as in another review")
                    .in_field(right)
                    .in_input(later.channel.input));
            }
        }
    }
    Ok(())
}

impl<'a> Review<'a> {
    pub fn actor(&self) -> Value<'a> {
        self.block.get(self.channel.actor)
    }

    /// Unlike the others, a review's summary is never null.
    pub fn expected(&self, inputs: &Inputs) -> impl Expected {
        let (review, input) = (self.block.fields.unwrap_or(Fields(Value::NULL)), self.channel.input);
        let kind = Rule(move |saved, workspace| match review.0.get("kind") {
            Some(written) => written.check(saved, workspace),
            None => input.name().check(saved, workspace),
        });
        self.block.expected(Some(inputs.file(input)), object! { "kind": kind, ..review.copied(SUMMARY) })
    }
}
