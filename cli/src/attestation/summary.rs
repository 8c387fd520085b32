//! A valid attestation as a person reads it. What an anchor covers comes first, since anyone can append the rest.

use crate::output::{Sheet, Summary};
use kryverify::Unchecked;
use kryverify::attestation::{Actions, AtAnchor, Attestation, Figures, Savings};

/// KRY's name for this figure, `anchored_kry`, would read as "covered by the anchor".
const EVIDENCE_KRY: &str = "KRY claiming evidence";

impl Summary for Attestation {
    fn summarise(&self, sheet: &mut Sheet) {
        sheet.row("profile", if matches!(self.figures, Figures::Savings(_)) { "savings" } else { "action" });
        match self.at_anchor {
            None => {}
            Some(AtAnchor { links: 0, .. }) => sheet.row("anchor", "checks nothing, since its count is 0"),
            Some(covered) => anchor_rows(self, &covered, sheet),
        }
        match &self.figures {
            Figures::Savings(savings) => savings_rows(self.links, savings, sheet),
            Figures::Action(actions) => action_rows(self.links, actions, sheet),
        }
        sheet.row("chain head", hex::encode(self.head));
        sheet.note("Tiers are the operator's own labels. The evidence behind them was not checked.");
        for warning in warnings(self) {
            sheet.note(warning);
        }
    }

    fn headline(&self, line: &mut String) {
        let amount = |links, kry| match self.figures {
            Figures::Savings(_) => format!("{links} receipts, {kry} KRY"),
            Figures::Action(_) => format!("{links} actions"),
        };
        let total_kry = if let Figures::Savings(savings) = self.figures { savings.total_kry } else { 0.0 };
        let whole = amount(self.links, total_kry);
        *line = match self.at_anchor {
            None => format!("{whole}, no anchor checked."),
            Some(AtAnchor { links: 0, .. }) => format!("{whole}, anchor of count 0 checks nothing."),
            Some(AtAnchor { links, .. }) if links == self.links => {
                format!("{whole}, anchor covers {links} of {links}.")
            }
            Some(covered) => format!(
                "anchor covers {}; the whole chain has {whole}.",
                amount(covered.links, covered.total_kry)
            ),
        };
        warnings(self).iter().for_each(|warning| line.extend([" ", warning]));
    }

    fn unchecked(&self) -> Unchecked {
        self.unchecked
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
