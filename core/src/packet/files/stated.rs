//! What the artifact or the checklist states: a value that can say where it stands and what is wrong with it.

use super::encoding::unparsable;
use crate::Reason;
use crate::json::{Kind, Str, Value};
use crate::packet::base::{Checked, Fault, Printed, Workspace, spelling};
use crate::packet::privacy::{WITHHELD, if_public, withholds_all_under};
use core::fmt::Display;

/// A value in a canonical document, so with its keys sorted and none twice.
#[derive(Clone, Copy)]
pub struct Stated<'a> {
    root: Value<'a>,
    pub value: Value<'a>,
}

/// The members of an object or the elements of an array. A scalar has none.
pub fn children(value: Value<'_>) -> impl Iterator<Item = (Option<Str<'_>>, Value<'_>)> {
    // A walk keeps two of these for each level, and a chain of flattened iterators is three times as large.
    let (mut members, mut elements) = (value.members(), value.elements());
    core::iter::from_fn(move || match &mut members {
        Some(members) => members.next().map(|(key, member)| (Some(key), member)),
        None => elements.as_mut()?.next().map(|element| (None, element)),
    })
}

impl<'a> Stated<'a> {
    /// The root of a file, whose canonical form stays in the workspace.
    pub fn parse(file: &[u8], workspace: &mut Workspace<'a>) -> Result<Self, Fault> {
        let root = workspace.canonical(file).map_err(|failure| unparsable(failure, file))?;
        Ok(Self { root, value: root })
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

    /// The value that these keys lead to from the root, one inside the other.
    pub fn at(self, keys: &[&str]) -> Result<Self, Fault> {
        keys.iter().try_fold(self.with(self.root), |object, key| object.member(key))
    }

    /// A member as `convert` reads it. `wanted` tells a person what that accepts.
    pub fn read<T>(
        self,
        key: &str,
        wanted: &str,
        convert: impl Fn(Value<'a>) -> Option<T>,
    ) -> Result<T, Fault> {
        let member = self.member(key)?;
        convert(member.value).ok_or_else(|| member.mismatch(wanted))
    }

    /// Passes if this value is the derived one, as `holds` says.
    pub fn require(self, holds: bool, derived: impl Display) -> Checked {
        if holds { Ok(()) } else { Err(self.mismatch(derived)) }
    }

    // A fault takes kilobytes of stack to build, so these stay out of the frames of the functions that compare.
    #[inline(never)]
    pub fn mismatch(self, derived: impl Display) -> Fault {
        self.blame(Reason::ArtifactMismatch.into(), derived)
    }

    /// Places a fault at this value, and does not show the value.
    #[inline(never)]
    pub fn place(self, mut fault: Fault) -> Fault {
        self.point(&mut fault);
        fault
    }

    /// Places a fault at this value, and shows the value beside the derived one.
    #[inline(never)]
    pub fn blame(self, mut fault: Fault, derived: impl Display) -> Fault {
        let is_private = self.point(&mut fault);
        fault.contrasting(shown(self.value, is_private), derived)
    }

    /// This value is not that of an input file, whose text may be private too.
    #[inline(never)]
    pub fn differs_from(self, source: Value) -> Fault {
        let is_private = self.point(&mut Reason::ArtifactMismatch.into());
        self.mismatch(shown(source, is_private))
    }

    /// This object has no such key, or this array no such index.
    #[inline(never)]
    pub fn lacks(self, key: impl Display) -> Fault {
        let mut fault = Reason::ArtifactMismatch.into();
        let is_private = self.point(&mut fault);
        extend_pointer(&mut fault, key, is_private);
        fault.contrasting("absent", "present")
    }

    /// Gives a fault this value's pointer, and tells whether that passes through a private key. All text under such
    /// a key is withheld, further keys too.
    fn point(self, fault: &mut Fault) -> bool {
        let holds_this = |value: Value| value.text().as_ptr_range().contains(&self.value.text().as_ptr());
        let (mut here, mut is_private) = (self.root, false);
        while let Some((index, (key, child))) = children(here).enumerate().find(|(_, it)| holds_this(it.1)) {
            // These hold only figures, though the scan would take their names for private ones, as it does `chat`.
            let holds_figures = match fault.pointer() {
                Some("/savings_report") => key.is_some_and(|key| key == "prompt_cache"),
                parent => parent == Some("/savings_report/by_class"),
            };
            match key {
                None => extend_pointer(fault, index, false),
                Some(key) => extend_pointer(fault, key, is_private),
            }
            is_private |= !holds_figures && key.is_some_and(withholds_all_under);
            here = child;
        }
        is_private
    }
}

/// Adds a key or an index to a JSON pointer (RFC 6901).
fn extend_pointer(fault: &mut Fault, token: impl Display, is_private: bool) {
    fault.pointer.append('/');
    for character in if_public(token).as_deref().filter(|_| !is_private).unwrap_or(WITHHELD).chars() {
        match character {
            '~' => fault.pointer.append("~0"),
            '/' => fault.pointer.append("~1"),
            _ => fault.pointer.append(character),
        }
    }
}

/// A scalar as it is written, and anything else in words.
fn shown(value: Value, under_private_key: bool) -> impl Display {
    let is_private = value.as_str().is_some_and(|text| under_private_key || if_public(text).is_none());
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
