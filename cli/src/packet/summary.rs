//! A packet as a reviewer reads it.

use crate::output::{Sheet, Summary};
use kryverify::packet::{Gate, Packet, Rejection, Savings, ShipScope, Weaknesses};
use kryverify::report::{Member, Report, Text};
use serde::ser::SerializeMap;
use std::io;

pub struct Verified<'a> {
    pub packet: &'a Packet,
    pub required: Option<ShipScope>,
}

impl Verified<'_> {
    pub fn meets_requirement(&self) -> bool {
        self.required.is_none_or(|required| self.packet.ship_scope >= required)
    }
}

impl Report for Verified<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        (self.packet, self.required.map(|_| Member("requirement_met", self.meets_requirement())))
            .members(object)
    }
}

impl Summary for Verified<'_> {
    fn summarise(&self, sheet: &mut Sheet) {
        let packet = self.packet;
        savings_rows(&packet.savings, sheet);
        let agreement = packet.independent_agreement.map(|share| format!(", agreement {share}"));
        sheet.row("reconciliation", [packet.reconciliation.name(), &agreement.unwrap_or_default()].concat());
        sheet.row("readiness", packet.readiness.name());
        for gate in Gate::ALL {
            sheet.row(format_args!("{} gate", gate.name()), packet.gates.status(gate));
            for check in packet.gates.checks(gate) {
                if let Err(cause) = check.outcome {
                    sheet.row("  failed", format_args!("{}: {cause}", check.name));
                }
            }
        }
        for claim in packet.claims {
            sheet.row(format_args!("claim {}", claim.status.name()), claim.id);
        }
        sheet.row("artifact hash", hex::encode(packet.artifact_hash));
        for weakness in in_words(&packet.weaknesses) {
            sheet.row("weakness", weakness);
        }
        if !packet.known_toolchain {
            sheet.note("The packet comes from an unknown toolchain. It was held to the rules of kry 0.1.2.");
        }
        sheet.note("Nothing in a packet is signed, so one party may have written all of its evidence.");
        if let Some(required) = self.required {
            let outcome = if self.meets_requirement() { "met" } else { "NOT MET" };
            sheet.row("required scope", format_args!("{}: {outcome}", required.name()));
        }
        sheet.row("ship scope", packet.ship_scope.name());
    }
}

fn savings_rows(savings: &Savings, sheet: &mut Sheet) {
    sheet.row("usage records", savings.records);
    sheet.row("retained dollars", format_args!("${:.4}", savings.saved_usd));
    sheet.row("spent dollars", format_args!("${:.4}", savings.spend_usd));
    sheet.row("saved KRY", savings.saved_kry);
    sheet.row("  self_reported", savings.self_reported_kry);
    sheet.row("  holdout_validated", savings.holdout_validated_kry);
    sheet.row("  provider_metered", savings.provider_metered_kry);
    sheet.row("veracity floor", savings.veracity_floor);
}

fn in_words(weaknesses: &Weaknesses) -> impl Iterator<Item = String> {
    let share = weaknesses.self_reported_share;
    let self_reported =
        (share > 0.0).then(|| format!("{:.2}% of the savings are only self-reported", 100.0 * share));
    let counts = [
        ("metered receipts left unreconciled", weaknesses.unreconciled_receipts),
        ("per-request tolerance, in tokens", weaknesses.token_tolerance),
        ("receipts outside the collection window", weaknesses.receipts_outside_window),
    ];
    let counts =
        counts.into_iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!("{what}: {count}"));
    self_reported.into_iter().chain(counts)
}

pub struct Refused<'a> {
    pub rejection: &'a Rejection,
    pub read_error: Option<&'a io::Error>,
}

impl Report for Refused<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        (self.rejection, self.read_error.map(|error| Member("detail", Text(error)))).members(object)
    }
}

impl Summary for Refused<'_> {
    fn summarise(&self, sheet: &mut Sheet) {
        let detail = self.read_error.map(|error| format!(": {error}")).unwrap_or_default();
        sheet.row("reason", self.rejection.failure.reason.name());
        sheet.row("cause", format_args!("{}{detail}", self.rejection));
    }
}
