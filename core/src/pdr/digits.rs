//! A record's hex or base64, gathered a byte at a time.

use super::fields::{LENGTHS, MAX_LEN};
use crate::invariant::OrEmpty;
use crate::{Reason, spelling};

/// The hex digits of a shield id, the notary's short name for a record.
pub(super) const SHIELD_ID_LEN: usize = 8;

#[derive(Default)]
pub(super) struct Digits {
    /// The longest spelling of a record is `0x` and hex.
    text: heapless::Vec<u8, { 2 + 2 * MAX_LEN }>,
    /// White space came after as many digits as a record has, so whatever overflows is another record.
    may_have_ended: bool,
}

impl Digits {
    /// Leaves out white space, which joins the lines of a wrapped record.
    #[inline]
    pub fn push(&mut self, byte: u8) -> Result<(), Reason> {
        if byte.is_ascii_whitespace() {
            self.may_have_ended |= is_record_length(&self.text);
            return Ok(());
        }
        self.text.push(byte).map_err(|_| {
            let is_second = self.may_have_ended && self.text.iter().take(MAX_LEN).all(|&byte| is_digit(byte));
            if is_second { Reason::SeveralRecords } else { why_not_base64(&self.text) }
        })
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Decodes hex, or base64 in either alphabet. No record's base64 is all hex digits.
    pub fn decode<'b>(&mut self, buffer: &'b mut [u8; MAX_LEN]) -> Result<&'b [u8], Reason> {
        // A link may end in a slash, and a record's base64 never does.
        let len = self.text.len() - usize::from(self.text.ends_with(b"/"));
        let text = self.text.get_mut(..len).or_empty();
        let hex = without_0x(text);
        if !hex.iter().all(u8::is_ascii_hexdigit) {
            return spelling::decode_base64(text, buffer).ok_or_else(|| why_not_base64(text));
        }
        if hex.len() == SHIELD_ID_LEN {
            return Err(Reason::ShieldId);
        }
        let record = buffer.get_mut(..hex.len() / 2).ok_or(Reason::PdrLength)?;
        hex::decode_to_slice(hex, record).map_err(|_| Reason::PdrLength)?;
        Ok(record)
    }
}

/// Whether this can stand in hex or base64.
pub(super) fn is_digit(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'-' | b'_' | b'=')
}

fn without_0x(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"0x").unwrap_or(text)
}

fn is_record_length(text: &[u8]) -> bool {
    let digits = spelling::unpadded(without_0x(text.strip_suffix(b"\"").unwrap_or(text))).len();
    LENGTHS.iter().any(|&len| digits == 2 * len || digits == (4 * len).div_ceil(3))
}

/// Tells a record that was cut short, or that runs on, from text of another kind.
fn why_not_base64(text: &[u8]) -> Reason {
    let is_whole = LENGTHS.contains(&(spelling::unpadded(text).len() * 3 / 4));
    if text.iter().all(|&byte| is_digit(byte)) && !is_whole { Reason::PdrLength } else { Reason::NotAPdr }
}
