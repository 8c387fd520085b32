//! `kryverify attestation`.

mod feed;
mod summary;

use crate::input;
use crate::output::{Page, Source, Status};
use crate::problem::{Fatal, Problem};
use crate::progress::Progress;
use crate::run::{Check, Inputs, Record};
use kryverify::attestation::{self, Options, Profile};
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
        let anchor = self.anchor.as_deref().map(input::read_side_file).transpose()?;
        let multipliers = self.multipliers.as_deref().map(read_multipliers).transpose()?;
        let profile = self.profile.map(|name| match name {
            ProfileName::Savings => Profile::Savings,
            ProfileName::Action => Profile::Action,
        });
        let (anchor, multipliers) = (anchor.as_deref(), multipliers.as_deref());
        self.inputs.run(Options { anchor, profile, allow_legacy: self.allow_legacy, multipliers })
    }
}

fn read_multipliers(path: &Path) -> Result<Vec<f64>, Problem> {
    let file = input::read_side_file(path)?;
    attestation::read_multipliers(&file)
        .map(Vec::from_iter)
        .map_err(|failure| Problem::from(failure).in_file(path))
}

impl Check for Options<'_> {
    const MAX_RECORD: u64 = 128 << 20;
    const FILE_BATCH: usize = 1;

    fn check(&self, records: &[Record], page: &mut Page) {
        for record in records {
            page.add(record.source, feed::from_memory(record.bytes, self));
        }
    }

    fn check_files(&self, paths: &[PathBuf], progress: &Progress, page: &mut Page) {
        for path in paths {
            page.add(
                Source { file: &path.to_string_lossy(), line: None },
                feed::from_path(path, self, progress),
            );
        }
    }
}
