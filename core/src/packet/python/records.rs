//! Files that hold a list of records: one JSON array, or one JSON value a line.

use super::text;
use super::workspace::offset_in;
use crate::json::{self, Elements, Kind, Value};
use crate::{Failure, Reason};

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// The records of a file, each of which must be an object. Offsets count from the start of the file.
#[derive(Clone)]
pub(super) struct Records<'a> {
    file: &'a [u8],
    rest: Rest<'a>,
}

#[derive(Clone)]
enum Rest<'a> {
    Array(Elements<'a>),
    Lines(&'a str),
}

impl<'a> Records<'a> {
    /// The elements of an array that is part of `file`.
    pub const fn of_array(file: &'a [u8], elements: Elements<'a>) -> Self {
        Self { file, rest: Rest::Array(elements) }
    }

    pub fn of_lines(file: &'a [u8]) -> Result<Self, Failure> {
        trimmed_text(file).map(|text| Self { file, rest: Rest::Lines(text) })
    }

    /// An array if the text starts as one, else lines.
    pub fn of_log(file: &'a [u8]) -> Result<Self, Failure> {
        let text = trimmed_text(file)?;
        let elements = if text.starts_with('[') { parse(file, text)?.elements() } else { None };
        Ok(Self { file, rest: elements.map_or(Rest::Lines(text), Rest::Array) })
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Value<'a>, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = match &mut self.rest {
            Rest::Array(elements) => Ok(elements.next()?),
            Rest::Lines(text) => parse(self.file, next_line(text)?),
        };
        Some(record.and_then(|record| match record.kind() {
            Kind::Object => Ok(record),
            _ => Err(Failure::new(Reason::NotAnObject).at(offset_in(self.file, record.text()))),
        }))
    }
}

fn trimmed_text(file: &[u8]) -> Result<&str, Failure> {
    crate::saved::refuse_compressed(file)?;
    let text =
        str::from_utf8(file).map_err(|error| Failure::new(Reason::BadUtf8).at(error.valid_up_to() as u64))?;
    Ok(text::trim(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)))
}

fn parse<'a>(file: &[u8], part: &'a str) -> Result<Value<'a>, Failure> {
    // The parser skips a byte-order mark, which only the start of the file may have.
    let parsed = if part.starts_with(BYTE_ORDER_MARK) {
        Err(Reason::ExpectedValue.into())
    } else {
        json::parse_convertible(part.as_bytes())
    };
    parsed.map_err(|failure| failure.at(offset_in(file, part.as_bytes()) + failure.offset.unwrap_or(0)))
}

/// Takes the next line that is not blank.
fn next_line<'a>(text: &mut &'a str) -> Option<&'a str> {
    while !text.is_empty() {
        let line;
        (line, *text) = split_line(text);
        if !line.chars().all(text::is_space) {
            return Some(line);
        }
    }
    None
}

/// Lines end where Python's `splitlines` ends them.
fn split_line(text: &str) -> (&str, &str) {
    const BLOCK: usize = 16;
    let ends_line =
        |character| matches!(character, '\n'..='\r' | '\x1C'..='\x1E' | '\u{85}' | '\u{2028}' | '\u{2029}');
    // With no early exit, a block is tested by vector instructions.
    let is_printable =
        |block: &&[u8; BLOCK]| block.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    let skipped = BLOCK * text.as_bytes().as_chunks().0.iter().take_while(is_printable).count();
    let Some((tail, rest)) = text.get(skipped..).and_then(|text| text.split_once(ends_line)) else {
        return (text, "");
    };
    (text.get(..skipped + tail.len()).unwrap_or_default(), rest)
}
