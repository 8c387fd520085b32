//! A JSON string, read in place and unescaped on demand.

use super::runs::common_prefix_len;
use crate::invariant::OrEmpty;
use crate::{Failure, Reason};
use core::cmp::Ordering;
use core::fmt::{self, Write};

/// A string of a scanned document. It compares by the code points that it stands for, not by spelling.
#[derive(Clone, Copy, Debug)]
pub struct Str<'a> {
    spelling: &'a [u8],
}

impl<'a> Str<'a> {
    /// `spelling` is what stands between the quotes in text that the scanner has accepted.
    pub(crate) const fn new(spelling: &'a [u8]) -> Self {
        Self { spelling }
    }

    /// What stands between the quotes, escapes and all.
    pub const fn spelling(self) -> &'a [u8] {
        self.spelling
    }

    /// Whether this is `""`.
    pub const fn is_empty(self) -> bool {
        self.spelling.is_empty()
    }

    /// The text, if it is written without escapes.
    pub fn as_plain(self) -> Option<&'a str> {
        str::from_utf8(self.spelling).ok().filter(|_| !self.has_escape())
    }

    #[inline]
    fn has_escape(self) -> bool {
        // Without an early exit, this compiles to vector instructions.
        self.spelling.iter().fold(false, |found, &byte| found | (byte == b'\\'))
    }

    /// The code points. An escaped surrogate pair gives one; a lone surrogate is passed on as it is.
    pub fn code_points(self) -> impl Iterator<Item = u32> + Clone + 'a {
        let mut rest = self.spelling;
        core::iter::from_fn(move || {
            let (mut code_point, mut after) = first_unit(rest)?;
            if let (0xD800..0xDC00, Some((low @ 0xDC00..0xE000, after_low))) =
                (code_point, unicode_escape(after))
            {
                (code_point, after) = (0x10000 + ((code_point - 0xD800) << 10) + (low - 0xDC00), after_low);
            }
            rest = after;
            Some(code_point)
        })
    }

    /// The characters, with U+FFFD for a lone surrogate.
    pub fn chars(self) -> impl Iterator<Item = char> + Clone + 'a {
        self.code_points().map(|code_point| char::from_u32(code_point).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// Passes the text to `write` as UTF-8, in pieces. Fails at a lone surrogate.
    pub fn write_utf8(self, mut write: impl FnMut(&[u8])) -> Result<(), Reason> {
        if !self.has_escape() {
            write(self.spelling);
            return Ok(());
        }
        self.code_points().try_for_each(|code_point| {
            let character = char::from_u32(code_point).ok_or(Reason::LoneSurrogate)?;
            write(character.encode_utf8(&mut [0; 4]).as_bytes());
            Ok(())
        })
    }

    /// Writes the text into `buffer`. One as long as [`Self::spelling`] is always enough.
    pub fn unescape(self, buffer: &mut [u8]) -> Result<&str, Failure> {
        let mut len = 0;
        self.write_utf8(|piece| {
            if let Some(room) = buffer.get_mut(len..len + piece.len()) {
                room.copy_from_slice(piece);
            }
            len += piece.len();
        })?;
        let text = buffer.get(..len).ok_or(Failure::needs_workspace(len))?;
        str::from_utf8(text).map_err(|_| Reason::BadUtf8.into())
    }
}

/// The character that a backslash and this letter stand for.
pub(super) const fn short_escape(letter: u8) -> Option<u8> {
    Some(match letter {
        b'"' | b'\\' | b'/' => letter,
        b'b' => 0x08,
        b'f' => 0x0C,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        _ => return None,
    })
}

/// The first character or escape, and what follows it.
fn first_unit(text: &[u8]) -> Option<(u32, &[u8])> {
    match text {
        [b'\\', b'u', ..] => unicode_escape(text),
        [b'\\', letter, rest @ ..] => Some((short_escape(*letter)?.into(), rest)),
        [ascii @ ..0x80, rest @ ..] => Some(((*ascii).into(), rest)),
        [lead, ..] => {
            let (character, rest) = text.split_at_checked(lead.leading_ones() as usize)?;
            Some((str::from_utf8(character).ok()?.chars().next()?.into(), rest))
        }
        [] => None,
    }
}

fn unicode_escape(text: &[u8]) -> Option<(u32, &[u8])> {
    let (digits, rest) = text.strip_prefix(b"\\u")?.split_first_chunk::<4>()?;
    let unit = digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)?))?;
    Some((unit, rest))
}

impl PartialEq<str> for Str<'_> {
    fn eq(&self, text: &str) -> bool {
        // An escape is longer than what it stands for, so at equal lengths there can be none.
        match self.spelling.len().cmp(&text.len()) {
            Ordering::Less => false,
            Ordering::Equal => self.spelling == text.as_bytes() && !self.has_escape(),
            Ordering::Greater => self.code_points().eq(text.chars().map(u32::from)),
        }
    }
}

impl PartialEq<&str> for Str<'_> {
    fn eq(&self, text: &&str) -> bool {
        *self == **text
    }
}

impl Ord for Str<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let (left, right) = (self.spelling, other.spelling);
        let same = common_prefix_len(left, right);
        match escape_before(left, same).or_else(|| (right.get(same) == Some(&b'\\')).then_some(same)) {
            // UTF-8 sorts as its code points do.
            None => left.get(same).cmp(&right.get(same)),
            Some(start) => {
                let rest = |spelling| Str::new(<[u8]>::get(spelling, start..).or_empty()).code_points();
                rest(left).cmp(rest(right))
            }
        }
    }
}

/// The start of an escape from which decoding gives the character that the byte at `at` is in, if escapes are near.
fn escape_before(spelling: &[u8], at: usize) -> Option<usize> {
    const LONGEST_CHARACTER: usize = br"\ud83d\ude00".len();
    let is_backslash = |at: &usize| spelling.get(*at) == Some(&b'\\');
    let near = (at.saturating_sub(LONGEST_CHARACTER - 1)..at + 1).find(is_backslash)?;
    // Only the first of a run of backslashes is sure to start an escape.
    Some(near - (0..near).rev().take_while(is_backslash).count())
}

impl PartialOrd for Str<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Str<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Str<'_> {}

/// The unescaped text. It comes from the input: escape it before it reaches a terminal.
impl fmt::Display for Str<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chars().try_for_each(|character| f.write_char(character))
    }
}
