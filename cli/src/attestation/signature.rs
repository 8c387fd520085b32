//! `--signature`, and whom it must be from.

use crate::input;
use crate::output::Sheet;
use kryverify::Reason;
use kryverify::authorship::{Authorship, Proof, Scheme, Trusted};
use kryverify::host::Error;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Signature", group = clap::ArgGroup::new("trusted").requires("signature"))]
pub struct Args {
    /// An ML-DSA signature over the attestation's exact bytes: shows who wrote the chain
    #[arg(long, value_name = "FILE", requires = "trusted")]
    pub signature: Option<PathBuf>,
    /// The public key that must have signed, from a source that you trust
    #[arg(long, value_name = "KEYFILE", group = "trusted")]
    signer: Option<PathBuf>,
    /// The policy of the council that must have signed, from a source that you trust
    #[arg(long, value_name = "POLICY", group = "trusted")]
    council: Option<PathBuf>,
}

/// The two files, read.
pub struct Files<'a> {
    args: &'a Args,
    signature: Vec<u8>,
    trusted: Vec<u8>,
}

impl Args {
    pub fn read(&self) -> Result<Option<Files<'_>>, Error> {
        let Some((signature, trusted)) = self.signature.as_ref().zip(self.trusted()) else { return Ok(None) };
        let (signature, trusted) = (input::read_side_file(signature)?, input::read_side_file(trusted)?);
        Ok(Some(Files { args: self, signature, trusted }))
    }

    pub fn trusted(&self) -> Option<&PathBuf> {
        self.signer.as_ref().or(self.council.as_ref())
    }

    /// Names the option that the signature needs, if the other was given.
    pub fn with_hint(&self, error: Error) -> Error {
        match (error.failure.reason, &self.council) {
            (Reason::OtherKindOfSigner, None) => Error::new(error.failure, "give --council"),
            (Reason::OtherKindOfSigner, Some(_)) => Error::new(error.failure, "give --signer"),
            _ => error,
        }
    }
}

impl Files<'_> {
    pub fn proof(&self) -> Proof<'_> {
        let kind = if self.args.council.is_some() { Trusted::Council } else { Trusted::Signer };
        Proof { signature: &self.signature, trusted: kind(&self.trusted) }
    }
}

pub fn rows(authorship: &Authorship, sheet: &mut Sheet) {
    let Authorship { scheme, algorithm, threshold, council_size, signers, .. } = authorship;
    sheet.heading("Signature:");
    sheet.row("scheme", format_args!("{}, {}", scheme.name(), algorithm.name()));
    if *scheme == Scheme::Council {
        sheet
            .row("council", format_args!("{} of {council_size} signed, and {threshold} must", signers.len()));
    }
    for signer in signers {
        sheet.row("signed by", format!("{} {}", hex::encode(signer.fingerprint()), signer.name()).trim_end());
    }
}

pub fn headline(authorship: &Authorship) -> String {
    match authorship.signers.as_slice() {
        [signer] if authorship.scheme != Scheme::Council => {
            format!(" Signed by {}.", hex::encode(signer.fingerprint()))
        }
        signers => format!(" Signed by {} of {}.", signers.len(), authorship.council_size),
    }
}
