//! A value of the artifact or the checklist, which can say where it stands and what is wrong with it.

use super::text::{Printed, spelling};
use super::workspace::span;
use super::{Fault, privacy};
use crate::Reason;
use crate::json::{Kind, Str, Value};
use core::fmt::Display;

const WITHHELD: &str = "(text withheld)";

/// A value in a canonical document, so with no key twice.
#[derive(Clone, Copy)]
pub(super) struct Saved<'a> {
    root: Value<'a>,
    pub value: Value<'a>,
}

/// The members of an object or the elements of an array. A scalar has none.
pub(super) fn children(value: Value<'_>) -> impl Iterator<Item = (Option<Str<'_>>, Value<'_>)> {
    let members = value.members().into_iter().flatten().map(|(key, member)| (Some(key), member));
    members.chain(value.elements().into_iter().flatten().map(|element| (None, element)))
}

impl<'a> Saved<'a> {
    pub const fn root(root: Value<'a>) -> Self {
        Self { root, value: root }
    }

    /// Another value of the same document.
    pub const fn with(self, value: Value<'a>) -> Self {
        Self { value, ..self }
    }

    pub fn members(self) -> impl Iterator<Item = (Str<'a>, Self)> {
        self.value.members().into_iter().flatten().map(move |(key, member)| (key, self.with(member)))
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.value.elements().into_iter().flatten().map(move |element| self.with(element))
    }

    pub fn of_kind(self, kind: Kind) -> Result<Self, Fault> {
        if self.value.kind() == kind { Ok(self) } else { Err(self.mismatch(in_words(kind))) }
    }

    pub fn member(self, key: &str) -> Result<Self, Fault> {
        let found = self.of_kind(Kind::Object)?.members().find(|(name, _)| *name == key);
        found.map(|(_, member)| member).ok_or_else(|| self.lacks(key))
    }

    /// The value that these keys lead to, one inside the other.
    pub fn nested(self, keys: &[&str]) -> Result<Self, Fault> {
        keys.iter().try_fold(self, |object, key| object.member(key))
    }

    /// A member as `convert` reads it. `wanted` tells a person what that accepts.
    pub fn read<T>(
        self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(Value<'a>) -> Option<T>,
    ) -> Result<T, Fault> {
        let member = self.member(key)?;
        convert(member.value).ok_or_else(|| member.mismatch(wanted))
    }

    /// This value is not the derived one.
    pub fn mismatch(self, derived: impl Display) -> Fault {
        self.place(Reason::ArtifactMismatch.into()).should_be(derived)
    }

    /// This value is not that of an input file, whose text may be private.
    pub fn differs_from(self, source: Value) -> Fault {
        let (fault, is_private) = self.point_at(Reason::ArtifactMismatch.into());
        fault.contrasting(shown(self.value, is_private), shown(source, is_private))
    }

    /// This object has no such key, or this array no such index.
    pub fn lacks(self, key: impl Display) -> Fault {
        let (mut fault, is_private) = self.point_at(Reason::ArtifactMismatch.into());
        push_token(&mut fault, if is_private { &WITHHELD as &dyn Display } else { &key });
        fault.is("absent").should_be("present")
    }

    /// The same fault, with this value and its pointer.
    pub fn place(self, fault: Fault) -> Fault {
        let (fault, is_private) = self.point_at(fault);
        fault.is(shown(self.value, is_private))
    }

    /// Adds the pointer, and tells whether it takes a private key. All text under one is withheld, keys too.
    fn point_at(self, mut fault: Fault) -> (Fault, bool) {
        let mut is_private = false;
        for (index, key) in self.path() {
            match key {
                None => push_token(&mut fault, index),
                Some(_) if is_private => push_token(&mut fault, WITHHELD),
                Some(key) => {
                    // A class may well be named `chat`, and holds only figures.
                    let is_class = fault.pointer() == Some("/savings_report/by_class");
                    is_private = !is_class && privacy::withholds_all_under(key);
                    push_token(&mut fault, key);
                }
            }
        }
        (fault, is_private)
    }

    /// The position and key of each value on the way from the root to this one.
    fn path(self) -> impl Iterator<Item = (usize, Option<Str<'a>>)> {
        let [start, _] = span(self.root.text(), self.value.text());
        let holds_start = move |value: Value| {
            let [first, end] = span(self.root.text(), value.text());
            (first..end).contains(&start)
        };
        let mut here = self.root;
        core::iter::from_fn(move || {
            let (index, (key, child)) =
                children(here).enumerate().find(|(_, (_, child))| holds_start(*child))?;
            here = child;
            Some((index, key))
        })
    }
}

/// Extends a JSON pointer (RFC 6901).
fn push_token(fault: &mut Fault, token: impl Display) {
    fault.pointer.append('/');
    privacy::if_public(token, |token| {
        token.unwrap_or(WITHHELD).chars().for_each(|character| match character {
            '~' => fault.pointer.append("~0"),
            '/' => fault.pointer.append("~1"),
            _ => fault.pointer.append(character),
        });
    });
}

/// Text from a packet, unless it is private.
pub(super) fn screened(text: impl Display) -> impl Display {
    Printed(move |f| privacy::if_public(&text, |public| f.write_str(public.unwrap_or(WITHHELD))))
}

/// A scalar as it is written, and anything else in words.
fn shown(value: Value, under_private_key: bool) -> impl Display {
    let is_private =
        value.as_str().is_some_and(|text| under_private_key || privacy::if_public(text, |it| it.is_none()));
    Printed(move |f| match value.kind() {
        Kind::Array | Kind::Object => f.write_str(in_words(value.kind())),
        _ if is_private => f.write_str(WITHHELD),
        _ => f.write_str(spelling(value)),
    })
}

const fn in_words(kind: Kind) -> &'static str {
    match kind {
        Kind::Null => "null",
        Kind::Bool => "true or false",
        Kind::Integer | Kind::Float => "a number",
        Kind::String => "a string",
        Kind::Array => "an array",
        Kind::Object => "an object",
    }
}
