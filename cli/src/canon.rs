//! `kryverify canon`.

use crate::input;
use crate::output::Status;
use crate::problem::Fatal;
use kryverify::host::{self, Error};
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
            Err(error) => {
                crate::complain(format_args!(
                    "{}: {}: {error}",
                    self.file.display(),
                    error.failure.verdict()
                ));
                Ok(error.failure.verdict().into())
            }
        }
    }

    fn canonical(&self) -> Result<Vec<u8>, Error> {
        let mut document = input::read_text(&self.file, MAX_INPUT)?;
        document.shrink_to_fit();
        Ok(host::canonicalize(&document)?)
    }
}
