//! Numbers as Python reads and compares them. There `2` equals `2.0`, and an integer has no limit.

use super::text::{Scratch, trim};
use crate::invariant::OrEmpty;
use crate::json::{Kind, Value};
use crate::packet::base::prints_as;

/// A finite number, written as one or as a string that Python's `float` reads, such as `" +1_000. "`.
pub fn numeric(value: Value, scratch: &mut Scratch) -> Option<f64> {
    let Some(text) = value.as_str() else { return value.as_f64() };
    let is_digit = |character: char| character.is_ascii_digit();
    let written = trim(scratch.unescaped(text));
    // An underscore may only stand between two digits.
    let mut pairs = written.split('_').zip(written.split('_').skip(1));
    if !pairs.all(|(before, after)| before.ends_with(is_digit) && after.starts_with(is_digit)) {
        return None;
    }
    let digits = trim(scratch.collect(text.chars().filter(|&character| character != '_')));
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether two values are numbers of exactly the same value, beyond 2^53 too.
pub fn same_number(left: Value, right: Value) -> bool {
    match (left.kind(), right.kind()) {
        (Kind::Integer, Kind::Integer) => {
            left.text() == right.text() || left.as_u64().is_some_and(|it| right.as_u64() == Some(it))
        }
        (Kind::Integer | Kind::Float, Kind::Float) => {
            right.as_f64().is_some_and(|float| equals_float(left, float))
        }
        (Kind::Float, Kind::Integer) => left.as_f64().is_some_and(|float| equals_float(right, float)),
        _ => false,
    }
}

/// Whether a value is a number of exactly this value.
pub fn equals_float(value: Value, float: f64) -> bool {
    value.as_f64() == Some(float)
        && (value.kind() == Kind::Float
            || float == 0.0
            || prints_as(format_args!("{float:.0}"), value.text()))
}

/// Whether a value is a number of exactly this value.
pub fn equals_integer(value: Value, integer: i128) -> bool {
    match value.kind() {
        Kind::Integer => prints_as(integer, value.text()) || (integer == 0 && value.as_u64() == Some(0)),
        _ => value.as_f64() == Some(integer as f64) && integer as f64 as i128 == integer,
    }
}

/// The double nearest to the exact quotient, as Python divides two integers. Both are far below 2^126.
pub fn quotient(dividend: i128, divisor: i128) -> f64 {
    // Two bits more than a double has: one to round on, and one that tells whether anything follows it.
    const ENOUGH_BITS: i128 = 1 << (f64::MANTISSA_DIGITS + 1);
    let (mut whole, mut rest) = divide(dividend.abs(), divisor);
    let mut scale = dividend.signum() as f64;
    while whole < ENOUGH_BITS && rest > 0 {
        let bit = i128::from(2 * rest >= divisor);
        (whole, rest, scale) = (2 * whole + bit, 2 * rest - bit * divisor, scale / 2.0);
    }
    (whole | i128::from(rest > 0)) as f64 * scale
}

/// The integer nearest to the exact quotient, and the even one at a tie.
pub fn rounded_quotient(dividend: i128, divisor: i128) -> i128 {
    let (whole, rest) = divide(dividend, divisor);
    whole + i128::from(2 * rest + (whole & 1) > divisor)
}

/// The quotient rounded down and the remainder, for a positive divisor.
fn divide(dividend: i128, divisor: i128) -> (i128, i128) {
    dividend.checked_div_euclid(divisor).zip(dividend.checked_rem_euclid(divisor)).or_empty()
}

#[cfg(test)]
mod tests {
    use super::{quotient, rounded_quotient};

    #[test]
    fn a_quotient_is_rounded_once() {
        for (dividend, divisor) in [(0, 7), (1, 3), (-2, 3), (999, 1000), (1, 1 << 52), (1 << 52, 10)] {
            assert_eq!(quotient(dividend, divisor), dividend as f64 / divisor as f64);
        }
        // Rust's parser rounds once too, where converting the dividend first would round twice.
        for millionths in (0..2000).map(|step| (1 << 56) + 7919 * step) {
            assert_eq!(Ok(quotient(millionths, 1_000_000)), std::format!("{millionths}e-6").parse());
        }
    }

    #[test]
    fn a_tie_goes_to_the_even_integer_on_both_sides_of_zero() {
        let rounded = [-26, -25, -15, -5, 4, 5, 6, 15, 25].map(|tenths| rounded_quotient(tenths, 10));
        assert_eq!(rounded, [-3, -2, -2, 0, 0, 0, 1, 2, 2]);
        assert_eq!([4, 5].map(|thirds| rounded_quotient(thirds, 3)), [1, 2]);
    }
}
