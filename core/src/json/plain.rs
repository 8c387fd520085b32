//! The usual member, read in one go: a key and a short scalar with no escapes, whole in the chunk.
//!
//! This accepts a subset of the grammar and refuses nothing. What it does not recognise, it leaves to the scanner
//! from the member's first byte.

use super::Kind;

/// No number this short is out of range, given that it has no exponent.
const LONGEST_NUMBER: usize = 40;

const ONES: u64 = u64::from_le_bytes([1; 8]);
const TOP_BITS: u64 = ONES << 7;

/// A member as it is written.
pub(crate) struct PlainMember<'a> {
    /// With its quotes.
    pub key: &'a [u8],
    pub kind: Kind,
    pub value: &'a [u8],
}

/// The member that `text` starts with, and the text from the comma or brace that ends it.
#[inline(always)]
pub(super) fn member(text: &[u8]) -> Option<(PlainMember<'_>, &[u8])> {
    let (key, rest) = string(after_indent(text))?;
    let rest = rest.strip_prefix(b":")?;
    let rest = rest.strip_prefix(b" ").unwrap_or(rest);
    let (kind, (value, rest)) = match rest {
        [b'"', ..] => (Kind::String, string(rest)?),
        [b'n', b'u', b'l', b'l', ..] => (Kind::Null, rest.split_at_checked(4)?),
        _ => number(rest)?,
    };
    let rest = if matches!(rest, [b',', ..]) { rest } else { after_indent(rest) };
    matches!(rest, [b',' | b'}', ..]).then_some((PlainMember { key, kind, value }, rest))
}

#[inline(always)]
fn after_indent(mut text: &[u8]) -> &[u8] {
    while let [b'\n' | b'\r' | b'\t', rest @ ..] = text {
        text = rest;
    }
    while let [b' ', b' ', rest @ ..] = text {
        text = rest;
    }
    text.strip_prefix(b" ").unwrap_or(text)
}

#[inline(always)]
fn string(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = end_of_plain_text(text, 1);
    (text.first() == Some(&b'"') && text.get(end) == Some(&b'"')).then(|| text.split_at_checked(end + 1))?
}

/// Digits with no leading zero, and perhaps a fraction.
#[inline(always)]
fn number(text: &[u8]) -> Option<(Kind, (&[u8], &[u8]))> {
    let whole = if text.first() == Some(&b'0') { 1 } else { end_of_digits(text, 0) };
    let (kind, end) = match text.get(whole)? {
        b'.' => (Kind::Float, end_of_digits(text, whole + 1)),
        _ => (Kind::Integer, whole),
    };
    (whole > 0 && end != whole + 1 && end <= LONGEST_NUMBER).then_some((kind, text.split_at_checked(end)?))
}

/// The position, from `at`, of the first quote, backslash or byte that is not printable ASCII.
#[inline(always)]
pub(super) fn end_of_plain_text(text: &[u8], at: usize) -> usize {
    first_flagged(text, at, |word| {
        let quote = (word ^ (ONES * b'"' as u64)).wrapping_sub(ONES);
        let backslash = (word ^ (ONES * b'\\' as u64)).wrapping_sub(ONES);
        let control = word.wrapping_sub(ONES * b' ' as u64);
        let delete = word.wrapping_add(ONES);
        quote | backslash | control | delete | word
    })
}

/// Whether any of eight ASCII bytes is a backslash.
#[inline(always)]
pub(super) const fn has_backslash(ascii: [u8; 8]) -> bool {
    (u64::from_le_bytes(ascii) ^ (ONES * b'\\' as u64)).wrapping_sub(ONES) & TOP_BITS != 0
}

/// The position, from `at`, of the first byte that is not a digit.
#[inline(always)]
pub(super) fn end_of_digits(text: &[u8], at: usize) -> usize {
    first_flagged(text, at, |word| {
        word.wrapping_sub(ONES * b'0' as u64) | word.wrapping_add(ONES * (0x7F - b'9') as u64) | word
    })
}

/// Looks at eight bytes at a time for the first one whose top bit `flag` sets. A borrow or carry starts only at a
/// byte that is itself flagged, so the lowest flag is exact. The end of `text` reads as zeros, which are flagged.
#[inline(always)]
fn first_flagged(text: &[u8], mut at: usize, flag: impl Fn(u64) -> u64) -> usize {
    loop {
        let word = match text.get(at..at.wrapping_add(8)).and_then(<[u8]>::first_chunk) {
            Some(word) => u64::from_le_bytes(*word),
            None => last_word(text, at),
        };
        let flags = flag(word) & TOP_BITS;
        if flags != 0 {
            return at + flags.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
}

#[cold]
fn last_word(text: &[u8], at: usize) -> u64 {
    text.iter().skip(at).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}
