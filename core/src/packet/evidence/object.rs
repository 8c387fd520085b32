//! The rules that several kinds of evidence put on their members.

use crate::json::{Kind, Value};
use crate::packet::base::{Cause, Digest, Judgement, ensure, ensure_is};
use crate::packet::python::{Date, Scratch, Window};

/// An object in which, as in Python's `dict.get`, a missing member reads as null. A cause names the member at fault.
#[derive(Clone, Copy)]
pub struct Object<'a>(pub Value<'a>);

type Name = &'static str;

impl<'a> Object<'a> {
    pub fn get(self, key: &str) -> Value<'a> {
        self.0.get(key).unwrap_or(Value::NULL)
    }

    /// As [`Self::get`], for several members in one pass.
    pub fn pick<const N: usize>(self, keys: [Name; N]) -> [(Name, Value<'a>); N] {
        let mut values = self.0.pick(keys).into_iter();
        keys.map(|key| (key, values.next().flatten().unwrap_or(Value::NULL)))
    }

    pub fn check<T>(self, key: Name, rule: impl FnOnce(Value<'a>) -> Result<T, Cause>) -> Result<T, Cause> {
        rule(self.get(key)).map_err(|cause| cause.in_field(key))
    }

    pub fn check_each<const N: usize>(
        self,
        keys: [Name; N],
        mut rule: impl FnMut(Value) -> Judgement,
    ) -> Judgement {
        self.pick(keys).into_iter().try_for_each(|(key, value)| rule(value).map_err(|it| it.in_field(key)))
    }

    pub fn require(self, key: Name, wanted: &'static str, holds: impl FnOnce(Value) -> bool) -> Judgement {
        self.check(key, |value| ensure_is(holds(value), wanted))
    }

    pub fn is_text(self, key: Name, text: &'static str) -> Judgement {
        self.require(key, text, |value| value.is_str(text))
    }

    pub fn are_true<const N: usize>(self, keys: [Name; N]) -> Judgement {
        self.check_each(keys, |value| ensure_is(value.as_bool() == Some(true), "true"))
    }

    pub fn are_concrete<const N: usize>(self, keys: [Name; N], scratch: &mut Scratch) -> Judgement {
        self.check_each(keys, |value| concrete(value, scratch))
    }

    /// Applies rules to a member that must be an object.
    pub fn within(self, key: Name, rules: impl FnOnce(Self) -> Judgement) -> Judgement {
        self.check(key, |value| ensure_is(value.kind() == Kind::Object, "an object").and(rules(Self(value))))
    }

    /// A date that is not later than now.
    pub fn valid_date(self, key: Name, now: i64, scratch: &mut Scratch) -> Result<Date, Cause> {
        self.check(key, |value| {
            let date = Date::read(value, scratch).ok_or(Cause::new("is not an ISO 8601 date"))?;
            ensure(!date.is_later_than(now), "lies in the future").map(|()| date)
        })
    }

    pub fn valid_window(self, scratch: &mut Scratch) -> Result<Window, Cause> {
        self.check("collection_window", |value| {
            let window = Window::read(value, scratch).filter(|window| window.since < window.until);
            window.ok_or(Cause::new("is not an object with a since that is before its until"))
        })
    }

    /// `artifact_inputs` has each of these digests, which shows that the evidence was written for these very files.
    pub fn binds(self, digests: impl IntoIterator<Item = (Name, Option<Digest>)>) -> Judgement {
        let check = |value, digest: Option<Digest>| {
            let digest = digest.ok_or(Cause::new("binds a file that the packet does not have"))?;
            ensure_is(digest.is(value), "the digest that this packet has")
        };
        self.within("artifact_inputs", |bound| {
            digests.into_iter().try_for_each(|(key, digest)| bound.check(key, |value| check(value, digest)))
        })
    }
}

/// Passes a string that is not blank and has no `todo` in it, and gives it trimmed and in lower case.
pub fn filled<'t>(value: Value<'t>, scratch: &'t mut Scratch) -> Result<&'t str, Cause> {
    let text = scratch.folded(value).ok_or(Cause::new("is not text"))?;
    ensure(!text.is_empty(), "is blank")?;
    ensure(!text.contains("todo"), "contains the letters of TODO").map(|()| text)
}

/// Passes filled text that names something.
pub fn concrete(value: Value, scratch: &mut Scratch) -> Judgement {
    const GENERIC: [&str; 8] =
        ["n/a", "na", "none", "unknown", "tbd", "to be determined", "not applicable", "unspecified"];
    let text = filled(value, scratch)?;
    ensure(!text.contains(|character| character < ' '), "holds a control character")?;
    ensure(!text.contains(" / "), "is a copied list of options")?;
    ensure(!GENERIC.contains(&text.trim_matches(['.', ':'])), "is a generic placeholder")
}

/// Applies a rule to each element of an array that may not be empty.
pub fn each_element(array: Value, rule: impl FnMut(Value) -> Judgement) -> Judgement {
    let elements = array.elements().filter(|_| array.is_truthy());
    elements.ok_or(Cause::new("is not an array with an entry"))?.try_for_each(rule)
}

/// Passes an array that has each of these texts as a string, once that is trimmed.
pub fn lists(
    array: Value,
    texts: impl IntoIterator<Item = &'static str>,
    scratch: &mut Scratch,
) -> Judgement {
    let mut is_listed =
        |text| array.elements().into_iter().flatten().any(|it| scratch.trimmed(it) == Some(text));
    let missing = texts.into_iter().find(|text| !is_listed(*text));
    missing.map_or(Ok(()), |text| Err(Cause::wanting("lacks the entry", text)))
}
