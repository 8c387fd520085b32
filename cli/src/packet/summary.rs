//! A packet as a reviewer reads it.

use crate::output::{Sheet, Summary};
use kryverify::host::PacketError;
use kryverify::packet::{Figures, Gate, Gates, Ignored, Metered, Packet, Require, Weaknesses};
use kryverify::packet::{PromptCache, RuleSet, Unmatched};

pub struct Verified<'a> {
    pub packet: &'a Packet,
    pub require: Require,
}

impl Summary for Verified<'_> {
    fn summarise(&self, sheet: &mut Sheet) {
        figure_rows(self.packet, sheet);
        match self.require {
            Require::None => {
                sheet.row("required scope", "none, so VALID says only that the artifact is truthful")
            }
            require => sheet.row("required scope", format_args!("{}: met", require.scope())),
        }
        sheet.row("ship scope", self.packet.ship_scope);
    }
}

impl Summary for PacketError {
    fn summarise(&self, sheet: &mut Sheet) {
        if let Some((figures, required)) = self.rejection.figures().zip(self.rejection.required_scope()) {
            figure_rows(figures, sheet);
            sheet.row("required scope", format_args!("{required}: NOT MET"));
            sheet.row("ship scope", figures.ship_scope);
        } else if let Some(rules) = self.rejection.rules {
            sheet.row("rules", rules);
        }
        sheet.row("reason", self.rejection.failure.reason.name());
        sheet.row("cause", self);
    }
}

fn figure_rows(figures: &Figures, sheet: &mut Sheet) {
    savings_rows(figures, sheet);
    figures.prompt_cache.iter().for_each(|cache| prompt_cache_rows(cache, sheet));
    let agreement = figures.independent_agreement.map(|share| format!(", agreement {share}"));
    sheet.row("reconciliation", [figures.reconciliation.name(), &agreement.unwrap_or_default()].concat());
    figures.matching_basis.iter().for_each(|basis| sheet.row("  matched by", basis));
    unmatched_rows(&figures.unmatched, sheet);
    sheet.row("readiness if claimed", figures.readiness);
    gate_rows(&figures.gates, sheet);
    for claim in figures.claims {
        sheet.row(format_args!("claim {}", claim.status), claim.id);
    }
    sheet.row("rules", figures.rules);
    sheet.row("artifact hash", hex::encode(figures.artifact_hash));
    ignored_rows(&figures.ignored, sheet);
    weakness_rows(&figures.weaknesses, sheet);
    if !figures.known_toolchain {
        let rules = figures.rules;
        sheet.note(format_args!(
            "The packet comes from an unknown toolchain. It was held to the rules of {rules}."
        ));
    }
    if figures.rules.grants_tiers() {
        let newer = RuleSet::Kry0_1_16;
        sheet.note(format_args!(
            "The producer chose these rules. Under those of {newer}, all of these savings would be self-reported."
        ));
    }
    sheet.note("Nothing in a packet is signed, so one party may have written all of its evidence.");
}

fn savings_rows(Figures { savings, metered, rules, .. }: &Figures, sheet: &mut Sheet) {
    sheet.row("usage records", savings.records);
    let saved = if rules.grants_tiers() { "retained dollars" } else { "estimated savings" };
    sheet.row(saved, format_args!("${:.4}", savings.saved_usd));
    sheet.row("spent dollars", format_args!("${:.4}", savings.spend_usd));
    if savings.unpriced_spend_calls > 0 {
        sheet.row("  leaves out", format_args!("{} with no price", calls(savings.unpriced_spend_calls)));
    }
    sheet.row("saved KRY", savings.saved_kry);
    sheet.row("  self_reported", savings.self_reported_kry);
    if rules.grants_tiers() {
        sheet.row("  holdout_validated", savings.holdout_validated_kry);
        sheet.row("  provider_metered", savings.provider_metered_kry);
    } else if metered.logged_calls > 0 {
        sheet.row("displaced calls", "served by a cheaper model, and counted as self_reported");
    }
    if metered.logged_calls > 0 {
        metered_rows(metered, sheet);
    }
    sheet.row("veracity floor", savings.veracity_floor);
}

