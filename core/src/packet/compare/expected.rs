//! A small language for what a saved value must be, so that the derived artifact is written as it looks and
//! never has to be stored.
//!
//! Objects need equal key sets, arrays equal order, and numbers equal values: `2` equals `2.0`.

use super::saved::{Saved, children};
use super::text::{self, Digest};
use super::{Cause, Fault, Workspace};
use crate::json::{Kind, MAX_DEPTH, Value};
use core::fmt::Display;

pub(super) type Checked = Result<(), Fault>;

pub(super) trait Expected {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked;

    /// Whether an object has this member at all.
    fn is_present(&self) -> bool {
        true
    }
}

/// An object with exactly these members, compared in this order. After `..` comes an array of more.
macro_rules! object {
    ($($key:literal: $value:expr,)* ..$more:expr) => {
        $crate::packet::expected::Rule(move |saved, workspace| {
            $crate::packet::expected::check_object(saved, &[$(($key, &$value)),*], &$more, workspace)
        })
    };
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::packet::expected::object!($($key: $value,)* ..[("", false); 0])
    };
}
pub(super) use object;

pub(super) fn check_object(
    saved: Saved,
    members: &[(&str, &dyn Expected)],
    more: &[(&str, impl Expected)],
    workspace: &mut Workspace,
) -> Checked {
    let mut all =
        members.iter().copied().chain(more.iter().map(|(key, value)| (*key, value as &dyn Expected)));
    check_members(saved, &mut all, workspace)
}

fn check_members(
    saved: Saved,
    members: &mut dyn Iterator<Item = (&str, &dyn Expected)>,
    workspace: &mut Workspace,
) -> Checked {
    /// The artifact's root has the most.
    const MAX_MEMBERS: usize = 21;
    let members = members.filter(|(_, expected)| expected.is_present()).take(MAX_MEMBERS);
    let mut members: heapless::Vec<_, MAX_MEMBERS> = members.map(|(key, it)| (key, it, None)).collect();
    for (key, member) in saved.of_kind(Kind::Object)?.members() {
        let slot = members.iter_mut().find(|(name, ..)| key == *name);
        slot.ok_or_else(|| member.mismatch("absent"))?.2 = Some(member.value);
    }
    members.iter().try_for_each(|(key, expected, found)| {
        expected.check(saved.with(found.ok_or_else(|| saved.lacks(key))?), workspace)
    })
}

/// Whatever a function accepts.
pub(super) struct Rule<F: Fn(Saved, &mut Workspace) -> Checked>(pub F);

impl<F: Fn(Saved, &mut Workspace) -> Checked> Expected for Rule<F> {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked {
        (self.0)(saved, workspace)
    }
}

/// An array of exactly these elements.
pub(super) fn list<I: IntoIterator<Item: Expected>>(elements: impl Fn() -> I) -> impl Expected {
    Rule(move |saved, workspace| {
        let mut found = saved.of_kind(Kind::Array)?.elements();
        for (index, expected) in elements().into_iter().enumerate() {
            expected.check(found.next().ok_or_else(|| saved.lacks(index))?, workspace)?;
        }
        found.next().map_or(Ok(()), |extra| Err(extra.mismatch("absent")))
    })
}

/// A string that is spelled as this prints, which must be ASCII that needs no escape.
pub(super) struct Text<T>(pub T);

/// A message. Its wording is the builder's own, and is not verified.
#[derive(Clone, Copy)]
pub(super) struct Prose;

/// A list of messages that is empty exactly when all is well.
pub(super) struct Errors {
    pub ok: bool,
}

/// A member that the object has only if the first field is true.
pub(super) struct OnlyIf<T>(pub bool, pub T);

/// A part that has been checked on its own.
pub(super) struct CheckedAlready;

fn require(holds: bool, saved: Saved, derived: impl Display) -> Checked {
    if holds { Ok(()) } else { Err(saved.mismatch(derived)) }
}

impl<T: Display> Expected for Text<T> {
    fn check(&self, saved: Saved, _: &mut Workspace) -> Checked {
        let quoted = text::Printed(|f| write!(f, "\"{}\"", self.0));
        require(text::prints_as(&quoted, saved.value.text()), saved, &quoted)
    }
}

