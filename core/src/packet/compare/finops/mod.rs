//! The FinOps report, which a buyer reads in place of the artifact.
//!
//! An external packet's report is checked line by line. In any other, the lines that state the status, the
//! figures, the claims and the gates must each stand once and be true, and the rest is not verified.

mod format;
mod reader;

use super::claims::{self, ClaimStatus, DEFINITIONS, Register, blocker_name};
use super::derivation::Findings;
use super::directory::ARTIFACT;
use super::evidence::review::MATERIALITY;
use super::evidence::{Fields, plan};
use super::expected::Checked;
use super::receipts::T1_SCHEMA;
use super::text::{Digest, Printed, spelling};
use super::{Figures, Gate, Gates, Savings, ShipScope};
use crate::json::Kind;
use format::{cleaned, dollars, grouped, kry, or_unavailable, percent, share};
use reader::Report;

const DOCTOR_COMMAND: &str = "python3 scripts/kry_doctor.py --artifact artifact.json";

pub(super) fn check(file: &[u8], packet: &Figures, found: &Findings, register: &Register) -> Checked {
    let (scope, hash) = (packet.ship_scope, Digest(packet.artifact_hash));
    let report = &mut Report::new(file, scope == ShipScope::External)?;
    let headline = match scope {
        ShipScope::External => "External verified-savings candidate",
        ShipScope::Internal => "Internal/demo efficiency artifact",
        ShipScope::DoNotShip => "Do not ship",
    };
    report.layout(["# KRY Retained-Dollars Report", ""])?;
    report.labelled("Status", headline)?;
    report.labelled("Ship scope", format_args!("`{}`", scope.name()))?;
    report.labelled("Artifact hash", format_args!("`{hash}`"))?;
    figures(report, &packet.savings)?;
    claim_status(report, packet)?;
    gate_summary(report, &packet.gates)?;
    claim_evidence(report, packet, register)?;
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
    report.next("- This is retained-dollars accounting, not a tradeable token or exchange instrument.")?;
    report.end()
}

fn figures(report: &mut Report, savings: &Savings) -> Checked {
    report.heading("## Retained Dollars")?;
    report.labelled("- Retained dollars", dollars(savings.saved_usd))?;
    report.labelled("- Saved amount", kry(savings.saved_kry))?;
    report.labelled(
        "- Real spend",
        format_args!("{} ({})", dollars(savings.spend_usd), kry(savings.spend_kry)),
    )?;
    report.labelled("- Efficiency ratio", share(savings.efficiency_ratio))?;
    report.heading("## Veracity")?;
    report.labelled("- Veracity floor", share(savings.veracity_floor))?;
    report.labelled("- Self-reported", kry(savings.self_reported_kry))?;
    report.labelled("- Holdout-validated", kry(savings.holdout_validated_kry))?;
    report.labelled("- Provider-metered", kry(savings.provider_metered_kry))
}

fn claim_status(report: &mut Report, packet: &Figures) -> Checked {
    let [_, external, reconciled, real, _, _, reviewed, token] = packet.claims.map(|claim| claim.status);
    let external = if external == ClaimStatus::Allowed { "ALLOWED AS CANDIDATE" } else { "BLOCKED" };
    report.heading("## Claim Status")?;
    report.labelled("- External verified-savings claim", external)?;
    report.labelled("- Provider reconciled", reconciled.name())?;
    report.labelled("- Real corpus validated", real.name())?;
    report.labelled("- External review complete", reviewed.name())?;
    report.labelled("- Tradeable token", token.name())?;
    report.layout([""])?;
    report.list("External blockers", packet.gates.blockers().map(blocker_name))
}

fn gate_summary(report: &mut Report, gates: &Gates) -> Checked {
    report.heading("## Gate Summary")?;
    let labels = ["- Product gate", "- Science gate", "- External-review gate", "- Kill gate"];
    labels
        .into_iter()
        .zip(Gate::ALL)
        .try_for_each(|(label, gate)| report.labelled(label, gates.status(gate)))?;
    let triggers = Printed(|f| {
        let mut names = gates.failed(Gate::Kill).map(|trigger| trigger.name);
        f.write_str(names.next().unwrap_or("none"))?;
        names.try_for_each(|name| write!(f, ", {name}"))
    });
    report.labelled("- Kill triggers", triggers)
}