fn calls(count: u64) -> String {
    format!("{count} {}", if count == 1 { "call" } else { "calls" })
}

fn metered_rows(metered: &Metered, sheet: &mut Sheet) {
    let Metered { logged_completion_tokens: logged, confirmed_completion_tokens: confirmed, .. } = metered;
    let confirmed =
        format!("{confirmed} completion tokens ({} with prompts)", metered.confirmed_total_tokens);
    sheet.row(
        "    the log claims",
        format_args!("{}, {logged} completion tokens", calls(metered.logged_calls)),
    );
    sheet.row(
        "    export confirms",
        match metered.confirmed_calls {
            Some(count) => format!("{}, {confirmed}", calls(count)),
            None => format!("{confirmed}, as a sum: aggregate mode confirms no single call"),
        },
    );
}

fn prompt_cache_rows(cache: &PromptCache, sheet: &mut Sheet) {
    let PromptCache { self_reported_saving_usd: saving, without_caching_usd, actual_usd, .. } = cache;
    let PromptCache {
        unpriced_calls: unpriced, excluded_calls: excluded, malformed_calls: malformed, ..
    } = cache;
    let (sign, priced) = (if *saving < 0.0 { "-" } else { "" }, calls(cache.priced_calls));
    let caveat = "self-reported: not attested, not reconciled, and no part of the savings";
    sheet.row("prompt-cache saving", format_args!("{sign}${:.6}, {caveat}", saving.abs()));
    sheet.row(
        "  input cost",
        format_args!("${actual_usd:.6} for {priced}, or ${without_caching_usd:.6} with no cache"),
    );
    sheet.row(
        "  calls left out",
        format_args!("{unpriced} with no list price, {excluded} at other prices, {malformed} malformed"),
    );
}

fn unmatched_rows(unmatched: &Unmatched, sheet: &mut Sheet) {
    for (reason, count) in unmatched.by_reason() {
        sheet.row("  unmatched", format_args!("{count} with {reason}: {}", reason.sentence()));
        let listed = unmatched.receipts().iter().filter(|receipt| receipt.reason == reason);
        for receipt in listed.clone() {
            sheet.row(
                "    receipt",
                format_args!("{} (byte {})", receipt.id().unwrap_or("unnamed"), receipt.offset),
            );
        }
        if let more @ 1.. = count - listed.count() as u64 {
            sheet.row("    more", format_args!("{more}, in the artifact's unmatched_receipts"));
        }
    }
}

fn gate_rows(gates: &Gates, sheet: &mut Sheet) {
    for gate in Gate::ALL {
        sheet.row(format_args!("{gate} gate"), gates.status(gate));
        for check in gates.checks(gate) {
            if let Err(cause) = check.outcome {
                sheet.row("  failed", format_args!("{}: {cause}", check.name));
            }
        }
    }
}

fn ignored_rows(ignored: &Ignored, sheet: &mut Sheet) {
    ignored.names().for_each(|name| sheet.row("ignored", name));
    if let unnamed @ 1.. = ignored.count().saturating_sub(ignored.names().count()) {
        sheet.row("ignored", format_args!("and {unnamed} more"));
    }
}

fn weakness_rows(weaknesses: &Weaknesses, sheet: &mut Sheet) {
    if weaknesses.metered_beyond_export {
        let meaning = "the provider_metered savings rest on more calls or tokens than the export confirms";
        sheet.row("weakness", format_args!("metered_beyond_export: {meaning}"));
    }
    if weaknesses.self_reported_share > 0.0 {
        let percentage = 100.0 * weaknesses.self_reported_share;
        sheet.row("weakness", format_args!("{percentage:.2}% of the savings are only self-reported"));
    }
    let counts = [
        ("metered receipts left unreconciled", weaknesses.unreconciled_receipts),
        ("per-request tolerance, in tokens", weaknesses.token_tolerance),
        ("receipts outside the collection window", weaknesses.receipts_outside_window),
    ];
    for (what, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
        sheet.row("weakness", format_args!("{what}: {count}"));
    }
}