impl Expected for Prose {
    fn check(&self, saved: Saved, _: &mut Workspace) -> Checked {
        saved.of_kind(Kind::String).map(drop)
    }
}

impl Expected for Errors {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked {
        let count = if self.ok { 0 } else { saved.elements().count().max(1) };
        list(|| core::iter::repeat_n(Prose, count)).check(saved, workspace)
    }
}

impl<T: Expected> Expected for OnlyIf<T> {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked {
        self.1.check(saved, workspace)
    }

    fn is_present(&self) -> bool {
        self.0
    }
}

impl Expected for CheckedAlready {
    fn check(&self, _: Saved, _: &mut Workspace) -> Checked {
        Ok(())
    }
}

/// `None` is null.
impl<T: Expected> Expected for Option<T> {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked {
        match self {
            Some(expected) => expected.check(saved, workspace),
            None => saved.of_kind(Kind::Null).map(drop),
        }
    }
}

impl<T: Expected + ?Sized> Expected for &T {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked {
        (*self).check(saved, workspace)
    }

    fn is_present(&self) -> bool {
        (*self).is_present()
    }
}

impl Expected for str {
    fn check(&self, saved: Saved, _: &mut Workspace) -> Checked {
        require(saved.value.is_str(self), saved, format_args!("\"{self}\""))
    }
}

impl Expected for Digest {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked {
        Text(self).check(saved, workspace)
    }
}

impl Expected for bool {
    fn check(&self, saved: Saved, _: &mut Workspace) -> Checked {
        require(saved.value.as_bool() == Some(*self), saved, self)
    }
}

/// Whether a check passes.
impl Expected for Result<(), Cause> {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked {
        self.is_ok().check(saved, workspace).map_err(|fault| fault.with_cause(self.err()))
    }
}

impl Expected for f64 {
    fn check(&self, saved: Saved, _: &mut Workspace) -> Checked {
        require(text::equals_float(saved.value, *self), saved, format_args!("{self:?}"))
    }
}

macro_rules! expect_integers {
    ($($integer:ty)*) => {$(
        impl Expected for $integer {
            fn check(&self, saved: Saved, _: &mut Workspace) -> Checked {
                require(text::equals_integer(saved.value, *self as i128), saved, self)
            }
        }
    )*};
}
expect_integers!(i128 u64 usize);

/// A value that is copied from an input file, however that spells it.
impl Expected for Value<'_> {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked {
        if self.text() == saved.value.text() {
            return Ok(());
        }
        let mut scope = workspace.scope();
        check_copy(saved, scope.canonical(self.text())?)
    }
}

/// Walks two canonical values side by side, to the first leaf at which they differ.
fn check_copy(saved: Saved, source: Value) -> Checked {
    let mut open = heapless::Vec::<_, { MAX_DEPTH as usize }>::new();
    let mut next = Some((saved, source));
    loop {
        if let Some((saved, source)) = next.take()
            && saved.value.text() != source.text()
            && !text::same_number(saved.value, source)
        {
            let kind = source.kind();
            let can_enter = matches!(kind, Kind::Array | Kind::Object) && kind == saved.value.kind();
            if !can_enter || open.push((saved, children(saved.value), children(source).enumerate())).is_err()
            {
                return Err(saved.differs_from(source));
            }
        }
        let Some((parent, saved, source)) = open.last_mut() else { return Ok(()) };
        match (saved.next(), source.next()) {
            (None, None) => drop(open.pop()),
            (Some((key, copy)), Some((_, (wanted, original)))) if key == wanted => {
                next = Some((parent.with(copy), original));
            }
            (Some((_, extra)), None) => return Err(parent.with(extra).mismatch("absent")),
            (Some((key, extra)), Some((_, (wanted, _)))) if key < wanted => {
                return Err(parent.with(extra).mismatch("absent"));
            }
            (_, Some((_, (Some(wanted), _)))) => return Err(parent.lacks(wanted)),
            (_, Some((index, _))) => return Err(parent.lacks(index)),
        }
    }
}
