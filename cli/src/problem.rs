//! What can go wrong: with one input, or with the whole run.

pub use kryverify::host::Error as Problem;
use std::io;

/// Ends the run.
#[derive(Debug)]
pub enum Fatal {
    /// A fault in a key or a file that all inputs depend on, which becomes the verdict of each.
    Shared(Problem),
    Message(String),
    /// Whoever read the output has gone, and needs no message.
    ClosedPipe,
}

impl From<Problem> for Fatal {
    fn from(problem: Problem) -> Self {
        Self::Shared(problem)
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
