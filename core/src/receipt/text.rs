//! The spellings in which people hold a receipt. A program that does not call [`decode`] links none of this.

use super::jws::find_token;
use crate::invariant::OrEmpty;
use crate::{Failure, Reason, saved, spelling};

const BEARER: &[u8] = b"Bearer ";

/// The bare token of a receipt, from any spelling. This verifies nothing.
///
/// The token may stand in quotes, follow `Bearer `, be wrapped over lines, or be the `receipt` member of a reply or a
/// problem body. It is written to the start of `buffer`, which must be as long as the input.
pub fn decode<'b>(input: &[u8], buffer: &'b mut [u8]) -> Result<&'b [u8], Failure> {
    saved::refuse_compressed(input)?;
    let buffer = buffer.get_mut(..input.len()).ok_or(Failure::needs_workspace(input.len()))?;
    let text = find_token(input)?;
    let len = match spelling::escaped_string(text) {
        Some(string) => string.unescape(buffer)?.len(),
        None => {
            let text = spelling::unquote(text);
            buffer.get_mut(..text.len()).or_empty().copy_from_slice(text);
            text.len()
        }
    };
    let text = buffer.get_mut(..len).or_empty();
    if let Some(scheme) = text.get_mut(..BEARER.len()).filter(|scheme| scheme.eq_ignore_ascii_case(BEARER)) {
        scheme.fill(b' ');
    }
    join_lines(text)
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
