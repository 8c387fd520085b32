//! `kryverify canon`.

use crate::input;
use crate::output::Status;
use crate::problem::{Fatal, Problem};
use kryverify::{Reason, json};
use std::io::{self, Write};
use std::path::PathBuf;

/// Sorting needs the whole document in memory, about three times over.
const MAX_INPUT: u64 = 256 << 20;

/// Print the canonical form of a JSON file, with no final newline
#[derive(clap::Args)]
pub struct Args {
    /// The JSON file; `-` is standard input
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<Status, Fatal> {
        match self.canonical() {
            Ok(canonical) => {
                let mut stdout = io::stdout().lock();
                stdout.write_all(&canonical)?;
                stdout.flush()?;
                Ok(Status::Valid)
            }
            Err(problem) => {
                crate::complain(format_args!(
                    "{}: {}: {problem}",
                    self.file.display(),
                    problem.failure.verdict()
                ));
                Ok(problem.failure.verdict().into())
            }
        }
    }

    fn canonical(&self) -> Result<Vec<u8>, Problem> {
        let mut document = input::read_text(&self.file, MAX_INPUT)?;
        document.shrink_to_fit();
        // The size that is always enough is many times what real documents take, so it is approached in steps.
        let mut size = 2 * document.len() + 4096;
        loop {
            let mut workspace = input::zeroed(size)?;
            match json::canonicalize(&document, &mut workspace).map(<[u8]>::len) {
                Err(failure)
                    if failure.reason == Reason::WorkspaceTooSmall && u32::try_from(size).is_ok() =>
                {
                    size *= 2
                }
                len => {
                    workspace.truncate(len?);
                    return Ok(workspace);
                }
            }
        }
    }
}
