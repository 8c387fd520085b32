//! The artifact that truthfully reports what was derived.

use super::evidence::{self, file_record};
use super::expected::{CheckedAlready, Expected, OnlyIf, Prose, list, messages, object, text};
use super::{assessment, claims, savings};
use crate::packet::base::{Checked, Digest, Input, Workspace};
use crate::packet::evidence::basis::{self, Basis};
use crate::packet::files::{Context, Stated};
use crate::packet::verdict::{Check, Conclusions, Derived, Gate, Gates};

/// Causes come before their effects, so the first mismatch is the telling one.
pub fn check(
    artifact: Stated,
    found: &Derived,
    concluded: &Conclusions,
    hash: Digest,
    workspace: &mut Workspace,
) -> Checked {
    let (Context { inputs, settings, rules, .. }, Basis { tool_manifest, preimage, digest }) =
        (found.context, &found.basis);
    let (Conclusions { gates, production, .. }, [outside, buyer, legal]) = (concluded, &found.reviews);
    // The three reviews have their records in `review_evidence`.
    let [recorded @ .., _, _, _] = Input::ALL;
    object! {
        "schema": CheckedAlready,
        "artifact_hash": CheckedAlready,
        "command_inputs": CheckedAlready,
        "tool_manifest": CheckedAlready,
        "review_basis": object! {
            "schema": basis::SCHEMA,
            "inputs": preimage.get("inputs"),
            "config": preimage.get("config"),
            "sha256": digest,
        },
        "inputs": object! {
            "tool_manifest": object! { "sha256": tool_manifest },
            "review_basis": object! { "sha256": digest },
            "corpus": settings.corpus.name(),
            ..recorded.map(|input| (input.name(), file_record(inputs, input)))
        },
        "savings_report": savings::report(found),
        "assurance_scopes": OnlyIf(rules.self_reported_log, savings::assurance_scopes(found)),
        "attestation_verification": evidence::attestation(found),
        "t1_manifest_attestation_binding": evidence::binding(found),
        "research_assessment": assessment::research(found, concluded.research),
        "provider_export_manifest": evidence::provider_manifest(found),
        "corpus_manifest": evidence::corpus_manifest(found),
        "validation_plan": evidence::validation_plan(found),
        "review_evidence": object! {
            ..[outside, buyer, legal].map(|it| (it.channel.input.name(), evidence::review(it, inputs)))
        },
        "production_readiness_if_claimed": object! {
            "label": production.label.name(),
            "reasons": messages(production.reasons),
            "audit_clean": true,
        },
        "gates": four_gates(gates),
        "external_blockers": list(|| gates.blockers().map(Check::blocker_name).map(text)),
        "ship_scope": gates.ship_scope().name(),
        "claim_register": claims::register(concluded),
        "claim_allowed": claims::allowed(concluded),
        "claim_evidence_manifest": claims::manifest(concluded, hash),
    }
    .check(artifact, workspace)
}

fn four_gates(gates: &Gates) -> impl Expected {
    let failed = move |gate| list(move || gates.failed(gate).map(|check| check.name));
    let check = |check: Check| object! { "name": check.name, "pass": check.outcome, "detail": Prose };
    let gate = move |gate| {
        object! {
            "checks": list(|| gates.checks(gate).map(check)),
            "failed": failed(gate),
            "fail_names": messages(0),
            "status": gates.status(gate),
        }
    };
    object! {
        "product": gate(Gate::Product),
        "science": gate(Gate::Science),
        "external_review": gate(Gate::ExternalReview),
        "kill": object! { "triggers": failed(Gate::Kill), "status": gates.status(Gate::Kill) },
    }
}
