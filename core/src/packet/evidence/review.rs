//! The outside review, the buyer's feedback and the legal review.

use super::basis::{Basis, bindings};
use super::block::Block;
use super::object::{Object, concrete, each_element, lists};
use crate::packet::base::{Cause, ClaimId, Input, Judgement, ensure, ensure_is};
use crate::packet::python::{Scratch, collapsed};
use crate::packet::{files::Context, privacy::Vocabulary};

/// A buyer must reach one of these.
pub const MATERIALITY: [(&str, f64); 2] =
    [("avoidable_spend_pct", 10.0), ("plausible_monthly_savings_usd", 5000.0)];

/// What sets one kind of review apart.
pub struct Channel {
    pub input: Input,
    /// The member that names who speaks.
    pub actor: &'static str,
    /// It must give one of these verdicts, and list all of these claims.
    verdicts: &'static [&'static str],
    claims: &'static [ClaimId],
    own_rules: fn(Object, &mut Scratch) -> Judgement,
}

const CHANNELS: [Channel; 3] = [
    Channel {
        input: Input::OutsideReview,
        actor: "reviewer",
        verdicts: &["pass", "verified", "accepted"],
        claims: &[ClaimId::ExternalVerifiedSavings],
        own_rules: outside_rules,
    },
    Channel {
        input: Input::BuyerFeedback,
        actor: "buyer",
        verdicts: &["qualified_interest", "pilot", "paid_trial", "pass", "accepted"],
        claims: &[ClaimId::ExternalVerifiedSavings],
        own_rules: buyer_rules,
    },
    Channel {
        input: Input::LegalReview,
        actor: "reviewer",
        verdicts: &["approved", "approved_with_limits", "pass"],
        claims: &[ClaimId::ExternalVerifiedSavings, ClaimId::TradeableToken],
        own_rules: legal_rules,
    },
];

pub struct Review<'a> {
    pub channel: &'static Channel,
    pub block: Block<'a>,
}

/// The outside review, the buyer's and the legal one.
pub fn judge<'a>(
    context: &Context<'a>,
    basis: &Basis,
    manifests: [&Block; 2],
    scratch: &mut Scratch,
) -> [Review<'a>; 3] {
    let Context { inputs, now, .. } = context;
    let not_before = manifests.iter().filter_map(|it| it.date(scratch)).map(|date| date.instant).max();
    // A review binds these two only if the packet has them.
    let is_bound = |it| !matches!(it, Input::T1Manifest | Input::ProviderManifest) || inputs.file(it).is_ok();
    let digests =
        [("tool_manifest_sha256", Some(basis.tool_manifest)), ("review_basis_sha256", Some(basis.digest))];
    CHANNELS.each_ref().map(|channel| {
        let block = Block::judge(channel.input, inputs.object(channel.input), |review| {
            review.is_text("schema", "kry_external_evidence/v1")?;
            review.is_text("kind", channel.input.name())?;
            context.scan(channel.input, Vocabulary::Open, scratch)?;
            review.binds(bindings(inputs, is_bound).chain(digests))?;
            let date = review.valid_date("date", *now, scratch)?;
            review
                .check("date", |_| ensure(Some(date.instant) >= not_before, "is before a manifest's date"))?;
            review.are_concrete(["evidence_source", "evidence_reference", channel.actor], scratch)?;
            review.require("verdict", "one that this kind of review passes with", |verdict| {
                scratch.folded(verdict).is_some_and(|verdict| channel.verdicts.contains(&verdict))
            })?;
            review.check("reviewed_claims", |ids| {
                let is_id = |text: &str| ClaimId::ALL.iter().any(|id| id.name() == text);
                each_element(ids, |id| {
                    ensure_is(scratch.trimmed(id).is_some_and(is_id), "a list of claim ids")
                })?;
                lists(ids, channel.claims.iter().map(|id| id.name()), scratch)
            })?;
            (channel.own_rules)(review, scratch)
        });
        Review { channel, block }
    })
}

fn outside_rules(review: Object, _: &mut Scratch) -> Judgement {
    let checks = words![verify_artifact_command_run doctor_command_run claim_register_checked
        claim_evidence_manifest_checked finops_report_checked hash_bindings_checked template_schema_absent
        no_private_packet_material revocation_or_void_status_checked];
    let results = words![verify_artifact_ok finops_report_rendered
        claim_register_external_verified_savings_allowed claim_register_tradeable_token_forbidden
        claim_evidence_manifest_complete no_invalid_revoked_or_voided_mints_known];
    let error_counts = ["verify_artifact_error_count", "doctor_fail_count"];
    review.are_true(["independent"])?;
    review.within("reviewer_artifact_checks", |done| done.are_true(checks))?;
    review.within("reviewer_command_outputs", |outputs| {
        outputs.are_true(results)?;
        outputs.check_each(error_counts, |count| ensure_is(count.as_u64() == Some(0), "0"))
    })
}

fn buyer_rules(review: Object, scratch: &mut Scratch) -> Judgement {
    let gates = words![proof_required_reader_named provider_or_bill_data_named request_or_gateway_logs_named
        baseline_accepted authority_named quality_or_slo_named materiality_named
        seven_day_window_or_data_supplied];
    let context = words![proof_required_reader provider_or_bill_data_source
        request_or_gateway_metadata_source baseline_reference authority_basis quality_or_slo_boundary
        materiality_basis sample_window];
    review.are_concrete(["buyer_role"], scratch)?;
    review.within("buyer_local_evidence_gates", |passed| passed.are_true(gates))?;
    review.within("buyer_threshold_context", |given| given.are_concrete(context, scratch))?;
    review.within("buyer_materiality", |figures| {
        let mut is_material = false;
        for (key, bar) in MATERIALITY.into_iter().filter(|(key, _)| figures.0.get(key).is_some()) {
            let figure = figures.get(key).as_f64().filter(|figure| *figure >= 0.0);
            is_material |= figure.ok_or(Cause::new("is not a number from 0").in_field(key))? >= bar;
        }
        ensure(is_material, "reaches neither 10% of spend nor $5,000 a month")
    })
}

fn legal_rules(review: Object, scratch: &mut Scratch) -> Judgement {
    let checks = words![external_claim_text_checked retained_dollars_language_checked
        credit_settlement_language_checked routing_permission_language_checked carbon_language_checked
        tradeable_token_disclaimer_checked non_transferable_scope_checked legal_limitations_recorded];
    review.are_true(["external_claim_allowed", "tradeable_token_disclaimed"])?;
    review.within("legal_claim_checks", |done| done.are_true(checks))?;
    review.check("legal_limitations", |limits| each_element(limits, |limit| concrete(limit, scratch)))
}

/// No two reviews have the same reference, or come from the same party.
pub fn are_distinct([outside, buyer, legal]: &[Review; 3]) -> Judgement {
    const REFERENCE: &str = "evidence_reference";
    let folded = |value| collapsed(value).flat_map(char::to_lowercase);
    for (earlier, later) in [(outside, buyer), (outside, legal), (buyer, legal)] {
        for (earlier_key, key) in [(REFERENCE, REFERENCE), (earlier.channel.actor, later.channel.actor)] {
            let (first, second) = (earlier.block.get(earlier_key), later.block.get(key));
            let differs = folded(first).next().is_none() || folded(first).ne(folded(second));
            let judgement = ensure(differs, "is the same as in another review");
            judgement.map_err(|cause| cause.in_field(key).in_input(later.channel.input))?;
        }
    }
    Ok(())
}
