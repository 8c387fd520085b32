//! The FinOps report, which a buyer reads in place of the artifact.
//!
//! An external packet's report is checked line by line. In any other, the lines that state the status, the
//! figures, the claims and the gates must each stand once and be true, and the rest is not verified.

mod format;
mod reader;
mod wording;

use super::claims;
use crate::json::{Kind, Value};
use crate::packet::base::{ARTIFACT, Checked, ClaimId, Digest, Printed, T1_SCHEMA, spelling};
use crate::packet::evidence::{block::Object, plan, review::MATERIALITY};
use crate::packet::verdict::{Check, ClaimStatus, Conclusions, Derived, Gate, Gates, ShipScope};
use format::{cleaned, dollars, grouped, kry, or_unavailable, percent, share};
use reader::Lines;
use wording::Wording;

const DOCTOR_COMMAND: &str = "python3 scripts/kry_doctor.py --artifact artifact.json";

pub fn check(file: &[u8], found: &Derived, concluded: &Conclusions, hash: Digest) -> Checked {
    let scope = concluded.gates.ship_scope();
    let report = &mut Lines::new(file, scope == ShipScope::External)?;
    let wording = Wording::under(found.context.rules);
    let headline = match scope {
        ShipScope::External => "External verified-savings candidate",
        ShipScope::Internal => "Internal/demo efficiency artifact",
        ShipScope::DoNotShip => "Do not ship",
    };
    report.layout(["# KRY Retained-Dollars Report", ""])?;
    report.layout(wording.opening_caveat)?;
    report.labelled("Status", headline)?;
    report.labelled("Ship scope", format_args!("`{scope}`"))?;
    report.labelled("Artifact hash", format_args!("`{hash}`"))?;
    figures(report, wording, found)?;
    claim_status(report, wording, concluded)?;
    gate_summary(report, &concluded.gates)?;
    claim_evidence(report, concluded, hash)?;
    if scope != ShipScope::External {
        return Ok(());
    }
    validation_plan(report, found)?;
    binding(report, found)?;
    materiality(report, found)?;
    provenance(report, found)?;
    report.heading("## Verification")?;
    report.labelled("- Verified command", format_args!("`{}`", claims::VERIFY_COMMAND))?;
    report.labelled("- Doctor command", format_args!("`{DOCTOR_COMMAND}`"))?;
    report.next(wording.last_line)?;
    report.end()
}

fn figures(report: &mut Lines, wording: &Wording, Derived { savings, attestation, .. }: &Derived) -> Checked {
    report.heading(wording.savings_heading)?;
    report.labelled(wording.saved_label, dollars(savings.saved_usd))?;
    report.labelled("- Saved amount", kry(savings.saved_kry))?;
    let (spend_usd, spend_kry) = (dollars(savings.spend_usd), kry(savings.spend_kry));
    report.labelled(wording.spend_label, format_args!("{spend_usd} ({spend_kry})"))?;
    report.layout(wording.spend_caveat)?;
    report.labelled("- Efficiency ratio", share(savings.efficiency_ratio))?;
    report.heading("## Veracity")?;
    report.labelled(wording.floor_label, share(savings.veracity_floor))?;
    report.layout(wording.floor_caveat)?;
    if let Some(label) = wording.declared_floor_label {
        let floor = attestation.declared_floor().ok().and_then(Value::as_f64);
        report.labelled(label, share(floor.unwrap_or(0.0)))?;
    }
    report.labelled("- Self-reported", kry(savings.self_reported_kry))?;
    report.labelled("- Holdout-validated", kry(savings.holdout_validated_kry))?;
    report.labelled("- Provider-metered", kry(savings.provider_metered_kry))
}

fn claim_status(report: &mut Lines, wording: &Wording, concluded: &Conclusions) -> Checked {
    let is_allowed = concluded.status(ClaimId::ExternalVerifiedSavings) == ClaimStatus::Allowed;
    let external = if is_allowed { "ALLOWED AS CANDIDATE" } else { "BLOCKED" };
    report.heading("## Claim Status")?;
    report.layout(wording.claims_caveat)?;
    report.labelled("- External verified-savings claim", external)?;
    report.labelled("- Provider reconciled", concluded.status(ClaimId::ProviderReconciled))?;
    report.labelled("- Real corpus validated", concluded.status(ClaimId::RealCorpusValidated))?;
    report.labelled("- External review complete", concluded.status(ClaimId::ExternalReviewComplete))?;
    report.labelled("- Tradeable token", concluded.status(ClaimId::TradeableToken))?;
    report.layout([""])?;
    report.list("External blockers", concluded.gates.blockers().map(Check::blocker_name))
}

fn gate_summary(report: &mut Lines, gates: &Gates) -> Checked {
    report.heading("## Gate Summary")?;
    let labels = ["- Product gate", "- Science gate", "- External-review gate", "- Kill gate"];
    for (label, gate) in labels.into_iter().zip(Gate::ALL) {
        report.labelled(label, gates.status(gate))?;
    }
    let triggers = Printed(|f| {
        let mut names = gates.failed(Gate::Kill).map(|trigger| trigger.name);
        f.write_str(names.next().unwrap_or("none"))?;
        names.try_for_each(|name| write!(f, ", {name}"))
    });
    report.labelled("- Kill triggers", triggers)
}

