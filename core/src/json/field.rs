//! A named member with type checks, so that every refusal in any format names the member at fault.

use super::hex_text::is_lower_hex;
use super::{Kind, Str, Value};
use crate::invariant::OrEmpty;
use crate::{Failure, Reason};

/// A failed check on a member. It becomes a [`Failure`], but is far smaller to pass around on firmware.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FieldFault {
    pub reason: Reason,
    pub field: &'static str,
}

impl From<FieldFault> for Failure {
    fn from(fault: FieldFault) -> Self {
        fault.reason.in_field(fault.field)
    }
}

/// A member that may be absent.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub name: &'static str,
    pub value: Option<Value<'a>>,
}

impl<'a> Field<'a> {
    /// Finds members of `object` in one pass, and refuses any of them that appears twice. Signed records are read
    /// this way, since two readers could take different values from a repeated member.
    pub fn unique<const N: usize>(object: Value<'a>, names: [&'static str; N]) -> Result<[Self; N], Failure> {
        let mut fields = names.map(|name| Self { name, value: None });
        Self::fill_unique(object, &mut fields).map(|()| fields)
    }

    /// As [`Self::unique`], for fields that another object may have filled already. It is not generic, so firmware
    /// holds one copy for all lengths.
    pub fn fill_unique(object: Value<'a>, fields: &mut [Self]) -> Result<(), Failure> {
        for (key, value) in object.members().ok_or(Reason::NotAnObject)? {
            if let Some(field) = fields.iter_mut().find(|field| key == field.name) {
                field.ensure(field.value.is_none(), Reason::RepeatedMember)?;
                field.value = Some(value);
            }
        }
        Ok(())
    }

    #[inline]
    pub const fn fault(self, reason: Reason) -> FieldFault {
        FieldFault { reason, field: self.name }
    }

    #[inline]
    pub const fn ensure(self, holds: bool, otherwise: Reason) -> Result<(), FieldFault> {
        if holds { Ok(()) } else { Err(self.fault(otherwise)) }
    }

    #[inline]
    pub fn required(self) -> Result<Value<'a>, FieldFault> {
        self.value.ok_or(self.fault(Reason::MissingField))
    }

    /// The value as `read` understands it, which refuses with `None`.
    pub fn read<T>(
        self,
        read: impl FnOnce(Value<'a>) -> Option<T>,
        otherwise: Reason,
    ) -> Result<T, FieldFault> {
        read(self.required()?).ok_or(self.fault(otherwise))
    }

    /// Reads the field if it is present.
    #[inline]
    pub fn optional<T>(
        self,
        read: impl FnOnce(Self) -> Result<T, FieldFault>,
    ) -> Result<Option<T>, FieldFault> {
        self.value.map(|_| read(self)).transpose()
    }

    /// The value as it is written, or `default` if the field is absent.
    #[inline]
    pub fn text_or(self, default: &'a [u8]) -> &'a [u8] {
        self.value.map_or(default, Value::text)
    }

    #[inline]
    pub fn number(self) -> Result<f64, FieldFault> {
        self.required()?.as_f64().ok_or(self.fault(Reason::NotANumber))
    }

    /// An integer of any size that is not negative.
    #[inline]
    pub fn count(self) -> Result<Value<'a>, FieldFault> {
        match self.required()? {
            value if value.is_count() => Ok(value),
            value if value.kind() == Kind::Integer => Err(self.fault(Reason::Negative)),
            _ => Err(self.fault(Reason::NotAnInteger)),
        }
    }

    /// Checks that the field is exactly this integer.
    pub fn ensure_count(self, expected: u32, otherwise: Reason) -> Result<(), FieldFault> {
        self.ensure(self.count()?.as_u64() == Some(expected.into()), otherwise)
    }

    #[inline]
    pub fn string(self) -> Result<Str<'a>, FieldFault> {
        self.required()?.as_str().ok_or(self.fault(Reason::NotAString))
    }

    #[inline]
    pub fn filled_string(self) -> Result<Str<'a>, FieldFault> {
        let string = self.string()?;
        self.ensure(!string.is_empty(), Reason::EmptyString).map(|()| string)
    }

    /// A string, or `None` for null or an absent field.
    #[inline]
    pub fn nullable_string(self) -> Result<Option<Str<'a>>, FieldFault> {
        Self { value: self.value.filter(|value| !value.is_null()), ..self }.optional(Self::string)
    }

    /// Checks that the field is the string `text`, however it is escaped.
    pub fn ensure_text(self, text: &str, otherwise: Reason) -> Result<(), FieldFault> {
        self.ensure(self.string()? == text, otherwise)
    }

    /// Checks that a field in canonical spelling is exactly this hash, in lower-case hex.
    #[inline]
    pub fn ensure_hash(self, expected: &[u8; 64], otherwise: Reason) -> Result<(), FieldFault> {
        self.ensure(self.string()?.spelling() == expected, otherwise)
    }

    pub fn object(self) -> Result<Value<'a>, FieldFault> {
        let value = self.required()?;
        self.ensure(value.kind() == Kind::Object, Reason::NotAnObject).map(|()| value)
    }

    /// The member that `path` names, which is this field's name, a dot and a key. It is absent if this is no object.
    pub fn member(self, path: &'static str) -> Self {
        let key = path.get(self.name.len() + ".".len()..).or_empty();
        Self { name: path, value: self.value.and_then(|object| object.get(key)) }
    }
}

/// The hash that a string of exactly 64 lower-case hex digits stands for.
pub(crate) fn lower_hex_hash(value: Value) -> Option<[u8; 32]> {
    let mut digits = [0; 64];
    let digits = value.as_str()?.unescape(&mut digits).ok()?;
    hex::FromHex::from_hex(digits).ok().filter(|_| is_lower_hex(digits.as_bytes()))
}
