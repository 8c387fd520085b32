//! A packet as a reviewer reads it.

use crate::output::{Sheet, Summary};
use kryverify::host::PacketError;
use kryverify::packet::{Figures, Gate, Gates, Ignored, Metered, Packet, Require, Savings, Weaknesses};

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
        }
        sheet.row("reason", self.rejection.failure.reason.name());
        sheet.row("cause", self);
    }
}

fn figure_rows(figures: &Figures, sheet: &mut Sheet) {
    savings_rows(&figures.savings, &figures.metered, sheet);
    let agreement = figures.independent_agreement.map(|share| format!(", agreement {share}"));
    sheet.row("reconciliation", [figures.reconciliation.name(), &agreement.unwrap_or_default()].concat());
    sheet.row("readiness if claimed", figures.readiness);
    gate_rows(&figures.gates, sheet);
    for claim in figures.claims {
        sheet.row(format_args!("claim {}", claim.status), claim.id);
    }
    sheet.row("artifact hash", hex::encode(figures.artifact_hash));
    ignored_rows(&figures.ignored, sheet);
    weakness_rows(&figures.weaknesses, sheet);
    if !figures.known_toolchain {
        let rules = figures.rules;
        sheet.note(format_args!(
            "The packet comes from an unknown toolchain. It was held to the rules of {rules}."
        ));
    }
    sheet.note("Nothing in a packet is signed, so one party may have written all of its evidence.");
}

fn savings_rows(savings: &Savings, metered: &Metered, sheet: &mut Sheet) {
    sheet.row("usage records", savings.records);
    sheet.row("retained dollars", format_args!("${:.4}", savings.saved_usd));
    sheet.row("spent dollars", format_args!("${:.4}", savings.spend_usd));
    sheet.row("saved KRY", savings.saved_kry);
    sheet.row("  self_reported", savings.self_reported_kry);
    sheet.row("  holdout_validated", savings.holdout_validated_kry);
    sheet.row("  provider_metered", savings.provider_metered_kry);
    if metered.logged_calls > 0 {
        let calls = |count| format!("{count} {}", if count == 1 { "call" } else { "calls" });
        let Metered { logged_completion_tokens: logged, confirmed_completion_tokens: confirmed, .. } =
            metered;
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
    sheet.row("veracity floor", savings.veracity_floor);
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
