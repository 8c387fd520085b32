//! Why a gate's check fails.

use super::names::Input;
use crate::Failure;
use core::fmt::{self, Display};

/// That a check passes, or the first cause for which it does not.
pub type Judgement = Result<(), Cause>;

/// Why a check fails, such as `legal_review.date: lies in the future`. It holds no text from the packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    input: Option<Input>,
    link: Option<u32>,
    /// A member, and a member of that.
    fields: [Option<&'static str>; 2],
    problem: &'static str,
    /// The end of the sentence that `problem` starts, as in "is not" "an object".
    wanted: Option<&'static str>,
    pub(crate) offset: Option<u64>,
}

impl Cause {
    pub(crate) const fn new(problem: &'static str) -> Self {
        Self { input: None, link: None, fields: [None; 2], problem, wanted: None, offset: None }
    }

    pub(crate) const fn wanting(problem: &'static str, wanted: &'static str) -> Self {
        Self { wanted: Some(wanted), ..Self::new(problem) }
    }

    /// Places the cause in a file, unless it already lies in another.
    pub(crate) fn in_input(self, input: Input) -> Self {
        Self { input: self.input.or(Some(input)), ..self }
    }

    /// Places the cause in a member. Calls go from the inner member to the outer.
    pub(crate) const fn in_field(self, field: &'static str) -> Self {
        Self { fields: [Some(field), self.fields[0]], ..self }
    }

    pub(crate) const fn at(self, offset: u64) -> Self {
        Self { offset: Some(offset), ..self }
    }
}

/// Passes if the condition holds.
pub const fn ensure(holds: bool, problem: &'static str) -> Judgement {
    if holds { Ok(()) } else { Err(Cause::new(problem)) }
}

/// As [`ensure`], for a value that otherwise "is not" what is wanted.
pub const fn ensure_is(holds: bool, wanted: &'static str) -> Judgement {
    if holds { Ok(()) } else { Err(Cause::wanting("is not", wanted)) }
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
            write!(f, "{input}")?;
            self.link.iter().try_for_each(|link| write!(f, ".links[{link}]"))?;
            self.fields.iter().flatten().try_for_each(|field| write!(f, ".{field}"))?;
            f.write_str(": ")?;
        }
        f.write_str(self.problem)?;
        self.wanted.iter().try_for_each(|wanted| write!(f, " {wanted}"))?;
        self.offset.iter().try_for_each(|offset| write!(f, " (byte {offset})"))
    }
}