fn claim_evidence(report: &mut Report, packet: &Figures, register: &Register) -> Checked {
    let [allowed, blocked, forbidden] = [ClaimStatus::Allowed, ClaimStatus::Blocked, ClaimStatus::Forbidden]
        .map(|status| packet.claims.iter().filter(|claim| claim.status == status).count());
    let blockers = DEFINITIONS.each_ref().map(|claim| register.count_blockers(claim));
    let (claims, all_blockers) = (DEFINITIONS.len(), blockers.iter().sum::<usize>());
    report.heading("## Claim Evidence Manifest")?;
    report.layout([format_args!("- Schema: {}", claims::MANIFEST_SCHEMA)])?;
    report.labelled("- Artifact binding", format_args!("{ARTIFACT} @ {}", Digest(packet.artifact_hash)))?;
    report.labelled("- Ship scope", packet.ship_scope.name())?;
    let statuses = Printed(|f| write!(f, "{allowed} allowed; {blocked} blocked; {forbidden} forbidden"));
    report.labelled("- Claims", format_args!("{claims} total; {statuses}; {all_blockers} blockers"))?;
    DEFINITIONS.iter().zip(blockers).try_for_each(|(claim, blockers)| {
        let (status, evidence) = (register.status(claim).name(), claim.evidence.len());
        report.labelled(
            format_args!("- {}", claim.id),
            format_args!("{status}; evidence refs {evidence}; blockers {blockers}"),
        )
    })
}

fn validation_plan(report: &mut Report, Findings { plan, context, .. }: &Findings) -> Checked {
    let count = |key| or_unavailable(plan.get(key).as_u64().map(grouped));
    let [since, until] = ["since", "until"].map(|bound| Fields(plan.get("collection_window")).get(bound));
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
    report.labelled("- Reconciliation mode", context.settings.mode.name())?;
    report.labelled("- Collection window", or_unavailable(is_written_as_text.then_some(window)))?;
    report
        .labelled("- Tolerance", format_args!("{tolerance} records; aggregate tolerance {tolerance_pct}"))?;
    report.labelled("- Minimum provider records", count("min_provider_records"))?;
    report.labelled("- Minimum usage records", count("min_usage_records"))?;
    report.labelled("- Minimum independent agreement", agreement)
}

fn binding(report: &mut Report, found: &Findings) -> Checked {
    report.heading("## T1 Attestation Binding")?;
    report.labelled("- Schema", T1_SCHEMA)?;
    found.binding.summary.iter().try_for_each(|summary| {
        report.labelled("- Source mint log SHA-256", cleaned(summary.source_digest))?;
        report.labelled("- Manifest receipts", grouped(summary.receipts))?;
        report.labelled("- Attestation provider-metered links", grouped(summary.links))?;
        report.labelled("- Matched links", grouped(summary.matched))
    })
}

fn materiality(report: &mut Report, found: &Findings) -> Checked {
    let [_, buyer, _] = &found.reviews;
    let [(spend, spend_bar), (monthly, monthly_bar)] =
        MATERIALITY.map(|(key, bar)| (Fields(buyer.block.get("buyer_materiality")).get(key).as_f64(), bar));
    let (spend, monthly) = (or_unavailable(spend.map(percent)), or_unavailable(monthly.map(dollars)));
    report.heading("## Buyer Materiality")?;
    report.labelled("- Avoidable spend threshold", format_args!("{spend} / {}", percent(spend_bar)))?;
    report.labelled("- Monthly savings threshold", format_args!("{monthly} / {}", dollars(monthly_bar)))
}

fn provenance(report: &mut Report, Findings { provider, corpus, reviews, .. }: &Findings) -> Checked {
    report.heading("## Evidence Provenance")?;
    let export = ["provider", "export_source", "export_reference", "date"].map(|key| provider.get(key));
    report.labelled("- Provider export", format::provenance(export))?;
    let log = ["corpus", "source", "source_reference", "date"].map(|key| corpus.get(key));
    report.labelled("- Corpus manifest", format::provenance(log))?;
    ["- Outside review", "- Buyer feedback", "- Legal review"].into_iter().zip(reviews).try_for_each(
        |(label, review)| {
            let [source, reference, date, verdict] =
                ["evidence_source", "evidence_reference", "date", "verdict"].map(|key| review.block.get(key));
            let origin = format::provenance([review.actor(), source, reference, date]);
            report.labelled(label, format_args!("{origin}; verdict {}", cleaned(verdict)))
        },
    )
}
