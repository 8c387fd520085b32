//! The record in a link.
//!
//! All else in a link is skipped, so a second record there would seem to have passed too. The text must therefore be
//! one link, which names one record, and holds nothing else that is long enough to be a record.

use super::digits::{Digits, SHIELD_ID_LEN, is_digit};
use super::fields::INTERNAL_LEN;
use crate::Reason;

/// The base64 of the shortest record.
const FEWEST_DIGITS: usize = (4 * INTERNAL_LEN).div_ceil(3);

#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Path,
    Query,
    Fragment,
}

/// Reads a link a byte at a time, so that one which is wrapped or escaped needs no buffer.
#[derive(Default)]
struct Link {
    part: Part,
    /// The last 16 bytes outside the record, in lower case. Zeros stand for what comes before the link.
    recent: u128,
    /// How many of the last bytes outside the record could be another record's digits.
    run: usize,
    is_in_record: bool,
    has_parameter: bool,
    has_shield_id: bool,
    is_malformed: bool,
}

/// Gathers the digits that follow `?pdr=`, `&pdr=` or `/v1/pdr/verify/`.
pub(super) fn read(text: &mut dyn Iterator<Item = u8>, digits: &mut Digits) -> Result<(), Reason> {
    let (mut link, mut spaces, mut line_breaks) = (Link::default(), false, false);
    while let Some(written) = text.next() {
        if written.is_ascii_whitespace() {
            (spaces, line_breaks) = (true, line_breaks || matches!(written, b'\n' | b'\r'));
        } else {
            // A link may be wrapped and indented, but has no white space within a line.
            link.is_malformed |= spaces && !line_breaks;
            (spaces, line_breaks) = (false, false);
        }
        match written {
            b'?' if link.part == Part::Path => link.part = Part::Query,
            b'#' => link.part = Part::Fragment,
            _ => {}
        }
        link.is_in_record &= !matches!(written, b'?' | b'&' | b'#');
        let byte = if written == b'%' { percent_escape(text).ok_or(Reason::NotAPdr)? } else { written };
        if link.is_in_record {
            digits.push(byte)?;
        } else if !written.is_ascii_whitespace() {
            link.skip(byte, digits)?;
        }
    }
    match (digits.is_empty(), link.has_shield_id) {
        (false, true) => Err(Reason::SeveralRecords),
        (true, true) => Err(Reason::ShieldId),
        (false, false) if !link.is_malformed => Ok(()),
        _ => Err(Reason::NotAPdr),
    }
}

fn percent_escape(text: &mut dyn Iterator<Item = u8>) -> Option<u8> {
    let mut text = text.filter(|byte| !byte.is_ascii_whitespace());
    let mut digit = || char::from(text.next()?).to_digit(16);
    Some((digit()? << 4 | digit()?) as u8)
}

impl Link {
    /// Takes a byte that is no part of the record.
    fn skip(&mut self, byte: u8, digits: &Digits) -> Result<(), Reason> {
        self.recent = self.recent << 8 | u128::from(byte.to_ascii_lowercase());
        let recent = self.recent.to_be_bytes();
        self.run = if is_digit(byte) { self.run + 1 } else { 0 };

        let follows = |mark: &[u8]| recent.ends_with(mark);
        let is_parameter = follows(b"?pdr=") || follows(b"&pdr=");
        let starts_record = is_parameter || follows(b"/v1/pdr/verify/");
        if self.run >= FEWEST_DIGITS || (starts_record && (self.has_parameter || !digits.is_empty())) {
            return Err(Reason::SeveralRecords);
        }
        let is_late_scheme = follows(b"://") && !follows(b"\0\0http://") && !follows(b"\0https://");
        self.is_malformed |= byte == b'"' || (is_late_scheme && self.part == Part::Path);
        self.has_shield_id |= recent
            .split_last_chunk::<SHIELD_ID_LEN>()
            .is_some_and(|(before, id)| before.ends_with(b"/s/") && id.iter().all(u8::is_ascii_hexdigit));
        self.has_parameter |= is_parameter;
        // A browser does not send the fragment, so a record there is not the one that the link leads to.
        self.is_malformed |= starts_record && self.part == Part::Fragment;
        self.is_in_record = starts_record;
        Ok(())
    }
}
