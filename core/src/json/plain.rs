//! The usual member, read in one go: a key and a short scalar with no escapes, whole in the chunk.
//!
//! This accepts a subset of the grammar and refuses nothing. What it does not recognise, it leaves to the scanner
//! from the member's first byte. Each function returns what it read and the text after that.

use super::Kind;
use super::runs::{digits_len, plain_text_len};

/// No number this short is out of range, given that it has no exponent.
const LONGEST_NUMBER: usize = 40;

type Split<'a> = (&'a [u8], &'a [u8]);

/// A member as it is written.
pub(crate) struct PlainMember<'a> {
    /// With its quotes.
    pub key: &'a [u8],
    pub kind: Kind,
    pub value: &'a [u8],
}

/// A member that a comma or a closing brace follows.
#[inline(always)]
pub(super) fn member(text: &[u8]) -> Option<(PlainMember<'_>, &[u8])> {
    let (key, rest) = key(text)?;
    let (kind, (value, rest)) = scalar(rest)?;
    let rest = if matches!(rest, [b',', ..]) { rest } else { after_indent(rest) };
    matches!(rest, [b',' | b'}', ..]).then_some((PlainMember { key, kind, value }, rest))
}

/// A key with its quotes. The text after it starts at the value.
#[inline(always)]
pub(crate) fn key(text: &[u8]) -> Option<Split<'_>> {
    let (key, rest) = string(after_indent(text))?;
    Some((key, after_indent(rest.strip_prefix(b":")?)))
}

/// The caller must check that what follows can end a value, since `1` also starts `1e5`.
#[inline(always)]
pub(crate) fn scalar(text: &[u8]) -> Option<(Kind, Split<'_>)> {
    match text {
        [b'"', ..] => Some((Kind::String, string(text)?)),
        [b'n', b'u', b'l', b'l', ..] => Some((Kind::Null, text.split_at_checked(4)?)),
        _ => number(text),
    }
}

#[inline(always)]
pub(crate) fn after_indent(mut text: &[u8]) -> &[u8] {
    while let [b'\n' | b'\r' | b'\t', rest @ ..] = text {
        text = rest;
    }
    while let [b' ', b' ', rest @ ..] = text {
        text = rest;
    }
    text.strip_prefix(b" ").unwrap_or(text)
}

#[inline(always)]
fn string(text: &[u8]) -> Option<Split<'_>> {
    let inside = text.strip_prefix(b"\"")?;
    let len = plain_text_len(inside);
    (inside.get(len) == Some(&b'"')).then(|| text.split_at_checked(len + 2))?
}

/// Digits with no leading zero, and perhaps a fraction.
#[inline(always)]
pub(crate) fn number(text: &[u8]) -> Option<(Kind, Split<'_>)> {
    let whole = if text.starts_with(b"0") { 1 } else { digits_len(text) };
    let (kind, len) = match text.get(whole..)? {
        [b'.', fraction @ ..] => (Kind::Float, whole + 1 + digits_len(fraction)),
        _ => (Kind::Integer, whole),
    };
    (whole > 0 && len != whole + 1 && len <= LONGEST_NUMBER).then_some((kind, text.split_at_checked(len)?))
}
