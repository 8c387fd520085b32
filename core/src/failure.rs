//! What a caller learns when a record is not valid.

use crate::{Reason, Verdict};
use core::fmt;

/// Why an input is not valid, and where. It holds no text from the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The check that failed.
    pub reason: Reason,
    /// The position in `links`, from 0.
    pub link: Option<u32>,
    /// The member or field at fault.
    pub field: Option<&'static str>,
    /// Bytes from the start of the input to the fault, or to the link or member that holds it.
    pub offset: Option<u64>,
    /// With [`Reason::WorkspaceTooSmall`]: a workspace size that is enough for this input.
    pub workspace_needed: Option<usize>,
}

impl Failure {
    /// A failure with no place.
    pub const fn new(reason: Reason) -> Self {
        Self { reason, link: None, field: None, offset: None, workspace_needed: None }
    }

    /// [`Reason::WorkspaceTooSmall`], with the size that is enough.
    pub const fn needs_workspace(size: usize) -> Self {
        Self { workspace_needed: Some(size), ..Self::new(Reason::WorkspaceTooSmall) }
    }

    /// The same failure, placed in a field.
    #[must_use]
    pub const fn in_field(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }

    /// The same failure, placed at a byte offset.
    #[must_use]
    pub const fn at(self, offset: u64) -> Self {
        Self { offset: Some(offset), ..self }
    }

    /// The verdict that the reason implies. It is never VALID, even for a failure made of [`Reason::Verified`].
    pub const fn verdict(&self) -> Verdict {
        match self.reason.verdict() {
            Verdict::Valid => Verdict::NotChecked,
            refused => refused,
        }
    }
}

impl Reason {
    /// A failure for this reason, placed in a field.
    pub const fn in_field(self, field: &'static str) -> Failure {
        Failure::new(self).in_field(field)
    }
}

impl From<Reason> for Failure {
    fn from(reason: Reason) -> Self {
        Self::new(reason)
    }
}

impl AsRef<Self> for Failure {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// For example `links[7].kry_minted: The value is negative (byte 4410)`.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.link, self.field) {
            (Some(link), Some(field)) => write!(f, "links[{link}].{field}: ")?,
            (Some(link), None) => write!(f, "links[{link}]: ")?,
            (None, Some(field)) => write!(f, "{field}: ")?,
            (None, None) => {}
        }
        f.write_str(self.reason.sentence())?;
        if let Some(offset) = self.offset {
            write!(f, " (byte {offset})")?;
        }
        if let Some(size) = self.workspace_needed {
            write!(f, " ({size} bytes are enough)")?;
        }
        Ok(())
    }
}

impl core::error::Error for Failure {}
