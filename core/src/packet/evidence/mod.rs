//! The evidence files, one kind in each module, and the rules that several kinds share.

pub(super) mod attestation;
pub(super) mod corpus;
pub(super) mod plan;
pub(super) mod provider;
pub(super) mod review;
pub(super) mod t1;

use super::date::{Date, Window};
use super::expected::{Errors, Expected, OnlyIf, object};
use super::inputs::{File, Input, Inputs};
use super::settings::Settings;
use super::text::{self, Digest};
use super::{Cause, Workspace};
use crate::json::{Kind, Value};

/// That a piece of evidence meets its rules, or the first one that it does not.
pub(super) type Outcome = Result<(), Cause>;

/// What every piece of evidence is held against.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub inputs: &'a Inputs<'a>,
    pub settings: &'a Settings<'a>,
    pub now: i64,
}

/// A piece of evidence, judged. Later rules read its fields whether it passed or not.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    /// `None` if the file is absent, unparsable or not an object.
    pub fields: Option<Fields<'a>>,
    pub outcome: Outcome,
}

impl<'a> Block<'a> {
    fn judge(
        object: Result<Value<'a>, Cause>,
        input: Input,
        rules: impl FnOnce(Fields<'a>) -> Outcome,
    ) -> Self {
        let fields = object.map(Fields);
        // A cause that lies in another file says so already.
        let outcome = fields.and_then(rules).map_err(|cause| cause.or_in_input(input));
        Self { fields: fields.ok(), outcome }
    }

    /// A field, or null.
    pub fn get(&self, key: &str) -> Value<'a> {
        self.fields.map_or(Value::NULL, |fields| fields.get(key))
    }

    pub fn window(&self, workspace: &mut Workspace) -> Option<Window> {
        Window::read(self.get("collection_window"), workspace)
    }

    fn date(&self, workspace: &mut Workspace) -> Option<Date> {
        Date::read(self.get("date"), workspace)
    }

    /// The block as the artifact has it. Only the validation plan has no file of its own.
    fn expected(&self, file: Option<Option<&File>>, summary: impl Expected) -> impl Expected {
        object! {
            "file": OnlyIf(file.is_some(), file.flatten()),
            "summary": summary,
            "ok": self.outcome,
            "errors": Errors { ok: self.outcome.is_ok() },
        }
    }
}

/// The members of an object. A missing one reads as null.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub Value<'a>);

impl<'a> Fields<'a> {
    pub fn get(self, key: &str) -> Value<'a> {
        self.0.get(key).unwrap_or(Value::NULL)
    }

    /// These members as a summary copies them.
    fn copied<const N: usize>(self, keys: [&'static str; N]) -> [(&'static str, Value<'a>); N] {
        let mut values = self.0.pick(keys).into_iter();
        keys.map(|key| (key, values.next().flatten().unwrap_or(Value::NULL)))
    }

    /// Applies a rule to a member, and places the cause there.
    fn check<T>(
        self,
        key: &'static str,
        rule: impl FnOnce(Value<'a>) -> Result<T, Cause>,
    ) -> Result<T, Cause> {
        rule(self.get(key)).map_err(|cause| cause.in_field(key))
    }

    fn check_each<const N: usize>(
        self,
        keys: [&'static str; N],
        mut rule: impl FnMut(Value<'a>) -> Outcome,
    ) -> Outcome {
        self.copied(keys)
            .into_iter()
            .try_for_each(|(key, value)| rule(value).map_err(|cause| cause.in_field(key)))
    }

    fn require(
        self,
        key: &'static str,
        wanted: &'static str,
        holds: impl FnOnce(Value<'a>) -> bool,
    ) -> Outcome {
        self.check(key, |value| is(holds(value), wanted))
    }

    fn is_text(self, key: &'static str, text: &'static str) -> Outcome {
        self.require(key, text, |value| value.is_str(text))
    }

    fn are_true<const N: usize>(self, keys: [&'static str; N]) -> Outcome {
        self.check_each(keys, |value| is(value.as_bool() == Some(true), "true"))
    }

    fn are_concrete<const N: usize>(self, keys: [&'static str; N], workspace: &mut Workspace) -> Outcome {
        self.check_each(keys, |value| text::concrete(value, workspace).map_err(Cause::new))
    }

    /// Applies rules to a member that must be an object.
    fn within(self, key: &'static str, rules: impl FnOnce(Self) -> Outcome) -> Outcome {
        self.check(key, |value| {
            is(value.kind() == Kind::Object, "an object").and_then(|()| rules(Self(value)))
        })
    }

    /// A date that is not later than now.
    fn valid_date(self, key: &'static str, now: i64, workspace: &mut Workspace) -> Result<Date, Cause> {
        self.check(key, |value| match Date::read(value, workspace) {
            Some(date) if date.is_later_than(now) => Err(Cause::new("lies in the future")),
            date => date.ok_or(Cause::is_not("an ISO 8601 date")),
        })
    }

    fn valid_window(self, workspace: &mut Workspace) -> Result<Window, Cause> {
        self.check("collection_window", |value| {
            let window = Window::read(value, workspace).filter(|window| window.since < window.until);
            window.ok_or(Cause::is_not("an object with a since that is before its until"))
        })
    }

    /// `artifact_inputs` has the digest of each of these files, none of which may be absent.
    fn binds(self, files: impl IntoIterator<Item = Input>, inputs: &Inputs) -> Outcome {
        self.binds_digests(files.into_iter().map(|input| (input.digest_key(), inputs.digest(input))))
    }

    fn binds_digests<'d>(
        self,
        digests: impl IntoIterator<Item = (&'static str, Option<&'d Digest>)>,
    ) -> Outcome {
        self.within("artifact_inputs", |bound| {
            digests.into_iter().try_for_each(|(key, digest)| {
                bound.check(key, |value| {
                    let digest = digest.ok_or(Cause::new("binds a file that the packet does not have"))?;
                    is(digest.is(value), "the digest that this packet has")
                })
            })
        })
    }
}

const fn is(holds: bool, wanted: &'static str) -> Outcome {
    if holds { Ok(()) } else { Err(Cause::is_not(wanted)) }
}

/// Whether a value is the integer `count`.
fn is_count_of(value: Value, count: u64) -> bool {
    value.as_u64() == Some(count)
}

/// Whether an array has a string that, once trimmed, is this text.
fn lists(array: Value, text: &str, workspace: &mut Workspace) -> bool {
    array.elements().into_iter().flatten().any(|element| text::trimmed(element, workspace) == Some(text))
}

/// Applies a rule to each element of an array that may not be empty.
fn each_element(array: Value, rule: impl FnMut(Value) -> Outcome) -> Outcome {
    let elements = array.elements().filter(|_| array.is_truthy());
    elements.ok_or(Cause::is_not("an array with an entry"))?.try_for_each(rule)
}
