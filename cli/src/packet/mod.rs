//! `kryverify packet`.

mod folder;
mod summary;

use crate::input;
use crate::output::{Page, Source, Status};
use crate::problem::{Fatal, Problem};
use crate::run::Printing;
use folder::Folder;
use kryverify::packet::{self, Options, Packet, Rejection, ShipScope};
use kryverify::{Reason, Verdict};
use std::path::PathBuf;
use summary::{Refused, Verified};

/// Verify a KRY verified-savings packet by deriving its artifact again
#[derive(clap::Args)]
#[command(after_help = "VALID means that the artifact is truthful, not that its gates pass: \
                        read the ship scope, or use --require.")]
pub struct Args {
    /// The packet's directory, or its artifact.json
    #[arg(value_name = "DIR")]
    path: PathBuf,
    /// The time in seconds since 1970; evidence that is dated later fails its check [default: now]
    #[arg(long, value_name = "SECONDS")]
    now: Option<i64>,
    /// Exit with 1 if the ship scope is lower than this
    #[arg(long, value_enum, value_name = "SCOPE")]
    require: Option<Scope>,
    #[command(flatten)]
    printing: Printing,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scope {
    Internal,
    External,
}

impl Args {
    pub fn run(self) -> Result<Status, Fatal> {
        self.printing.print_one(&self.path, |source, page| {
            if let Err(problem) = self.check(source, page) {
                page.refuse(source, problem);
            }
        })
    }

    fn check(&self, source: Source, page: &mut Page) -> Result<(), Problem> {
        let folder = Folder::read(&self.path)?;
        let now = self.now.unwrap_or_else(|| jiff::Timestamp::now().as_second());
        match verify(&folder, &Options { now, artifact: folder.artifact_name() })? {
            Ok(packet) => {
                let required = self.require.map(|scope| match scope {
                    Scope::Internal => ShipScope::Internal,
                    Scope::External => ShipScope::External,
                });
                let verified = Verified { packet: &packet, required };
                page.add_with(source, Verdict::Valid, &(Reason::Verified, &verified), &verified);
                if !verified.meets_requirement() {
                    page.status = Status::Refused;
                }
            }
            Err(rejection) => {
                let refused = Refused { rejection: &rejection, read_error: folder.read_error(&rejection) };
                page.add_with(source, rejection.verdict(), &refused, &refused);
            }
        }
        Ok(())
    }
}

/// The size that is sure to be enough is many times what any packet is likely to need, so it is approached in steps.
fn verify(folder: &Folder, options: &Options) -> Result<Result<Packet, Rejection>, Problem> {
    let mut size = packet::workspace_size(folder.entries());
    loop {
        let outcome = packet::verify(folder.entries(), options, &mut input::zeroed(size)?);
        match outcome.as_ref().err().and_then(|rejection| rejection.failure.workspace_needed) {
            Some(enough) if enough > size => size = enough.min(size.saturating_mul(3)),
            _ => return Ok(outcome),
        }
    }
}
