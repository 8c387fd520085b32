//! A valid attestation as a person reads it.

use crate::output::{Sheet, Summary};
use kryverify::attestation::{Actions, Attestation, Figures, Savings};

impl Summary for Attestation {
    fn summarise(&self, sheet: &mut Sheet) {
        match &self.figures {
            Figures::Savings(savings) => savings_rows(self.links, savings, sheet),
            Figures::Action(actions) => action_rows(self.links, actions, sheet),
        }
        sheet.row("chain head", hex::encode(self.head));
        match self.anchored_links {
            Some(anchored) => {
                sheet.row("anchor", format_args!("matches, and covers {anchored} of {} links", self.links))
            }
            None => sheet
                .note("No anchor was checked, so a chain that was cut short or minted again would pass too."),
        }
        sheet.note("Tiers are the operator's own labels. The evidence behind them was not checked.");
        for warning in warnings(self) {
            sheet.note(warning);
        }
    }

    fn headline(&self, line: &mut String) {
        *line = match self.figures {
            Figures::Savings(savings) => format!("{} receipts, {} KRY", self.links, savings.total_kry),
            Figures::Action(_) => format!("{} actions", self.links),
        };
        match self.anchored_links {
            Some(anchored) => line.push_str(&format!(", anchor covers {anchored} of {}.", self.links)),
            None => line.push_str(", no anchor checked."),
        }
        warnings(self).iter().for_each(|warning| line.extend([" ", warning]));
    }
}

fn savings_rows(links: u32, savings: &Savings, sheet: &mut Sheet) {
    sheet.row("profile", "savings");
    sheet.row("receipts", links);
    for (event, count) in savings.events.named().filter(|&(_, count)| count > 0) {
        sheet.row(format_args!("  {event}"), count);
    }
    sheet.row("total KRY", savings.total_kry);
    for (tier, kry) in savings.tiers.named().filter(|&(_, kry)| kry != 0.0) {
        sheet.row(format_args!("  {tier}"), kry);
    }
    sheet.row("US dollars", savings.usd_equivalent);
    sheet.row("anchored KRY", savings.anchored_kry);
    sheet.row("veracity floor", savings.veracity_floor);
    sheet.row("promotions applied", savings.promotions);
}

fn action_rows(links: u32, actions: &Actions, sheet: &mut Sheet) {
    sheet.row("profile", "action");
    sheet.row("actions", links);
    sheet.row("witnessed", actions.anchored_actions);
    sheet.row("veracity floor", actions.veracity_floor);
}

fn warnings(verified: &Attestation) -> Vec<String> {
    let mut warnings = Vec::new();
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
