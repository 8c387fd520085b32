//! A refusal, with what a host can add to it in words.

use crate::report::{Member, Report, serialize_as_report};
use crate::{Failure, Reason, Verdict};
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use serde::ser::SerializeMap;

/// Why an input is not valid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The reason and the place.
    pub failure: Failure,
    /// More about the cause. It may quote the input, so escape it before it reaches a terminal.
    pub detail: Option<String>,
    /// The file at fault, where that is not the record but, say, a key set or an anchor.
    pub side_file: Option<String>,
    /// The line of a registry that is at fault, from 1.
    pub line: Option<u32>,
}

impl Error {
    /// A failure with a detail.
    pub fn new(failure: impl Into<Failure>, detail: impl ToString) -> Self {
        Self::with_detail(failure.into(), Some(detail.to_string()))
    }

    /// A failure with a detail, if there is one.
    pub fn with_detail(failure: Failure, detail: Option<String>) -> Self {
        Self { failure, detail, side_file: None, line: None }
    }

    /// An input of more than `limit` bytes.
    pub fn too_large(limit: u64) -> Self {
        let size =
            if limit >> 20 > 0 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
        Self::new(Reason::InputTooLarge, format!("the limit is {size}"))
    }

    /// Sets [`Self::side_file`].
    #[cfg(feature = "std")]
    #[must_use]
    pub fn in_file(self, path: &std::path::Path) -> Self {
        Self { side_file: Some(path.display().to_string()), ..self }
    }

    /// The verdict that the reason implies.
    pub const fn verdict(&self) -> Verdict {
        self.failure.verdict()
    }

    /// What a message says after the failure.
    fn in_words(&self) -> Option<String> {
        let file = self.side_file.as_ref().map(|file| format!("see {file}"));
        let parts = [file, self.line.map(|line| format!("line {line}")), self.detail.clone()];
        parts.into_iter().flatten().reduce(|words, part| format!("{words}: {part}"))
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::with_detail(failure, None)
    }
}

impl From<Reason> for Error {
    fn from(reason: Reason) -> Self {
        Failure::new(reason).into()
    }
}

#[cfg(feature = "std")]
impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(Reason::Unreadable, error)
    }
}

impl AsRef<Failure> for Error {
    fn as_ref(&self) -> &Failure {
        &self.failure
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.failure)?;
        self.in_words().iter().try_for_each(|words| write!(f, ": {words}"))
    }
}

impl core::error::Error for Error {}

impl Report for Error {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.failure.members(object)?;
        self.in_words().as_deref().map(|words| Member("detail", words)).members(object)?;
        self.line.map(|line| Member("line", line)).members(object)?;
        self.side_file.as_deref().map(|file| Member("side_file", file)).members(object)
    }
}

serialize_as_report!(refusal Error);
