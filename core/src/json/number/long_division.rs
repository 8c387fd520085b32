//! A decimal's nearest double by long division, for firmware. The usual parsers take 9 to 18 KB of flash.

use crate::invariant::OrEmpty;

/// No point halfway between two doubles has more significant digits, so later ones only break a tie.
const DECISIVE_DIGITS: i32 = 768;

/// Outside 10 to these powers, every decimal is zero or infinite.
const SMALLEST_POWER: i32 = -324;
const LARGEST_POWER: i32 = 309;

const FRACTION_BITS: i32 = f64::MANTISSA_DIGITS as i32 - 1;
const SMALLEST_NORMAL_EXPONENT: i32 = f64::MIN_EXP - 1;

const MAX_WORDS: usize = words_for(DECISIVE_DIGITS + 1, SMALLEST_POWER - DECISIVE_DIGITS - 1);

/// Enough for any number in canonical text. Those are read deep in the rules, where firmware has little stack left.
const CANONICAL_WORDS: usize = words_for(LARGEST_POWER, 0);

/// Words that hold `digits` digits and 5 to the power `scale`, above or below the line, and two doublings.
const fn words_for(digits: i32, scale: i32) -> usize {
    // In thirds of a bit, a factor of ten takes under 10, and one of five under 7.
    let (above, below) = (10 * digits + if scale > 0 { 7 * scale } else { 0 }, -7 * scale);
    (if above > below { above } else { below } / 3 + 3) as usize / 32 + 1
}

/// The double nearest to a JSON number, or an infinity. A tie goes to the even one.
pub(super) fn nearest(literal: &[u8]) -> f64 {
    match literal {
        [b'-', unsigned @ ..] => -nearest_unsigned(unsigned),
        unsigned => nearest_unsigned(unsigned),
    }
}

fn nearest_unsigned(literal: &[u8]) -> f64 {
    let mut parts = literal.split(|&byte| byte > b'9');
    let (mantissa, exponent) = (parts.next().or_empty(), parts.next().unwrap_or_default());
    let is_significant = |byte: &u8| *byte > b'0';
    let (Some(first), Some(last)) =
        (mantissa.iter().position(is_significant), mantissa.iter().rposition(is_significant))
    else {
        return 0.0;
    };
    let point = mantissa.iter().position(|&byte| byte == b'.').unwrap_or(mantissa.len());
    // The value is 0.digits times ten to this power.
    let power = point as i64 - first as i64 + i64::from(first > point) + read_exponent(exponent);
    let digits = mantissa.get(first..=last).or_empty().iter().filter(|byte| byte.is_ascii_digit());
    match power.clamp(i32::MIN.into(), i32::MAX.into()) as i32 {
        ..SMALLEST_POWER => 0.0,
        power @ SMALLEST_POWER..=LARGEST_POWER => convert(digits.map(|digit| digit - b'0'), power),
        _ => f64::INFINITY,
    }
}

/// An exponent, capped far beyond the length of any literal.
fn read_exponent(text: &[u8]) -> i64 {
    let digits = text.iter().filter(|byte| byte.is_ascii_digit());
    let size = digits.fold(0, |size, digit| (10 * size + i64::from(digit - b'0')).min(1 << 56));
    if text.starts_with(b"-") { -size } else { size }
}

/// The double nearest to 0.`digits` times ten to the `power`. The last digit is not zero.
fn convert(digits: impl Iterator<Item = u8> + Clone, power: i32) -> f64 {
    let count = digits.clone().take(DECISIVE_DIGITS as usize + 1).count() as i32;
    let scale = power - count;
    let len = words_for(count, scale);
    let quotient = &mut |above: &mut [u32], below: &mut [u32]| {
        let (Some(above), Some(below)) = (above.get_mut(..len), below.get_mut(..len)) else {
            return f64::NAN;
        };
        for (place, digit) in (0..count).zip(digits.clone()) {
            multiply_add(above, 10, if place < DECISIVE_DIGITS { digit } else { 1 });
        }
        multiply_add(below, 0, 1);
        for _ in 0..scale.abs() {
            multiply_add(if scale > 0 { above } else { below }, 5, 0);
        }
        divide(above, below, scale)
    };
    if len <= CANONICAL_WORDS {
        with_words::<CANONICAL_WORDS>(quotient)
    } else {
        with_words::<MAX_WORDS>(quotient)
    }
}

type Quotient<'a> = dyn FnMut(&mut [u32], &mut [u32]) -> f64 + 'a;

/// Lends two zeroed integers, in a frame of their own.
#[inline(never)]
fn with_words<const WORDS: usize>(quotient: &mut Quotient) -> f64 {
    quotient(&mut [0; WORDS], &mut [0; WORDS])
}

