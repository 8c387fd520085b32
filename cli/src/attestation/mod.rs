//! `kryverify attestation`.

mod feed;
mod summary;

use crate::input;
use crate::output::{Page, Source, Status};
use crate::problem::{Fatal, Problem};
use crate::progress::Progress;
use crate::run::{Check, Inputs, Record};
use kryverify::attestation::{self, Options, Profile};
use kryverify::{Reason, json};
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
        let options = Options { anchor, profile, allow_legacy: self.allow_legacy, multipliers };
        self.inputs.run(Verifier { options, anchor_path: self.anchor.as_deref() })
    }
}

fn read_multipliers(path: &Path) -> Result<Vec<f64>, Problem> {
    let file = input::read_side_file(path)?;
    attestation::read_multipliers(&file)
        .map(Vec::from_iter)
        .map_err(|failure| Problem::from(failure).in_file(path))
}

struct Verifier<'a> {
    options: Options<'a>,
    anchor_path: Option<&'a Path>,
}

impl Verifier<'_> {
    /// Says so if the fault is in the anchor's file, and not in the attestation's.
    fn explain(&self, problem: Problem) -> Problem {
        let (Reason::BadAnchor, Some(path), Some(anchor)) =
            (problem.failure.reason, self.anchor_path, self.options.anchor)
        else {
            return problem;
        };
        let syntax =
            json::parse_convertible(anchor).err().map(|syntax| format!(": {}", syntax.reason.sentence()));
        Problem::new(problem.failure, format!("in {}{}", path.display(), syntax.unwrap_or_default()))
    }
}

impl Check for Verifier<'_> {
    const MAX_RECORD: u64 = 128 << 20;
    const FILE_BATCH: usize = 1;

    fn check(&self, records: &[Record], page: &mut Page) {
        for record in records {
            page.add(
                record.source,
                feed::from_memory(record.bytes, &self.options).map_err(|problem| self.explain(problem)),
            );
        }
    }

    fn check_files(&self, paths: &[PathBuf], progress: &Progress, page: &mut Page) {
        for path in paths {
            page.add(
                Source { file: &path.to_string_lossy(), line: None },
                feed::from_path(path, &self.options, progress).map_err(|problem| self.explain(problem)),
            );
        }
    }
}
