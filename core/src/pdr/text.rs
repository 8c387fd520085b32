//! The spellings in which people hold a record.

use super::fields::{LENGTHS, MAX_LEN};
use crate::json::{self, Str};
use crate::member::members;
use crate::{Failure, Reason};
use base64ct::{Base64Unpadded, Encoding};
use heapless::Vec;
use percent_encoding::percent_decode;

/// The hex digits of a shield id, the notary's short name for a record.
const SHIELD_ID_LEN: usize = 8;

/// The bytes of a record, from any spelling: the bytes themselves, hex, base64 or base64url (wrapped or not),
/// a link with `?pdr=`, or a reply with `pdr_b64` at the top or under `result`. This verifies nothing.
pub fn decode<'b>(input: &[u8], buffer: &'b mut [u8; MAX_LEN]) -> Result<&'b [u8], Failure> {
    // The version and the scheme of a raw record are control characters that no text holds.
    if input.iter().any(|&byte| byte < b'\t') {
        let record = buffer.get_mut(..input.len()).ok_or(Reason::PdrLength)?;
        record.copy_from_slice(input);
        return Ok(record);
    }
    let text = crate::saved::trim(input);
    if text.starts_with(b"{") {
        let characters = reply_member(input)?.code_points().map(|code_point| code_point.min(0xFF) as u8);
        decode_digits(characters, buffer).map_err(|failure| failure.in_field("pdr_b64"))
    } else if let Some(parameter) = link_parameter(text) {
        decode_digits(percent_decode(parameter), buffer)
    } else {
        decode_digits(text.strip_prefix(b"0x").unwrap_or(text).iter().copied(), buffer)
    }
}

fn reply_member(reply: &[u8]) -> Result<Str<'_>, Failure> {
    let [mut record, result] = members(json::parse(reply)?, ["pdr_b64", "result"])?;
    if let (None, Some(result)) = (record.value, result.value.filter(|result| result.members().is_some())) {
        [record] = members(result, ["pdr_b64"])?;
    }
    record.string()
}

fn link_parameter(link: &[u8]) -> Option<&[u8]> {
    let query = link.splitn(2, |&byte| byte == b'?').nth(1)?;
    query.split(|byte| matches!(byte, b'&' | b'#')).find_map(|parameter| parameter.strip_prefix(b"pdr="))
}

/// Decodes hex, or base64 in either alphabet. No record's base64 is all hex digits.
fn decode_digits(text: impl Iterator<Item = u8>, buffer: &mut [u8; MAX_LEN]) -> Result<&[u8], Failure> {
    let mut digits = Vec::<u8, { 2 * MAX_LEN }>::new();
    for digit in text.filter(|byte| !byte.is_ascii_whitespace()) {
        digits.push(digit).map_err(|_| why_not_base64(&digits))?;
    }
    if digits.iter().all(u8::is_ascii_hexdigit) {
        if digits.len() == SHIELD_ID_LEN {
            return Err(Reason::ShieldId.into());
        }
        let record = buffer.get_mut(..digits.len() / 2).unwrap_or_default();
        hex::decode_to_slice(&digits, record).map_err(|_| Reason::PdrLength)?;
        return Ok(record);
    }
    for digit in &mut digits {
        *digit = match *digit {
            b'-' => b'+',
            b'_' => b'/',
            other => other,
        };
    }
    let unpadded = digits.strip_suffix(b"==").or(digits.strip_suffix(b"=")).unwrap_or(&digits);
    Base64Unpadded::decode(unpadded, buffer).map_err(|_| why_not_base64(unpadded).into())
}

/// Tells a record that was cut short, or that runs on, from text of another kind.
fn why_not_base64(digits: &[u8]) -> Reason {
    let are_digits = digits.iter().all(|digit| digit.is_ascii_alphanumeric() || b"+/-_=".contains(digit));
    if are_digits && !LENGTHS.contains(&(digits.len() * 3 / 4)) { Reason::PdrLength } else { Reason::NotAPdr }
}
