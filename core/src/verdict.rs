//! The four answers that a check can give.

use core::fmt;

/// The outcome of a check. Only [`Verdict::Valid`] means that the record can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Every check passed.
    Valid,
    /// The input was read, and a check failed.
    Invalid,
    /// The input is not well formed.
    ParseError,
    /// Nothing is known: too little workspace, a stated limit or a bad argument.
    NotChecked,
}

impl Verdict {
    /// `VALID`, `INVALID`, `PARSE_ERROR` or `NOT_CHECKED`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Valid => "VALID",
            Self::Invalid => "INVALID",
            Self::ParseError => "PARSE_ERROR",
            Self::NotChecked => "NOT_CHECKED",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