fn claim_evidence(report: &mut Lines, concluded: &Conclusions, hash: Digest) -> Checked {
    let rows = ClaimId::ALL.map(|claim| (claim, concluded.status(claim), concluded.blockers(claim).count()));
    let [allowed, blocked, forbidden] =
        ClaimStatus::ALL.map(|it| rows.iter().filter(|row| row.1 == it).count());
    let (total, blockers) = (rows.len(), rows.iter().map(|row| row.2).sum::<usize>());
    let statuses = Printed(|f| write!(f, "{allowed} allowed; {blocked} blocked; {forbidden} forbidden"));
    report.heading("## Claim Evidence Manifest")?;
    report.layout([format_args!("- Schema: {}", claims::MANIFEST_SCHEMA)])?;
    report.labelled("- Artifact binding", format_args!("{ARTIFACT} @ {hash}"))?;
    report.labelled("- Ship scope", concluded.gates.ship_scope())?;
    report.labelled("- Claims", format_args!("{total} total; {statuses}; {blockers} blockers"))?;
    rows.into_iter().try_for_each(|(claim, status, blockers)| {
        let (label, refs) = (Printed(|f| write!(f, "- {claim}")), claims::evidence(claim).len());
        report.labelled(label, format_args!("{status}; evidence refs {refs}; blockers {blockers}"))
    })
}

fn validation_plan(report: &mut Lines, Derived { plan, context, .. }: &Derived) -> Checked {
    let count = |key| or_unavailable(plan.get(key).as_u64().map(grouped));
    let [since, until] = ["since", "until"].map(|bound| Object(plan.get("collection_window")).get(bound));
    let window = Printed(|f| write!(f, "{} to {}", cleaned(since), cleaned(until)));
    let is_written_as_text = since.kind() == Kind::String && until.kind() == Kind::String;
    let is_integer = plan.get("tolerance").kind() == Kind::Integer;
    let tolerance = or_unavailable(is_integer.then(|| grouped(spelling(context.settings.tolerance))));
    let tolerance_pct = or_unavailable(plan.get("tolerance_pct").as_f64().map(percent));
    let agreement = or_unavailable(plan.get("min_independent_agreement").as_f64().map(share));
    report.heading("## Validation Plan")?;
    report.labelled("- Schema", plan::SCHEMA)?;
    report.labelled("- Registered date", cleaned(plan.get("registered_date")))?;
    report.labelled("- Provider", cleaned(plan.get("provider")))?;
    report.labelled("- Reconciliation mode", context.settings.mode)?;
    report.labelled("- Collection window", or_unavailable(is_written_as_text.then_some(window)))?;
    report
        .labelled("- Tolerance", format_args!("{tolerance} records; aggregate tolerance {tolerance_pct}"))?;
    report.labelled("- Minimum provider records", count("min_provider_records"))?;
    report.labelled("- Minimum usage records", count("min_usage_records"))?;
    report.labelled("- Minimum independent agreement", agreement)
}

fn binding(report: &mut Lines, Derived { binding, .. }: &Derived) -> Checked {
    report.heading("## T1 Attestation Binding")?;
    report.labelled("- Schema", T1_SCHEMA)?;
    report.labelled("- Source mint log SHA-256", cleaned(binding.source_digest))?;
    report.labelled("- Manifest receipts", grouped(binding.counts.receipts))?;
    report.labelled("- Attestation provider-metered links", grouped(binding.counts.links))?;
    report.labelled("- Matched links", grouped(binding.counts.matched))
}

fn materiality(report: &mut Lines, found: &Derived) -> Checked {
    let [_, buyer, _] = &found.reviews;
    let [(spend, spend_bar), (monthly, monthly_bar)] =
        MATERIALITY.map(|(key, bar)| (Object(buyer.block.get("buyer_materiality")).get(key).as_f64(), bar));
    let (spend, monthly) = (or_unavailable(spend.map(percent)), or_unavailable(monthly.map(dollars)));
    report.heading("## Buyer Materiality")?;
    report.labelled("- Avoidable spend threshold", format_args!("{spend} / {}", percent(spend_bar)))?;
    report.labelled("- Monthly savings threshold", format_args!("{monthly} / {}", dollars(monthly_bar)))
}

fn provenance(report: &mut Lines, Derived { provider, corpus, reviews, .. }: &Derived) -> Checked {
    report.heading("## Evidence Provenance")?;
    let export = ["provider", "export_source", "export_reference", "date"].map(|key| provider.get(key));
    report.labelled("- Provider export", format::provenance(export))?;
    let log = ["corpus", "source", "source_reference", "date"].map(|key| corpus.get(key));
    report.labelled("- Corpus manifest", format::provenance(log))?;
    for (label, review) in ["- Outside review", "- Buyer feedback", "- Legal review"].into_iter().zip(reviews)
    {
        let origin = [review.channel.actor, "evidence_source", "evidence_reference", "date"];
        let origin = format::provenance(origin.map(|key| review.block.get(key)));
        report.labelled(label, format_args!("{origin}; verdict {}", cleaned(review.block.get("verdict"))))?;
    }
    Ok(())
}
