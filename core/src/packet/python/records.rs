//! Files that hold a list of records: one JSON array, or one JSON value a line.

use super::text::{is_space, trim};
use crate::invariant::OrEmpty;
use crate::json::{self, Kind, Value};
use crate::{Failure, Reason, saved::offset_in};

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// The records of a file: the elements of `array` if that is one, or else the file's lines. Offsets count from the
/// start of the file.
pub fn records<'a>(
    file: &'a [u8],
    array: Value<'a>,
) -> Result<impl Iterator<Item = Result<Value<'a>, Failure>>, Failure> {
    let mut text = if array.kind() == Kind::Array { "" } else { trimmed_text(file)? };
    let lines = core::iter::from_fn(move || (!text.is_empty()).then(|| take_line(&mut text)));
    let lines = lines.filter(|line| !line.chars().all(is_space)).map(|line| parse(file, line));
    Ok(array.elements().into_iter().flatten().map(Ok).chain(lines))
}

/// The array that a usage log is if its text starts as one, or else null.
pub fn log_as_array(file: &[u8]) -> Result<Value<'_>, Failure> {
    let text = trimmed_text(file)?;
    if text.starts_with('[') { parse(file, text) } else { Ok(Value::NULL) }
}

pub const fn bad_utf8(error: core::str::Utf8Error) -> Failure {
    Failure::new(Reason::BadUtf8).at(error.valid_up_to() as u64)
}

fn trimmed_text(file: &[u8]) -> Result<&str, Failure> {
    crate::saved::refuse_compressed(file)?;
    let text = str::from_utf8(file).map_err(bad_utf8)?;
    Ok(trim(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)))
}

fn parse<'a>(file: &[u8], part: &'a str) -> Result<Value<'a>, Failure> {
    // The parser skips a byte-order mark, which only the start of the file may have.
    let parsed = if part.starts_with(BYTE_ORDER_MARK) {
        Err(Reason::ExpectedValue.into())
    } else {
        json::parse_convertible(part.as_bytes())
    };
    parsed
        .map_err(|failure| failure.at(offset_in(file, part.as_bytes()) as u64 + failure.offset.unwrap_or(0)))
}

/// Lines end where Python's `splitlines` ends them.
fn take_line<'a>(text: &mut &'a str) -> &'a str {
    const BLOCK: usize = 16;
    let ends_line =
        |character| matches!(character, '\n'..='\r' | '\x1C'..='\x1E' | '\u{85}' | '\u{2028}' | '\u{2029}');
    // With no early exit, a block is tested by vector instructions.
    let is_printable =
        |block: &&[u8; BLOCK]| block.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    let skipped = BLOCK * text.as_bytes().as_chunks().0.iter().take_while(is_printable).count();
    let Some((tail, rest)) = text.get(skipped..).or_empty().split_once(ends_line) else {
        return core::mem::take(text);
    };
    core::mem::replace(text, rest).get(..skipped + tail.len()).or_empty()
}
