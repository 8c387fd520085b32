//! From a JSON number to a double.

use super::long_division;
use super::short_decimal::ShortDecimal;
use crate::Reason;
use crate::json::Kind;

/// The most digits that an integer may have, as KRY's own verifier has it.
pub const MAX_INTEGER_DIGITS: usize = 640;

/// The double nearest to a JSON number, if that is finite.
#[inline]
pub(in crate::json) fn to_f64(literal: &[u8]) -> Option<f64> {
    ShortDecimal::read(literal).map(ShortDecimal::to_f64).or_else(|| any_decimal(literal))
}

#[inline(never)]
fn any_decimal(literal: &[u8]) -> Option<f64> {
    let value: f64 = if crate::FAVOURS_SPEED {
        str::from_utf8(literal).ok()?.parse().ok()?
    } else {
        long_division::nearest(literal)
    };
    value.is_finite().then_some(value)
}

/// Refuses a number that has no canonical form. Any other kind of value passes.
#[inline]
pub(in crate::json) fn check_range(kind: Kind, literal: &[u8]) -> Result<(), Reason> {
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
pub(in crate::json) fn has_exponent(literal: &[u8]) -> bool {
    literal.iter().any(|&byte| byte > b'9')
}
