//! The ways in which people and their tools write a signed record's bytes as text.

// Each format uses a part of this.
#![cfg_attr(not(all(feature = "pdr", feature = "nep413")), allow(dead_code))]

use crate::json::{self, Str};
use base64ct::{Base64Unpadded, Encoding};

/// A record's text without the quotes and the `Authorization: Bearer` that it may have been copied with.
pub(crate) fn bare(text: &[u8]) -> &[u8] {
    let mut text = unquote(text);
    for label in [&b"Authorization:"[..], b"Bearer "] {
        if let Some((_, rest)) =
            text.split_at_checked(label.len()).filter(|(start, _)| start.eq_ignore_ascii_case(label))
        {
            text = rest.trim_ascii_start();
        }
    }
    unquote(text)
}

fn unquote(text: &[u8]) -> &[u8] {
    if let [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] = text { inside } else { text }
}

/// `text` as a JSON string, if it is one and has escapes, such as the `\n` that `jq` prints for a line break.
pub(crate) fn escaped_string(text: &[u8]) -> Option<Str<'_>> {
    if text.starts_with(b"\"") && text.contains(&b'\\') { json::parse(text).ok()?.as_str() } else { None }
}

/// Decodes base64 in either alphabet, padded or not. `digits` is rewritten in the standard alphabet.
pub(crate) fn decode_base64<'b>(digits: &mut [u8], buffer: &'b mut [u8]) -> Option<&'b [u8]> {
    for digit in &mut *digits {
        *digit = match *digit {
            b'-' => b'+',
            b'_' => b'/',
            other => other,
        };
    }
    Base64Unpadded::decode(unpadded(digits), buffer).ok()
}

/// Base64 without the `=` at its end.
pub(crate) fn unpadded(digits: &[u8]) -> &[u8] {
    match digits {
        [rest @ .., b'=', b'='] | [rest @ .., b'='] | rest => rest,
    }
}

/// Fills `bytes` exactly, from hex or base64. Their lengths differ, so no text can be read as both.
pub(crate) fn decode_exactly(text: &mut [u8], bytes: &mut [u8]) -> bool {
    let len = bytes.len();
    hex::decode_to_slice(text.strip_prefix(b"0x").unwrap_or(text), bytes).is_ok()
        || decode_base64(text, bytes).is_some_and(|decoded| decoded.len() == len)
}
