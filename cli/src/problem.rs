//! What can go wrong: with one input, or with the whole run.

use kryverify::report::{Member, Report};
use kryverify::{Failure, Reason};
use serde::ser::SerializeMap;
use std::path::Path;
use std::{fmt, io};

/// Why one input is not valid: the library's failure, and whatever the command can add.
#[derive(Clone, Debug)]
pub struct Problem {
    pub failure: Failure,
    pub detail: Option<String>,
}

impl Problem {
    pub fn new(failure: impl Into<Failure>, detail: impl ToString) -> Self {
        Self { failure: failure.into(), detail: Some(detail.to_string()) }
    }

    pub fn too_large(limit: u64) -> Self {
        let size =
            if limit >> 20 > 0 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
        Self::new(Reason::InputTooLarge, format!("the limit is {size}"))
    }

    /// Names the file at fault, where that is not the input but, say, a key set or an anchor.
    pub fn in_file(self, path: &Path) -> Self {
        let detail = self.detail.map(|detail| format!(": {detail}")).unwrap_or_default();
        Self::new(self.failure, format!("see {}{detail}", path.display()))
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        Self { failure, detail: None }
    }
}

impl From<Reason> for Problem {
    fn from(reason: Reason) -> Self {
        Failure::new(reason).into()
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::new(Reason::Unreadable, error)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.failure)?;
        self.detail.iter().try_for_each(|detail| write!(f, ": {detail}"))
    }
}

impl Report for Problem {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        (self.failure, self.detail.as_deref().map(|detail| Member("detail", detail))).members(object)
    }
}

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
