//! The spellings in which people hold a record.

use super::fields::{LENGTHS, MAX_LEN};
use crate::invariant::OrEmpty;
use crate::json::{self, Field, Str};
use crate::{Failure, Reason, saved, spelling};
use percent_encoding::percent_decode;

/// The hex digits of a shield id, the notary's short name for a record.
const SHIELD_ID_LEN: usize = 8;

/// The longest spelling of a record is hex.
type Digits = heapless::Vec<u8, { 2 * MAX_LEN }>;

/// The bytes of a record, from any spelling. This verifies nothing.
///
/// The spellings are the bytes themselves; hex, base64 or base64url; a link with `?pdr=` or ending in
/// `/v1/pdr/verify/<record>`; and a reply with `pdr_b64` at the top or under `result`. Text may stand in quotes, or
/// be wrapped over lines.
pub fn decode<'b>(input: &[u8], buffer: &'b mut [u8; MAX_LEN]) -> Result<&'b [u8], Failure> {
    saved::refuse_compressed(input)?;
    // The version and the scheme of a raw record are control characters that no text holds.
    if input.iter().any(|&byte| byte < b'\t') {
        let record = buffer.get_mut(..input.len()).ok_or(Reason::PdrLength)?;
        record.copy_from_slice(input);
        return Ok(record);
    }
    let (text, mut digits) = (saved::trim(input), Digits::new());
    let is_reply = text.starts_with(b"{");
    let string = if is_reply { Some(reply_member(input)?) } else { spelling::escaped_string(text) };
    let text = spelling::unquote(text);
    let gathered = match string {
        // A character beyond ASCII becomes a byte that no decoder takes.
        Some(string) => {
            gather(string.code_points().map(|code_point| code_point.min(0xFF) as u8), &mut digits)
        }
        None if is_link(text) => gather(percent_decode(record_in_link(text)?), &mut digits),
        None => gather(text.strip_prefix(b"0x").unwrap_or(text).iter().copied(), &mut digits),
    };
    let record = gathered.and_then(|()| decode_digits(&mut digits, buffer));
    record.map_err(|reason| if is_reply { reason.in_field("pdr_b64") } else { reason.into() })
}

fn reply_member(reply: &[u8]) -> Result<Str<'_>, Failure> {
    let [mut record, result] = Field::unique(json::parse(reply)?, ["pdr_b64", "result"])?;
    if let (None, Some(result)) = (record.value, result.value.filter(|result| result.members().is_some())) {
        [record] = Field::unique(result, ["pdr_b64"])?;
    }
    Ok(record.string()?)
}

/// Neither hex nor base64 has these characters.
fn is_link(text: &[u8]) -> bool {
    text.iter().fold(false, |found, byte| found | matches!(byte, b'.' | b':' | b'?'))
}

fn record_in_link(link: &[u8]) -> Result<&[u8], Reason> {
    let Some((before, rest)) = split_at_record(link) else {
        let is_shield = (0..link.len()).any(|at| link.get(at..).or_empty().starts_with(b"/s/"));
        return Err(if is_shield { Reason::ShieldId } else { Reason::NotAPdr });
    };
    let end = rest.iter().position(|byte| matches!(byte, b'?' | b'&' | b'#'));
    let (record, after) = rest.split_at_checked(end.unwrap_or(rest.len())).or_empty();
    // The rest of a link is skipped, so a second record there would pass without being checked.
    if before.contains(&b'\n') || after.contains(&b'\n') || split_at_record(after).is_some() {
        return Err(Reason::SeveralRecords);
    }
    // The last digit of a record's base64 is never a slash.
    Ok(record.strip_suffix(b"/").unwrap_or(record))
}

/// The text before and after the first of the marks that a record follows in a link.
fn split_at_record(link: &[u8]) -> Option<(&[u8], &[u8])> {
    const MARKS: [&[u8]; 3] = [b"?pdr=", b"&pdr=", b"/v1/pdr/verify/"];
    (0..link.len()).find_map(|at| {
        let (before, rest) = link.split_at_checked(at)?;
        let after = MARKS.iter().find_map(|mark| rest.strip_prefix(*mark))?;
        (!after.starts_with(b"?")).then_some((before, after))
    })
}

/// Joins the lines of a wrapped record.
fn gather(text: impl Iterator<Item = u8>, digits: &mut Digits) -> Result<(), Reason> {
    let mut ended_after_a_record = false;
    for byte in text {
        if byte.is_ascii_whitespace() {
            ended_after_a_record |= is_record_length(digits);
        } else if digits.push(byte).is_err() {
            let is_second = ended_after_a_record && are_digits(digits.get(..MAX_LEN).or_empty());
            return Err(if is_second { Reason::SeveralRecords } else { why_not_base64(digits) });
        }
    }
    Ok(())
}

fn is_record_length(text: &[u8]) -> bool {
    let digits = spelling::unpadded(text.strip_suffix(b"\"").unwrap_or(text));
    let spells = |&len: &usize| digits.len() == 2 * len || digits.len() == (4 * len).div_ceil(3);
    LENGTHS.iter().any(spells)
}

fn are_digits(text: &[u8]) -> bool {
    text.iter().all(|digit| digit.is_ascii_alphanumeric() || b"+/-_=".contains(digit))
}

/// Decodes hex, or base64 in either alphabet. No record's base64 is all hex digits.
fn decode_digits<'b>(digits: &mut [u8], buffer: &'b mut [u8; MAX_LEN]) -> Result<&'b [u8], Reason> {
    if !digits.iter().all(u8::is_ascii_hexdigit) {
        return spelling::decode_base64(digits, buffer).ok_or_else(|| why_not_base64(digits));
    }
    if digits.len() == SHIELD_ID_LEN {
        return Err(Reason::ShieldId);
    }
    let record = buffer.get_mut(..digits.len() / 2).or_empty();
    hex::decode_to_slice(digits, record).map_err(|_| Reason::PdrLength)?;
    Ok(record)
}

/// Tells a record that was cut short, or that runs on, from text of another kind.
fn why_not_base64(digits: &[u8]) -> Reason {
    let is_whole = LENGTHS.contains(&(spelling::unpadded(digits).len() * 3 / 4));
    if are_digits(digits) && !is_whole { Reason::PdrLength } else { Reason::NotAPdr }
}
