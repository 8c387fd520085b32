//! Looking values up in a document that is wholly in memory, with no index and no copy.

use super::runs::plain_text_len;
use super::{Kind, Str, number};

/// A value in text that the scanner has accepted.
#[derive(Clone, Copy, Debug)]
pub struct Value<'a> {
    text: &'a [u8],
}

impl<'a> Value<'a> {
    /// `null`.
    pub const NULL: Self = Self::new(b"null");

    /// `text` is exactly one value that the scanner has accepted.
    pub(crate) const fn new(text: &'a [u8]) -> Self {
        Self { text }
    }

    /// The value as it is written.
    pub const fn text(self) -> &'a [u8] {
        self.text
    }

    /// The value's type.
    #[inline]
    pub fn kind(self) -> Kind {
        match self.text.first() {
            Some(b'{') => Kind::Object,
            Some(b'[') => Kind::Array,
            Some(b'"') => Kind::String,
            Some(b't' | b'f') => Kind::Bool,
            Some(b'n') | None => Kind::Null,
            _ if self.text.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E')) => Kind::Float,
            _ => Kind::Integer,
        }
    }

    /// Whether this is `null`.
    pub fn is_null(self) -> bool {
        self.text == b"null"
    }

    /// Whether this is anything but null, false, a zero, `""`, `[]` or `{}`: Python's notion of truth.
    pub fn is_truthy(self) -> bool {
        match self.text {
            [b'n' | b'f', ..] | b"\"\"" => false,
            [b'[' | b'{', inside @ .., _] => !inside.trim_ascii_start().is_empty(),
            _ => self.as_f64() != Some(0.0),
        }
    }

    /// `true` or `false`.
    pub fn as_bool(self) -> Option<bool> {
        match self.text.first()? {
            b't' => Some(true),
            b'f' => Some(false),
            _ => None,
        }
    }

    /// An integer that fits. `1.0` is not an integer.
    #[inline]
    pub fn as_u64(self) -> Option<u64> {
        match self.text {
            b"-0" => Some(0),
            digits => digits.iter().try_fold(0_u64, |value, &digit| {
                value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
            }),
        }
    }

    /// Whether this is an integer of any size that is not negative.
    #[inline]
    pub fn is_count(self) -> bool {
        self.text == b"-0" || self.text.iter().all(u8::is_ascii_digit)
    }

    /// The elements of an array of exactly two counts.
    #[inline]
    pub(crate) fn as_count_pair(self) -> Option<[Self; 2]> {
        let mut elements = self.elements()?;
        let pair = [elements.next()?, elements.next()?];
        (elements.next().is_none() && pair.iter().all(|count| count.is_count())).then_some(pair)
    }

    /// The double nearest to a number, if that is finite.
    #[inline]
    pub fn as_f64(self) -> Option<f64> {
        match self.text {
            // The integer zero has no sign.
            b"-0" => Some(0.0),
            [b'-' | b'0'..=b'9', ..] => number::to_f64(self.text),
            _ => None,
        }
    }

    /// A string.
    #[inline]
    pub const fn as_str(self) -> Option<Str<'a>> {
        match self.text {
            [b'"', spelling @ .., _] => Some(Str::new(spelling)),
            _ => None,
        }
    }

    /// Whether this is the string `text`.
    pub fn is_str(self, text: &str) -> bool {
        self.as_str().is_some_and(|string| string == text)
    }

    /// The elements of an array.
    pub const fn elements(self) -> Option<Elements<'a>> {
        match self.text {
            [b'[', rest @ .., _] => Some(Elements { rest }),
            _ => None,
        }
    }

    /// The members of an object, in the order written, repeated keys included.
    pub const fn members(self) -> Option<Members<'a>> {
        match self.text {
            [b'{', rest @ .., _] => Some(Members(Elements { rest })),
            _ => None,
        }
    }

    /// Every object in this value, at any depth and itself included, in the order in which they open.
    pub fn objects(self) -> impl Iterator<Item = Self> {
        let mut rest = self.text;
        core::iter::from_fn(move || {
            loop {
                let here = rest.get(rest.iter().position(|byte| matches!(byte, b'{' | b'"'))?..)?;
                let (value, after) = here.split_at_checked(value_len(here)?)?;
                if let [b'{', inside @ ..] = here {
                    rest = inside;
                    return Some(Self::new(value));
                }
                rest = after;
            }
        })
    }

    /// The value of an object's member. If the key is repeated, the last one counts.
    ///
    /// Each call reads the whole object: use [`Self::pick`] for several keys.
    pub fn get(self, key: &str) -> Option<Self> {
        let [value] = self.pick([key]);
        value
    }

    /// As [`Self::get`], for several keys in one pass.
    pub fn pick<const N: usize>(self, keys: [&str; N]) -> [Option<Self>; N] {
        let mut values = [None; N];
        self.pick_into(&keys, &mut values);
        values
    }

    fn pick_into(self, keys: &[&str], values: &mut [Option<Self>]) {
        for (key, value) in self.members().unwrap_or_default() {
            if let Some((_, slot)) = keys.iter().zip(&mut *values).find(|(wanted, _)| key == **wanted) {
                *slot = Some(value);
            }
        }
    }
}

/// The elements of an array.
#[derive(Clone, Debug, Default)]
pub struct Elements<'a> {
    rest: &'a [u8],
}

impl<'a> Iterator for Elements<'a> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Value<'a>> {
        let start = self.rest.iter().position(|&byte| !is_separator(byte))?;
        let text = self.rest.get(start..)?;
        let (value, rest) = text.split_at_checked(value_len(text)?)?;
        self.rest = rest;
        Some(Value::new(value))
    }
}

/// The members of an object.
#[derive(Clone, Debug, Default)]
pub struct Members<'a>(Elements<'a>);

impl<'a> Iterator for Members<'a> {
    type Item = (Str<'a>, Value<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?.as_str()?, self.0.next()?))
    }
}

const fn is_separator(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b',' | b':')
}

/// The length of the value that `text` starts with. The grammar is known to hold, so only brackets and
/// strings need following.
fn value_len(text: &[u8]) -> Option<usize> {
    if !matches!(text.first()?, b'"' | b'[' | b'{') {
        return Some(text.iter().position(|&byte| is_separator(byte)).unwrap_or(text.len()));
    }
    let (mut at, mut depth) = (0, 0_usize);
    loop {
        match text.get(at)? {
            b'"' => at = closing_quote(text, at + 1)?,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        at += 1;
        if depth == 0 {
            return Some(at);
        }
    }
}

fn closing_quote(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += plain_text_len(text.get(at..)?);
        match text.get(at)? {
            b'"' => return Some(at),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}
