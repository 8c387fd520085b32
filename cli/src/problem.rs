//! What ends the whole run, and not just one input's verification.

use kryverify::host::Error;
use std::io;

/// Ends the run.
#[derive(Debug)]
pub enum Fatal {
    /// A fault in a key or a file that all inputs depend on, which becomes the verdict of each.
    Shared(Error),
    Message(String),
    /// Whoever read the output has gone, and needs no message.
    ClosedPipe,
}

impl From<Error> for Fatal {
    fn from(error: Error) -> Self {
        Self::Shared(error)
    }
}

/// An error in writing the output.
impl From<io::Error> for Fatal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Message(format!("cannot write the output: {error}")),
        }
    }
}