/// The double nearest to `above / below` times two to the `exponent`.
fn divide(above: &mut [u32], below: &mut [u32], mut exponent: i32) -> f64 {
    while !is_less(above, below) {
        multiply_add(below, 2, 0);
        exponent += 1;
    }
    while is_less(above, below) {
        multiply_add(above, 2, 0);
        exponent -= 1;
    }
    // The quotient is now 1.something. Take the bits that a double has at this exponent, and one to round by.
    let above_subnormal = exponent - SMALLEST_NORMAL_EXPONENT;
    let mut bits = 0_u64;
    for _ in 0..FRACTION_BITS + 2 + above_subnormal.min(0) {
        let goes_in = !is_less(above, below);
        if goes_in {
            subtract(above, below);
        }
        multiply_add(above, 2, 0);
        bits = bits << 1 | u64::from(goes_in);
    }
    let is_exact = above.iter().all(|&word| word == 0);
    let significand = (bits >> 1) + u64::from(bits & 1 == 1 && (!is_exact || bits & 2 != 0));
    // The significand's leading bit, and a carry out of it, each add one to the exponent's field.
    let double = ((above_subnormal.max(0) as u64) << FRACTION_BITS) + significand;
    f64::from_bits(double.min(f64::INFINITY.to_bits()))
}

/// Here and below, an integer is a slice of words, low word first, with room for any result.
fn multiply_add(integer: &mut [u32], factor: u8, addend: u8) {
    let mut carry = u64::from(addend);
    for word in integer {
        carry += u64::from(*word) * u64::from(factor);
        (*word, carry) = (carry as u32, carry >> 32);
    }
}

fn subtract(integer: &mut [u32], other: &[u32]) {
    let mut borrow = 0;
    for (word, &other) in integer.iter_mut().zip(other) {
        borrow += i64::from(*word) - i64::from(other);
        (*word, borrow) = (borrow as u32, borrow >> 32);
    }
}

fn is_less(integer: &[u32], other: &[u32]) -> bool {
    integer.iter().rev().lt(other.iter().rev())
}

#[cfg(test)]
mod tests {
    use std::{format, string::String, vec::Vec};

    fn agrees_with_core(literal: &str) {
        let expected: f64 = literal.parse().unwrap();
        assert_eq!(super::nearest(literal.as_bytes()).to_bits(), expected.to_bits(), "{literal}");
    }

    /// Seeded doubles of every exponent, and those at the edges.
    fn doubles() -> impl Iterator<Item = f64> {
        let spread = (0..2047_u64).map(|field| field << 52 | field.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 12);
        let edges = [0, 1, 2, (1 << 52) - 1, 1 << 52, (1 << 53) - 1, f64::MAX.to_bits() - 1];
        spread.chain(edges).map(f64::from_bits)
    }

    /// Every digit of the point halfway from `low` to the next double.
    fn halfway(low: f64) -> String {
        let [low, high] = [low, low.next_up()].map(|value| format!("{value:01400.1075}").replace('.', ""));
        // Five times the sum is the mean, with the point one place further left.
        let mut carry = 0;
        let fivefold = low.bytes().zip(high.bytes()).rev().map(|(low, high)| {
            let sum = 5 * (low - b'0' + high - b'0') + carry;
            carry = sum / 10;
            char::from(b'0' + sum % 10)
        });
        let mut digits: Vec<char> = fivefold.collect();
        digits.insert(1076, '.');
        digits.into_iter().rev().collect()
    }

    #[test]
    fn reads_doubles_as_they_are_printed() {
        for value in doubles() {
            for literal in
                [format!("{value:e}"), format!("-{value}"), format!("{value:.3E}"), format!("{value:.20e}")]
            {
                agrees_with_core(&literal);
            }
        }
    }

    #[test]
    fn rounds_at_above_and_below_each_halfway_point() {
        for tie in doubles().step_by(7).chain(doubles().skip(2047)).map(halfway) {
            let (before, after) = tie.split_at(tie.rfind(|digit| digit > '0').unwrap());
            let lowered = char::from(after.as_bytes()[0] - 1);
            let just_below = format!("{before}{lowered}{}{}", after[1..].replace('0', "9"), "9".repeat(800));
            for literal in [&tie, &format!("{tie}{}1", "0".repeat(800)), &just_below] {
                agrees_with_core(literal);
            }
        }
    }

    #[test]
    fn reads_the_ends_of_the_range() {
        let (zeros, nines) = ("0".repeat(2000), "9".repeat(2000));
        for power in (-330..-315).chain(300..315) {
            for digits in
                ["1", "2.4703282292062327", "2.4703282292062328", "1.7976931348623158", "1.7976931348623159"]
            {
                agrees_with_core(&format!("{digits}e{power:+}"));
            }
            agrees_with_core(&format!("0.{nines}e{power}"));
        }
        for literal in
            ["0".into(), "-0.0".into(), format!("0e{nines}"), format!("1e{nines}"), format!("1e-{nines}")]
        {
            agrees_with_core(&literal);
        }
        agrees_with_core(&format!("0.{zeros}15e2001"));
        agrees_with_core(&format!("15{zeros}e-{zeros}2001"));
    }
}
