//! `--registry`, its anchor, and an offer against it.

use crate::input;
use crate::output::Sheet;
use crate::progress::Progress;
use kryverify::host::{self, Error, SideFile};
use kryverify::registry::{Offer, Options, Registry};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Settlement")]
pub struct Args {
    /// A settlement registry, which must be intact too
    #[arg(long, value_name = "FILE")]
    registry: Option<PathBuf>,
    /// An anchor that the registry's keeper published: shows that no party's total has fallen
    #[arg(long, value_name = "FILE", requires = "registry")]
    registry_anchor: Option<PathBuf>,
    /// The party that makes the offer, exactly as the registry names it
    #[arg(long, value_name = "NAME", requires_all = ["registry", "offer"])]
    party: Option<String>,
    /// KRY that must fit what the attestation minted, less what the party has settled
    #[arg(long, value_name = "KRY", requires_all = ["registry", "party"], allow_negative_numbers = true)]
    pub offer: Option<f64>,
}

impl Args {
    /// Verifies the registry, if one is named.
    pub fn verify(&self) -> Result<Option<Registry>, Error> {
        let Some(path) = &self.registry else { return Ok(None) };
        let anchor = self.registry_anchor.as_deref().map(input::read_anchor).transpose()?;
        let options = Options { anchor: anchor.as_deref(), party: self.party.as_deref() };
        let progress = Progress::new(|| input::regular_len(path));
        let verdict = input::open(path).map_err(Error::from);
        let verdict = verdict.and_then(|file| host::verify_registry(progress.watch(file), &options));
        verdict.map(Some).map_err(|error| match &self.registry_anchor {
            Some(anchor) if SideFile::at_fault(&error.failure).is_some() => error.in_file(anchor),
            _ if error.failure.reason == kryverify::Reason::PartyNeeded => error,
            _ => error.in_file(path),
        })
    }
}

pub fn rows(registry: &Registry, offer: Option<&Offer>, sheet: &mut Sheet) {
    sheet.heading("Settlement registry:");
    sheet.row("entries", registry.entries);
    sheet.row("parties", registry.parties);
    sheet.row("grant ids", registry.grants);
    if registry.anchored_parties > 0 {
        sheet.row("anchored parties", format_args!("{}, none below the anchor", registry.anchored_parties));
    }
    sheet.row("registry head", hex::encode(registry.head));
    if let Some(offer) = offer {
        sheet.row("settled by the party", offer.settled);
        sheet.row("available", offer.available);
        sheet.row("offer", format_args!("{}, which fits", offer.kry));
    }
}

pub fn notes(registry: &Registry, offer: Option<&Offer>, sheet: &mut Sheet) {
    if offer.is_some() {
        sheet.note("Nothing shows that the attestation is this party's.");
    }
    if registry.anchored_parties > 0 {
        sheet.note("Settlements made after the registry's anchor could still be missing.");
    }
}

pub fn headline(registry: &Registry, offer: Option<&Offer>) -> String {
    match offer {
        Some(offer) => format!(
            " The offer of {} fits {} available, unless later settlements are missing.",
            offer.kry, offer.available
        ),
        None => format!(" The registry's {} entries are intact.", registry.entries),
    }
}
