//! Numbers as Python reads, prints and rounds them.

use super::hex_text::hex_digits;
use super::short_decimal::ShortDecimal;
use super::{Kind, decimal};
use crate::Reason;
use lexical_parse_float::FromLexical;

/// The most digits that an integer may have, as KRY's own verifier has it.
pub const MAX_INTEGER_DIGITS: usize = 640;

/// The nearest double to a JSON number, if that is finite.
#[inline]
pub(super) fn to_f64(literal: &[u8]) -> Option<f64> {
    let short = if crate::FAVOURS_SPEED { ShortDecimal::read(literal) } else { None };
    short.map(ShortDecimal::to_f64).or_else(|| any_decimal(literal))
}

#[inline(never)]
fn any_decimal(literal: &[u8]) -> Option<f64> {
    let value =
        if crate::FAVOURS_SPEED { f64::from_lexical(literal).ok()? } else { decimal::nearest(literal) };
    value.is_finite().then_some(value)
}

/// Refuses a number that has no canonical form. Any other kind of value passes.
#[inline]
pub(super) fn check_range(kind: Kind, literal: &[u8]) -> Result<(), Reason> {
    const SHORT_ENOUGH_TO_BE_FINITE: usize = f64::MAX_10_EXP as usize;
    match kind {
        Kind::Integer if literal.strip_prefix(b"-").unwrap_or(literal).len() > MAX_INTEGER_DIGITS => {
            Err(Reason::TooManyDigits)
        }
        Kind::Float if literal.len() > SHORT_ENOUGH_TO_BE_FINITE || has_exponent(literal) => {
            to_f64(literal).map(drop).ok_or(Reason::NumberOverflow)
        }
        _ => Ok(()),
    }
}

#[inline]
pub(super) fn has_exponent(literal: &[u8]) -> bool {
    literal.iter().any(|&byte| byte > b'9')
}

/// Whether a float with no exponent can be seen to be in canonical form without converting it.
///
/// Decimals of up to 15 digits all map to different doubles, so none of them has a shorter spelling than its
/// own digits. What is left to check is the layout.
#[inline]
pub(super) fn is_plainly_canonical(literal: &[u8]) -> bool {
    let unsigned = literal.strip_prefix(b"-").unwrap_or(literal);
    unsigned.len() <= f64::DIGITS as usize + ".".len()
        && (!unsigned.ends_with(b"0") || unsigned.ends_with(b".0"))
        && !unsigned.starts_with(b"0.0000")
}

/// Whether a float with no exponent is in canonical form.
#[inline]
pub(super) fn is_canonical_float(literal: &[u8]) -> bool {
    is_plainly_canonical(literal)
        || ShortDecimal::read(literal).is_some_and(|decimal| decimal.is_surely_shortest(decimal.to_f64()))
        || prints_as_written(literal)
}

#[inline(never)]
fn prints_as_written(literal: &[u8]) -> bool {
    let Some(value) = to_f64(literal) else { return false };
    let mut unmatched = Some(literal);
    write_float(value, |piece| unmatched = unmatched.and_then(|rest| rest.strip_prefix(piece)));
    unmatched.is_some_and(<[u8]>::is_empty)
}

/// Passes Python's `repr` of a finite double to `write`, in pieces.
#[inline]
pub(super) fn write_float(value: f64, mut write: impl FnMut(&[u8])) {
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

/// Python's `round(value, places)`: the double's exact value, rounded half to even at `places` decimals, then
/// the nearest double. More than 22 places give NaN.
///
/// ```
/// assert_eq!(kryverify::json::round(2122.59595, 4), 2122.5959);
/// assert_eq!(kryverify::json::round(0.03125, 4), 0.0312);
/// ```
pub fn round(value: f64, places: u32) -> f64 {
    // Up to here a power of ten is exact as a double, and its product with a significand fits 128 bits.
    const MAX_PLACES: u32 = 22;
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    if places > MAX_PLACES {
        return f64::NAN;
    }
    // |value| is significand / 2^shift. A subnormal comes out a little too large, and still rounds to zero.
    let bits = value.abs().to_bits();
    let significand = bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
    let shift = match 1075_u64.saturating_sub(bits >> FRACTION_BITS) {
        0 => return value, // whole, infinite or NaN
        128.. => return 0.0_f64.copysign(value),
        shift => shift,
    };
    let scaled = u128::from(significand) * 10_u128.pow(places);
    let (whole, rest, half) = (scaled >> shift, scaled & ((1 << shift) - 1), 1 << (shift - 1));
    if whole >> f64::MANTISSA_DIGITS != 0 {
        // Doubles lie further apart here than the decimals do, so the nearest one is the same again.
        return value;
    }
    let rounded = whole as u64 + u64::from(rest > half || (rest == half && whole & 1 == 1));
    // Both sides are exact, so the division rounds once.
    let scale = (0..places).fold(1.0, |scale, _| scale * 10.0);
    (rounded as f64 / scale).copysign(value)
}
