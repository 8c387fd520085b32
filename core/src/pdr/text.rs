//! The spellings in which people hold a record.

use super::digits::Digits;
use super::fields::{INTERNAL_LEN, LENGTHS, MAX_LEN};
use super::link;
use crate::json::{self, Field, Str, Value};
use crate::{Failure, Reason, saved, spelling};

/// The bytes of a record, from any spelling. This verifies nothing.
///
/// The spellings are the bytes themselves; hex, base64 or base64url; a link with `?pdr=` or ending in
/// `/v1/pdr/verify/<record>`; and a reply with `pdr_b64` at the top or under `result`. Text may stand in quotes, or
/// be wrapped over lines.
pub fn decode<'b>(input: &[u8], buffer: &'b mut [u8; MAX_LEN]) -> Result<&'b [u8], Failure> {
    saved::refuse_compressed(input)?;
    // The version and the scheme of a raw record are control characters that no text holds.
    if input.iter().any(|&byte| byte < b'\t') {
        let record = buffer.get_mut(..input.len()).ok_or_else(|| why_too_long(input))?;
        record.copy_from_slice(input);
        return Ok(record);
    }
    let (text, mut digits) = (saved::trim(input), Digits::default());
    let is_reply = text.starts_with(b"{");
    let string = if is_reply { Some(reply_member(input)?) } else { spelling::escaped_string(text) };
    let text = string.map_or(spelling::bare(text), Str::spelling);
    // Neither hex nor base64 has these characters.
    let is_link = text.iter().fold(false, |found, byte| found | matches!(byte, b'.' | b':' | b'?'));
    // A character beyond ASCII becomes a byte that no decoder takes.
    let gathered =
        match string.map(|string| string.code_points().map(|code_point| code_point.min(0xFF) as u8)) {
            Some(mut bytes) if is_link => link::read(&mut bytes, &mut digits),
            Some(mut bytes) => bytes.try_for_each(|byte| digits.push(byte)),
            None if is_link => link::read(&mut text.iter().copied(), &mut digits),
            None => text.iter().try_for_each(|&byte| digits.push(byte)),
        };
    let record = gathered.and_then(|()| digits.decode(buffer));
    record.map_err(|reason| if is_reply { reason.in_field("pdr_b64") } else { reason.into() })
}

/// As [`decode`] for hex, base64 and base64url alone, wrapped or not. It links no reader of JSON or links.
pub fn decode_digits<'b>(text: &[u8], buffer: &'b mut [u8; MAX_LEN]) -> Result<&'b [u8], Failure> {
    let mut digits = Digits::default();
    saved::trim(text).iter().try_for_each(|&byte| digits.push(byte))?;
    Ok(digits.decode(buffer)?)
}

/// `raw` holds a second record if a version byte and enough for a record follow the length of one.
fn why_too_long(raw: &[u8]) -> Reason {
    let is_record = |rest: &[u8]| rest.len() >= INTERNAL_LEN && matches!(rest, [2..=4, ..]);
    let has_second = LENGTHS.iter().any(|&len| raw.get(len..).is_some_and(is_record));
    if has_second { Reason::SeveralRecords } else { Reason::PdrLength }
}

/// A reply may hold its record in both places, but then it must be the same one.
fn reply_member(reply: &[u8]) -> Result<Str<'_>, Failure> {
    let [top, result] = Field::unique(json::parse(reply)?, ["pdr_b64", "result"])?;
    let mut inner = Field { value: None, ..top };
    if let Some(result) = result.value.filter(|result| result.members().is_some()) {
        Field::fill_unique(result, core::slice::from_mut(&mut inner))?;
    }
    let record = Field { value: top.value.or(inner.value), ..top }.string()?;
    let other = inner.value.and_then(Value::as_str);
    let is_same = other.is_none_or(|other| other.code_points().eq(record.code_points()));
    top.ensure(is_same, Reason::RepeatedMember)?;
    Ok(record)
}
