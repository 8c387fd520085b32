//! The spellings in which people hold a receipt. A program that does not call [`decode`] links none of this.

use super::jws::find_token;
use crate::invariant::OrEmpty;
use crate::json::Str;
use crate::{Failure, Reason, saved, spelling};

/// The bare token of a receipt, from any spelling. This verifies nothing.
///
/// The token may stand in quotes, follow `Bearer `, be wrapped over lines, or be the `receipt` member of a reply or a
/// problem body. It is written to the start of `buffer`, which must be as long as the input.
pub fn decode<'b>(input: &[u8], buffer: &'b mut [u8]) -> Result<&'b [u8], Failure> {
    saved::refuse_compressed(input)?;
    let buffer = buffer.get_mut(..input.len()).ok_or(Failure::needs_workspace(input.len()))?;
    let text = find_token(input)?;
    let is_reply = saved::trim(input).starts_with(b"{");
    let len = match if is_reply { Some(Str::new(text)) } else { spelling::escaped_string(text) } {
        Some(string) => string.unescape(buffer)?.len(),
        None => {
            buffer.get_mut(..text.len()).or_empty().copy_from_slice(text);
            text.len()
        }
    };
    let token = spelling::bare(buffer.get(..len).or_empty().trim_ascii_end());
    let (start, len) = (saved::offset_in(buffer, token), token.len());
    buffer.copy_within(start..start + len, 0);
    join_lines(buffer.get_mut(..len).or_empty())
}

/// Takes out all white space, and leaves the token at the start of `text`.
fn join_lines(text: &mut [u8]) -> Result<&[u8], Failure> {
    // With no early exit, this compiles to vector instructions.
    if !text.iter().fold(false, |found, &byte| found | (byte <= b' ')) {
        return Ok(text);
    }
    // A token has two dots, so a third after white space that followed the second belongs to another token.
    let (mut len, mut dots, mut may_have_ended) = (0, 0, false);
    for at in 0..text.len() {
        match text.get(at).copied().or_empty() {
            byte if byte.is_ascii_whitespace() => may_have_ended |= dots == 2,
            b'.' if may_have_ended => return Err(Reason::SeveralRecords.into()),
            byte => {
                dots += usize::from(byte == b'.');
                text.swap(len, at);
                len += 1;
            }
        }
    }
    Ok(text.get(..len).or_empty())
}
