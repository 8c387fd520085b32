//! Numbers as Python reads and compares them. There `2` equals `2.0`, and an integer has no limit.

use super::text::{Scratch, trim};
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
