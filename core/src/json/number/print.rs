//! From a double to its canonical spelling, and recognising that spelling.

use super::read::to_f64;
use super::short_decimal::ShortDecimal;
use crate::json::hex_text::hex_digits;

/// Whether a float with no exponent can be seen to be in canonical form without converting it.
///
/// Decimals of up to 15 digits all map to different doubles, so none of them has a shorter spelling than its
/// own digits. What is left to check is the layout.
#[inline]
pub(in crate::json) fn is_plainly_canonical(literal: &[u8]) -> bool {
    let unsigned = literal.strip_prefix(b"-").unwrap_or(literal);
    unsigned.len() <= f64::DIGITS as usize + ".".len()
        && (!unsigned.ends_with(b"0") || unsigned.ends_with(b".0"))
        && !unsigned.starts_with(b"0.0000")
}

/// How a float with no exponent is written.
pub(crate) enum Spelling {
    /// As the canonical form has it. If telling so took the float's value, here it is, to save converting it again.
    Canonical(Option<f64>),
    Other,
}

#[inline]
pub(crate) fn float_spelling(literal: &[u8]) -> Spelling {
    if is_plainly_canonical(literal) {
        return Spelling::Canonical(None);
    }
    let short = ShortDecimal::read(literal).and_then(|decimal| {
        let value = decimal.to_f64();
        decimal.is_surely_shortest(value).then_some(value)
    });
    short
        .or_else(|| value_if_printed_so(literal))
        .map_or(Spelling::Other, |value| Spelling::Canonical(Some(value)))
}

#[inline(never)]
fn value_if_printed_so(literal: &[u8]) -> Option<f64> {
    let (value, mut unmatched) = (to_f64(literal)?, Some(literal));
    write_float(value, |piece| unmatched = unmatched.and_then(|rest| rest.strip_prefix(piece)));
    unmatched?.is_empty().then_some(value)
}

/// Passes Python's `repr` of a finite double to `write`, in pieces.
#[inline]
pub(crate) fn write_float(value: f64, mut write: impl FnMut(&[u8])) {
    let mut buffer = zmij::Buffer::new();
    let printed = buffer.format_finite(value).as_bytes();
    // zmij has Python's digits, and its layout except for small numbers.
    if value == 0.0 || value.abs() >= 1e-4 {
        return write(printed);
    }
    if value < 0.0 {
        write(b"-");
    }
    match printed.strip_prefix(b"-").unwrap_or(printed) {
        [b'0', b'.', b'0', b'0', b'0', b'0', first, rest @ ..] => {
            let point: &[u8] = if rest.is_empty() { b"" } else { b"." };
            [&[*first], point, rest, b"e-05"].into_iter().for_each(write);
        }
        [mantissa @ .., b'e', b'-', digit] => [mantissa, b"e-0", &[*digit]].into_iter().for_each(write),
        unsigned => write(unsigned),
    }
}

/// KRY's `canon_f64`: the 16 lower-case hex digits of a double's big-endian bytes.
///
/// `None` for NaN and the infinities, where a savings preimage has `nonfinite` and an action preimage has
/// `ffffffffffffffff`.
#[inline]
pub fn canon_f64(value: f64) -> Option<[u8; 16]> {
    value.is_finite().then(|| hex_digits(&value.to_be_bytes()))
}
