//! `kryverify packet`.

mod summary;

use crate::output::Status;
use crate::problem::Fatal;
use crate::run::Printing;
use kryverify::host;
use kryverify::packet::Require;
use kryverify::report::Member;
use kryverify::{Reason, Verdict};
use std::path::PathBuf;
use summary::Verified;

/// Verify a KRY verified-savings packet by deriving its artifact again
#[derive(clap::Args)]
#[command(
    after_help = "VALID means that the artifact is truthful, and that its gates give the required ship scope."
)]
pub struct Args {
    /// The packet's directory, or its artifact.json
    #[arg(value_name = "DIR")]
    path: PathBuf,
    /// The time in seconds since 1970; evidence that is dated later fails its check [default: now]
    #[arg(long, value_name = "SECONDS")]
    now: Option<i64>,
    /// The lowest ship scope that is VALID [default: internal]
    #[arg(long, value_enum, value_name = "SCOPE")]
    require: Option<Scope>,
    #[command(flatten)]
    printing: Printing,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scope {
    /// Any, even do_not_ship: the artifact need only be truthful
    None,
    /// The savings add up, and nothing triggers the kill gate
    Internal,
    /// Every gate passes
    External,
}

impl Args {
    pub fn run(self) -> Result<Status, Fatal> {
        let now = self.now.unwrap_or_else(|| jiff::Timestamp::now().as_second());
        let require = self.require.map_or_else(Require::default, |scope| match scope {
            Scope::None => Require::None,
            Scope::Internal => Require::Internal,
            Scope::External => Require::External,
        });
        let requirement_met = |is_met| self.require.map(|_| Member("requirement_met", is_met));
        self.printing.print_one(&self.path, |source, page| {
            match host::verify_packet_dir(&self.path, now, require) {
                Ok(packet) => {
                    let report = ((Reason::Verified, &packet), requirement_met(true));
                    page.add_with(source, Verdict::Valid, &report, &Verified { packet: &packet, require });
                }
                Err(error) => {
                    let report = (&error, error.rejection.figures().and(requirement_met(false)));
                    page.add_with(source, error.verdict(), &report, &error);
                }
            }
        })
    }
}
