//! A small language for what a stated value must be, so that the derived artifact is written as it looks and never
//! has to be stored.
//!
//! Objects need equal key sets, arrays equal order, and numbers equal values: `2` equals `2.0`.

use super::copy::check_copy;
use crate::json::{Kind, Value};
use crate::packet::base::{Checked, Digest, Judgement, Printed, Workspace, prints_as};
use crate::packet::files::Stated;
use crate::packet::python::{equals_float, equals_integer};
use core::fmt::Display;

pub trait Expected {
    fn check(&self, stated: Stated, workspace: &mut Workspace) -> Checked;

    /// Whether an object has this member at all.
    fn is_present(&self) -> bool {
        true
    }
}

/// An object with exactly these members, compared in this order. After `..` comes an array of more.
macro_rules! object {
    ($($key:literal: $value:expr,)* ..$more:expr) => {
        $crate::packet::compare::expected::Rule(move |stated, workspace| {
            $crate::packet::compare::expected::check_object(stated, [$(($key, &$value)),*], &$more, workspace)
        })
    };
    ($($key:literal: $value:expr),* $(,)?) => { object!($($key: $value,)* ..[("", false); 0]) };
}
pub(super) use object;

type Member<'e> = (&'e str, &'e dyn Expected);

/// An `object!` with more members than this does not compile.
const MAX_MEMBERS: usize = 24;

pub fn check_object<const N: usize, const MORE: usize>(
    stated: Stated,
    members: [Member; N],
    more: &[(&str, impl Expected); MORE],
    workspace: &mut Workspace,
) -> Checked {
    const { assert!(N + MORE <= MAX_MEMBERS) };
    let more = more.iter().map(|(key, value)| (*key, value as &dyn Expected));
    check_members(stated, &members.into_iter().chain(more).collect(), workspace)
}

/// Separate from `check_object`, so that it is compiled once and not for each `object!`.
fn check_members(
    stated: Stated,
    members: &heapless::Vec<Member, MAX_MEMBERS>,
    workspace: &mut Workspace,
) -> Checked {
    let mut found = [None; MAX_MEMBERS];
    for (key, member) in stated.of_kind(Kind::Object)?.members() {
        let slot = members.iter().zip(&mut found).find(|((name, it), _)| key == *name && it.is_present());
        *slot.ok_or_else(|| member.mismatch("absent"))?.1 = Some(member.value);
    }
    for ((key, expected), value) in members.iter().zip(found).filter(|((_, it), _)| it.is_present()) {
        expected.check(stated.with(value.ok_or_else(|| stated.lacks(key))?), workspace)?;
    }
    Ok(())
}

/// Whatever a function accepts.
pub struct Rule<F: Fn(Stated, &mut Workspace) -> Checked>(pub F);

impl<F: Fn(Stated, &mut Workspace) -> Checked> Expected for Rule<F> {
    fn check(&self, stated: Stated, workspace: &mut Workspace) -> Checked {
        (self.0)(stated, workspace)
    }
}

/// An array of exactly these elements.
pub fn list<I: IntoIterator<Item: Expected>>(elements: impl Fn() -> I) -> impl Expected {
    Rule(move |stated, workspace| {
        let mut found = stated.of_kind(Kind::Array)?.elements();
        for (index, expected) in elements().into_iter().enumerate() {
            expected.check(found.next().ok_or_else(|| stated.lacks(index))?, workspace)?;
        }
        found.next().map_or(Ok(()), |extra| Err(extra.mismatch("absent")))
    })
}

/// An object whose names served as an index. `sums` has what was found under each, and `None` for nothing.
pub fn listed<I: IntoIterator<Item = Option<impl Expected>>>(sums: impl Fn() -> I) -> impl Expected {
    Rule(move |stated, workspace| {
        stated.members().zip(sums()).try_for_each(|((_, member), sum)| {
            sum.ok_or_else(|| member.mismatch("absent"))?.check(member, workspace)
        })
    })
}

/// A string that is spelled as this prints, which must be ASCII that needs no escape.
pub fn text(item: impl Display) -> impl Expected {
    let quoted = Printed(move |f| write!(f, "\"{item}\""));
    Rule(move |stated, _| stated.require(prints_as(&quoted, stated.value.text()), &quoted))
}

/// An array of so many messages.
pub fn messages(count: usize) -> impl Expected {
    list(move || core::iter::repeat_n(Prose, count))
}

/// A message. Its wording is the builder's own, and is not verified.
#[derive(Clone, Copy)]
pub struct Prose;

/// A part that has been checked on its own.
pub struct CheckedAlready;

/// How each simple type is compared.
macro_rules! expect {
    ($($type:ty => |$derived:pat_param, $stated:pat_param, $workspace:pat_param| $check:expr;)*) => {$(
        impl Expected for $type {
            fn check(&self, $stated: Stated, $workspace: &mut Workspace) -> Checked {
                let $derived = self;
                $check
            }
        }
    )*};
}

expect! {
    str => |text, stated, _| stated.require(stated.value.is_str(text), format_args!("\"{text}\""));
    bool => |flag, stated, _| stated.require(stated.value.as_bool() == Some(*flag), flag);
    f64 => |float, stated, _| stated.require(equals_float(stated.value, *float), format_args!("{float:?}"));
    i128 => |integer, stated, _| stated.require(equals_integer(stated.value, *integer), integer);
    u64 => |count, stated, workspace| i128::from(*count).check(stated, workspace);
    Digest => |digest, stated, workspace| text(digest).check(stated, workspace);
    Value<'_> => |source, stated, workspace| check_copy(stated, *source, workspace);
    Prose => |_, stated, _| stated.of_kind(Kind::String).map(drop);
    CheckedAlready => |_, _, _| Ok(());
    // The artifact states only whether a check passes. If it is wrong about that, the fault gets the cause.
    Judgement => |judgement, stated, workspace|
        judgement.is_ok().check(stated, workspace).map_err(|fault| fault.with_cause(judgement.err()));
}

/// A member that the object has only if the first field is true.
pub struct OnlyIf<T>(pub bool, pub T);

impl<T: Expected> Expected for OnlyIf<T> {
    fn check(&self, stated: Stated, workspace: &mut Workspace) -> Checked {
        self.1.check(stated, workspace)
    }

    fn is_present(&self) -> bool {
        self.0
    }
}

/// `None` is null.
impl<T: Expected> Expected for Option<T> {
    fn check(&self, stated: Stated, workspace: &mut Workspace) -> Checked {
        match self {
            Some(expected) => expected.check(stated, workspace),
            None => stated.of_kind(Kind::Null).map(drop),
        }
    }
}

impl<T: Expected + ?Sized> Expected for &T {
    fn check(&self, stated: Stated, workspace: &mut Workspace) -> Checked {
        (*self).check(stated, workspace)
    }

    fn is_present(&self) -> bool {
        (*self).is_present()
    }
}
