//! `kryverify attestation`.

mod summary;

use crate::input;
use crate::output::{Page, Source, Status};
use crate::problem::Fatal;
use crate::progress::Progress;
use crate::run::{Check, Inputs, Record};
use kryverify::Reason;
use kryverify::attestation::{self, Attestation, Options, Profile};
use kryverify::host::{self, Error};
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
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProfileName {
    Savings,
    Action,
}

impl Args {
    pub fn run(&self) -> Result<Status, Fatal> {
        // Not read as a side file, since an anchor that is anything but well formed must give INVALID.
        let read_anchor =
            |path| input::read_text(path, input::MAX_SIDE_FILE).map_err(|error| error.in_file(path));
        let anchor = self.anchor.as_deref().map(read_anchor).transpose()?;
        let multipliers = self.multipliers.as_deref().map(read_multipliers).transpose()?;
        let profile = self.profile.map(|name| match name {
            ProfileName::Savings => Profile::Savings,
            ProfileName::Action => Profile::Action,
        });
        let (anchor, multipliers) = (anchor.as_deref(), multipliers.as_deref());
        let options = Options { anchor, profile, allow_legacy: self.allow_legacy, multipliers };
        self.inputs.run(Verifier { options, anchor_path: self.anchor.as_deref() })
    }
}

fn read_multipliers(path: &Path) -> Result<Vec<f64>, Error> {
    let file = input::read_side_file(path)?;
    attestation::read_multipliers(&file)
        .map(Vec::from_iter)
        .map_err(|failure| Error::from(failure).in_file(path))
}

struct Verifier<'a> {
    options: Options<'a>,
    anchor_path: Option<&'a Path>,
}

impl Verifier<'_> {
    fn verify_path(&self, path: &Path, progress: &Progress) -> Result<Attestation, Error> {
        match input::regular_len(path) {
            Some(_) => host::verify_seekable(progress.watch(File::open(path)?), &self.options),
            None => host::verify_reader(progress.watch(input::open(path)?), &self.options),
        }
    }

    /// Names the anchor's file in a refusal that is about the anchor.
    fn name_anchor(&self, error: Error) -> Error {
        use Reason::{AnchorBeyondChain, AnchorMismatch, AnchorProfile, BadAnchor};
        match (error.failure.reason, self.anchor_path) {
            (BadAnchor | AnchorProfile | AnchorBeyondChain | AnchorMismatch, Some(path)) => {
                error.in_file(path)
            }
            _ => error,
        }
    }
}

impl Check for Verifier<'_> {
    const MAX_RECORD: u64 = 128 << 20;
    const FILE_BATCH: usize = 1;

    fn check(&self, records: &[Record], page: &mut Page) {
        for record in records {
            page.add(
                record.source,
                host::verify_attestation(record.bytes, &self.options)
                    .map_err(|error| self.name_anchor(error)),
            );
        }
    }

    fn check_files(&self, paths: &[PathBuf], progress: &Progress, page: &mut Page) {
        for path in paths {
            page.add(
                Source { file: &path.to_string_lossy(), line: None },
                self.verify_path(path, progress).map_err(|error| self.name_anchor(error)),
            );
        }
    }
}
