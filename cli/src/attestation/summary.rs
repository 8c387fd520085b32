//! A valid attestation as a person reads it. What an anchor covers comes first, since anyone can append the rest.

use super::{registry, signature};
use crate::output::{Sheet, Summary};
use kryverify::Unchecked;
use kryverify::attestation::{Actions, AtAnchor, Attestation, Figures, Savings};
use kryverify::host::Dossier;

/// KRY's name for this figure, `anchored_kry`, would read as "covered by the anchor".
const EVIDENCE_KRY: &str = "KRY claiming evidence";

impl Summary for Dossier {
    fn summarise(&self, sheet: &mut Sheet) {
        attestation_rows(&self.attestation, sheet);
        self.authorship.iter().for_each(|authorship| signature::rows(authorship, sheet));
        if let Some(settlements) = &self.registry {
            registry::rows(settlements, self.offer.as_ref(), sheet);
            registry::notes(settlements, self.offer.as_ref(), sheet);
        }
        sheet.note("Tiers are the operator's own labels. The evidence behind them was not checked.");
        for warning in warnings(&self.attestation) {
            sheet.note(warning);
        }
    }

    fn headline(&self, line: &mut String) {
        *line = attestation_headline(&self.attestation);
        line.extend(self.authorship.as_ref().map(signature::headline));
        line.extend(self.registry.map(|settlements| registry::headline(&settlements, self.offer.as_ref())));
        warnings(&self.attestation).iter().for_each(|warning| line.extend([" ", warning]));
    }

    fn unchecked(&self) -> Unchecked {
        self.unchecked()
    }
}

fn attestation_rows(verified: &Attestation, sheet: &mut Sheet) {
    sheet.row("profile", if matches!(verified.figures, Figures::Savings(_)) { "savings" } else { "action" });
    match verified.at_anchor {
        None => {}
        Some(AtAnchor { links: 0, .. }) => sheet.row("anchor", "checks nothing, since its count is 0"),
        Some(covered) => anchor_rows(verified, &covered, sheet),
    }
    match &verified.figures {
        Figures::Savings(savings) => savings_rows(verified.links, savings, sheet),
        Figures::Action(actions) => action_rows(verified.links, actions, sheet),
    }
    sheet.row("chain head", hex::encode(verified.head));
}

fn attestation_headline(verified: &Attestation) -> String {
    let amount = |links, kry| match verified.figures {
        Figures::Savings(_) => format!("{links} receipts, {kry} KRY"),
        Figures::Action(_) => format!("{links} actions"),
    };
    let total_kry = if let Figures::Savings(savings) = verified.figures { savings.total_kry } else { 0.0 };
    let whole = amount(verified.links, total_kry);
    match verified.at_anchor {
        None => format!("{whole}, no anchor checked."),
        Some(AtAnchor { links: 0, .. }) => format!("{whole}, anchor of count 0 checks nothing."),
        Some(AtAnchor { links, .. }) if links == verified.links => {
            format!("{whole}, anchor covers {links} of {links}.")
        }
        Some(covered) => {
            format!(
                "anchor covers {}; the whole chain has {whole}.",
                amount(covered.links, covered.total_kry)
            )
        }
    }
}

fn anchor_rows(verified: &Attestation, covered: &AtAnchor, sheet: &mut Sheet) {
    sheet.row("anchor", format_args!("matches, and covers {} of {} links", covered.links, verified.links));
    if covered.links == verified.links {
        return;
    }
    sheet.heading("Covered by the anchor:");
    if let Figures::Savings(_) = verified.figures {
        sheet.row("receipts", covered.links);
        sheet.row("total KRY", covered.total_kry);
        sheet.row(EVIDENCE_KRY, covered.anchored_kry);
    } else {
        sheet.row("actions", covered.links);
        sheet.row("witnessed", covered.anchored_actions);
    }
    sheet.row("veracity floor", covered.veracity_floor);
    sheet.heading("The whole chain, with the links that the anchor does not cover:");
}

fn savings_rows(links: u32, savings: &Savings, sheet: &mut Sheet) {
    sheet.row("receipts", links);
    for (event, count) in savings.events.named().filter(|&(_, count)| count > 0) {
        sheet.row(format_args!("  {event}"), count);
    }
    sheet.row("total KRY", savings.total_kry);
    for (tier, kry) in savings.tiers.named().filter(|&(_, kry)| kry != 0.0) {
        sheet.row(format_args!("  {tier}"), kry);
    }
    sheet.row("US dollars", savings.usd_equivalent);
    sheet.row(EVIDENCE_KRY, savings.anchored_kry);
    sheet.row("veracity floor", savings.veracity_floor);
    sheet.row("promotions applied", savings.promotions);
}

fn action_rows(links: u32, actions: &Actions, sheet: &mut Sheet) {
    sheet.row("actions", links);
    sheet.row("witnessed", actions.anchored_actions);
    sheet.row("veracity floor", actions.veracity_floor);
}

fn warnings(verified: &Attestation) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(covered) = verified.at_anchor.filter(|covered| covered.count != u64::from(covered.links)) {
        let links = covered.links;
        let count = if covered.count < u64::MAX { format!(", {},", covered.count) } else { String::new() };
        warnings.push(format!(
            "The anchor's count{count} is a seq and not a position: it names link {links} of the chain."
        ));
    }
    match verified.figures {
        Figures::Savings(Savings { legacy_links: 0, .. }) => {}
        Figures::Savings(Savings { legacy_links, .. }) => {
            warnings.push(format!("Legacy links, whose amounts the chain does not bind: {legacy_links}."));
        }
        Figures::Action(actions) => {
            let kinds = [
                ("Links that claim a witness but name none, counted as self-reported", actions.unwitnessed),
                ("Links whose time goes backwards", actions.time_went_back),
            ];
            for (what, warning) in kinds {
                warnings.extend(
                    warning
                        .map(|found| format!("{what}: {}, first links[{}].", found.count, found.first_link)),
                );
            }
        }
    }
    if verified.repeated_key {
        warnings.push(
            "An object repeats a key. The last one counted here; another reader may show the first.".into(),
        );
    }
    warnings
}
