//! Why a gate's check fails.

use super::inputs::Input;
use crate::Failure;
use core::fmt::{self, Display};

/// Why a check fails, such as `legal_review.date: lies in the future`. It holds no text from the packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    input: Option<Input>,
    link: Option<u32>,
    /// A member, and a member of that.
    fields: [Option<&'static str>; 2],
    problem: &'static str,
    wanted: Option<&'static str>,
    pub(super) offset: Option<u64>,
}

impl Cause {
    pub(super) const fn new(problem: &'static str) -> Self {
        Self { input: None, link: None, fields: [None; 2], problem, wanted: None, offset: None }
    }

    pub(super) const fn is_not(wanted: &'static str) -> Self {
        Self { wanted: Some(wanted), ..Self::new("is not") }
    }

    pub(super) const fn lacks(wanted: &'static str) -> Self {
        Self { wanted: Some(wanted), ..Self::new("lacks the entry") }
    }

    pub(super) const fn in_input(self, input: Input) -> Self {
        Self { input: Some(input), ..self }
    }

    pub(super) fn or_in_input(self, input: Input) -> Self {
        self.in_input(self.input.unwrap_or(input))
    }

    /// Places the cause in a member. Calls go from the inner member to the outer.
    pub(super) const fn in_field(self, field: &'static str) -> Self {
        Self { fields: [Some(field), self.fields[0]], ..self }
    }

    pub(super) const fn at(self, offset: u64) -> Self {
        Self { offset: Some(offset), ..self }
    }
}

/// Passes if the condition holds.
pub(super) const fn ensure(holds: bool, problem: &'static str) -> Result<(), Cause> {
    if holds { Ok(()) } else { Err(Cause::new(problem)) }
}

impl From<Failure> for Cause {
    fn from(failure: Failure) -> Self {
        let Failure { link, field, offset, reason, .. } = failure;
        Self { link, fields: [field, None], offset, ..Self::new(reason.sentence()) }
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(input) = self.input {
            f.write_str(input.name())?;
            self.link.iter().try_for_each(|link| write!(f, ".links[{link}]"))?;
            self.fields.iter().flatten().try_for_each(|field| write!(f, ".{field}"))?;
            f.write_str(": ")?;
        }
        f.write_str(self.problem)?;
        self.wanted.iter().try_for_each(|wanted| write!(f, " {wanted}"))?;
        self.offset.iter().try_for_each(|offset| write!(f, " (byte {offset})"))
    }
}
