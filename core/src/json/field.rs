//! Members by name, with the type checks that the rules share. Values are in canonical spelling.

use crate::json::{Kind, Sorted, Str, Value};
use crate::{Failure, Reason};

/// A failed check, before the reader adds the link and the offset.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub reason: Reason,
    pub field: &'static str,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        fault.reason.in_field(fault.field)
    }
}

/// A member that may be absent.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub name: &'static str,
    pub value: Option<Value<'a>>,
}

/// The most fields that either profile reads in a link.
pub(super) const LINK_FIELDS: usize = 13;

/// The values of a profile's link fields, in the order of their names.
pub(super) type LinkValues<'a> = [Option<Value<'a>>; LINK_FIELDS];

/// Finds `names`, which must be in ascending order, among `members`.
pub(super) fn pick<'a, const N: usize>(members: &Sorted<'a>, names: [&'static str; N]) -> [Field<'a>; N] {
    named(names, &members.pick::<N>(&names))
}

#[inline(always)]
pub(super) fn named<'a, const N: usize>(
    names: [&'static str; N],
    values: &[Option<Value<'a>>],
) -> [Field<'a>; N] {
    core::array::from_fn(|at| Field {
        name: names.get(at).unwrap_or(&""),
        value: values.get(at).copied().flatten(),
    })
}

impl<'a> Field<'a> {
    #[inline]
    pub const fn fault(self, reason: Reason) -> Fault {
        Fault { reason, field: self.name }
    }

    #[inline]
    pub const fn ensure(self, holds: bool, otherwise: Reason) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err(self.fault(otherwise)) }
    }

    #[inline]
    pub fn required(self) -> Result<Value<'a>, Fault> {
        self.value.ok_or(self.fault(Reason::MissingField))
    }

    /// Reads the field if it is present.
    #[inline]
    pub fn optional<T>(self, read: impl FnOnce(Self) -> Result<T, Fault>) -> Result<Option<T>, Fault> {
        self.value.map(|_| read(self)).transpose()
    }

    /// The canonical text, or `default` if the field is absent.
    #[inline]
    pub fn text_or(self, default: &'a [u8]) -> &'a [u8] {
        self.value.map_or(default, Value::text)
    }

    #[inline]
    pub fn number(self) -> Result<f64, Fault> {
        self.required()?.as_f64().ok_or(self.fault(Reason::NotANumber))
    }

    /// A finite number that is not negative.
    #[inline]
    pub fn amount(self) -> Result<f64, Fault> {
        let number = self.number()?;
        self.ensure(number >= 0.0, Reason::Negative).map(|()| number)
    }

    /// An integer of any size that is not negative.
    #[inline]
    pub fn count(self) -> Result<Value<'a>, Fault> {
        match self.required()? {
            value if value.is_count() => Ok(value),
            value if value.kind() == Kind::Integer => Err(self.fault(Reason::Negative)),
            _ => Err(self.fault(Reason::NotAnInteger)),
        }
    }

    /// Checks that the field is exactly this integer.
    pub fn ensure_count(self, expected: u32, otherwise: Reason) -> Result<(), Fault> {
        self.ensure(self.count()?.as_u64() == Some(expected.into()), otherwise)
    }

    #[inline]
    pub fn string(self) -> Result<Str<'a>, Fault> {
        self.required()?.as_str().ok_or(self.fault(Reason::NotAString))
    }

    #[inline]
    pub fn filled_string(self) -> Result<Str<'a>, Fault> {
        let string = self.string()?;
        self.ensure(!string.is_empty(), Reason::EmptyString).map(|()| string)
    }

    /// A string, or `None` for null or an absent field.
    #[inline]
    pub fn nullable_string(self) -> Result<Option<Str<'a>>, Fault> {
        Self { value: self.value.filter(|value| !value.is_null()), ..self }.optional(Self::string)
    }

    /// Checks that the field is exactly this hash, in lower-case hex.
    #[inline]
    pub fn ensure_hash(self, expected: &[u8; 64], otherwise: Reason) -> Result<(), Fault> {
        self.ensure(self.string()?.spelling() == expected, otherwise)
    }

    pub fn object(self) -> Result<Value<'a>, Fault> {
        let value = self.required()?;
        self.ensure(value.kind() == Kind::Object, Reason::NotAnObject).map(|()| value)
    }

    /// The member `key` of this object, which failures call `path`.
    pub fn member(self, key: &str, path: &'static str) -> Result<Self, Fault> {
        Ok(Self { name: path, value: self.object()?.get(key) })
    }
}
