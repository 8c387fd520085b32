//! Reads the named members of a signed record's JSON, so that each refusal names its member.

// Each format uses a part of this.
#![cfg_attr(not(all(feature = "nep413", feature = "merkle", feature = "receipt")), allow(dead_code))]

use crate::json::{Str, Value};
use crate::{Failure, Reason};

/// A member that an object may or may not have.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    name: &'static str,
    pub value: Option<Value<'a>>,
}

/// Finds members in one pass, and refuses any of them that appears twice.
pub(crate) fn members<'a, const N: usize>(
    object: Value<'a>,
    names: [&'static str; N],
) -> Result<[Member<'a>; N], Failure> {
    let mut members = names.map(|name| Member { name, value: None });
    fill(object, &mut members).map(|()| members)
}

/// As [`members`], for members that may have been found in another object already.
pub(crate) fn fill<'a>(object: Value<'a>, members: &mut [Member<'a>]) -> Result<(), Failure> {
    for (key, value) in object.members().ok_or(Reason::NotAnObject)? {
        if let Some(member) = members.iter_mut().find(|member| key == member.name) {
            member.require(member.value.is_none(), Reason::RepeatedMember)?;
            member.value = Some(value);
        }
    }
    Ok(())
}

impl<'a> Member<'a> {
    pub fn refuse(&self, reason: Reason) -> Failure {
        reason.in_field(self.name)
    }

    pub fn require(&self, holds: bool, otherwise: Reason) -> Result<(), Failure> {
        if holds { Ok(()) } else { Err(self.refuse(otherwise)) }
    }

    pub fn present(&self) -> Result<Value<'a>, Failure> {
        self.value.ok_or_else(|| self.refuse(Reason::MissingField))
    }

    pub fn string(&self) -> Result<Str<'a>, Failure> {
        self.present()?.as_str().ok_or_else(|| self.refuse(Reason::NotAString))
    }

    /// Requires the string `text`.
    pub fn equals(&self, text: &str, otherwise: Reason) -> Result<(), Failure> {
        self.require(self.string()? == text, otherwise)
    }

    /// The member as `read` understands it, which refuses with `None`.
    pub fn read<T>(
        &self,
        read: impl FnOnce(Value<'a>) -> Option<T>,
        otherwise: Reason,
    ) -> Result<T, Failure> {
        read(self.present()?).ok_or_else(|| self.refuse(otherwise))
    }
}
