//! `kryverify attestation`.

mod registry;
mod signature;
mod summary;

use crate::input;
use crate::output::{Page, Source, Status};
use crate::problem::Fatal;
use crate::progress::Progress;
use crate::run::{Check, Inputs, Record};
use kryverify::attestation::{self, Options, Profile};
use kryverify::host::{self, Dossier, Error, SideFile};
use kryverify::registry::Registry;
use std::fs::File;
use std::path::{Path, PathBuf};

/// Verify KRY savings or action attestations
#[derive(clap::Args)]
pub struct Args {
    /// An anchor that the operator published: shows that the chain was not cut short or minted again
    #[arg(long, value_name = "FILE")]
    anchor: Option<PathBuf>,
    /// Refuse an attestation of the other kind
    #[arg(long, value_enum)]
    profile: Option<ProfileName>,
    /// Accept savings links below version 4, whose chain hash binds no amount
    #[arg(long)]
    allow_legacy: bool,
    /// Price multipliers to use in place of the published ones, as {"multipliers": [...]}
    #[arg(long, value_name = "FILE")]
    multipliers: Option<PathBuf>,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    signature: signature::Args,
    #[command(flatten)]
    registry: registry::Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProfileName {
    Savings,
    Action,
}

impl Args {
    pub fn run(&self) -> Result<Status, Fatal> {
        let anchor = self.anchor.as_deref().map(input::read_anchor).transpose()?;
        let multipliers = self.multipliers.as_deref().map(read_multipliers).transpose()?;
        let profile = self.profile.map(|name| match name {
            ProfileName::Savings => Profile::Savings,
            ProfileName::Action => Profile::Action,
        });
        let (anchor, multipliers) = (anchor.as_deref(), multipliers.as_deref());
        let options = Options { anchor, profile, allow_legacy: self.allow_legacy, multipliers };
        let (signature, registry) = (self.signature.read()?, self.registry.verify()?);
        self.inputs.run(Verifier { args: self, options, signature, registry })
    }
}

fn read_multipliers(path: &Path) -> Result<Vec<f64>, Error> {
    let file = input::read_side_file(path)?;
    attestation::read_multipliers(&file)
        .map(Vec::from_iter)
        .map_err(|failure| Error::from(failure).in_file(path))
}

struct Verifier<'a> {
    args: &'a Args,
    options: Options<'a>,
    signature: Option<signature::Files<'a>>,
    registry: Option<Registry>,
}

impl Verifier<'_> {
    fn verify_path(&self, path: &Path, progress: &Progress) -> Result<Dossier, Error> {
        let (options, proof) = (&self.options, self.signature.as_ref().map(signature::Files::proof));
        let file = || File::open(path).map(|file| progress.watch(file));
        let pipe = || input::open(path).map(|pipe| progress.watch(pipe));
        Ok(match (input::regular_len(path), proof) {
            (Some(_), None) => host::verify_seekable(file()?, options)?.into(),
            (None, None) => host::verify_reader(pipe()?, options)?.into(),
            (Some(_), Some(proof)) => host::verify_signed_seekable(file()?, &proof, options)?.into(),
            (None, Some(proof)) => host::verify_signed_reader(pipe()?, &proof, options)?.into(),
        })
    }

    /// Adds the registry and the offer to an attestation's verdict, or names the side file that its refusal is about.
    fn conclude(&self, verdict: Result<Dossier, Error>) -> Result<Dossier, Error> {
        match (verdict, self.registry) {
            (Ok(verified), Some(registry)) => verified.with_registry(registry, self.args.registry.offer),
            (verdict, _) => verdict.map_err(|error| self.blame(error)),
        }
    }

    fn blame(&self, error: Error) -> Error {
        let path = match SideFile::at_fault(&error.failure) {
            Some(SideFile::Anchor) => self.args.anchor.as_ref(),
            Some(SideFile::Signature) => self.args.signature.signature.as_ref(),
            Some(SideFile::Trusted) => self.args.signature.trusted(),
            _ => None,
        };
        path.into_iter().fold(self.args.signature.with_hint(error), |error, path| error.in_file(path))
    }
}

impl Check for Verifier<'_> {
    const MAX_RECORD: u64 = 128 << 20;
    const FILE_BATCH: usize = 1;

    fn check(&self, records: &[Record], page: &mut Page) {
        for record in records {
            let verdict = match &self.signature {
                None => host::verify_attestation(record.bytes, &self.options).map(Into::into),
                Some(files) => {
                    host::verify_signed(record.bytes, &files.proof(), &self.options).map(Into::into)
                }
            };
            page.add(record.source, self.conclude(verdict));
        }
    }

    fn check_files(&self, paths: &[PathBuf], progress: &Progress, page: &mut Page) {
        for path in paths {
            let source = Source { file: &path.to_string_lossy(), line: None };
            page.add(source, self.conclude(self.verify_path(path, progress)));
        }
    }
}
