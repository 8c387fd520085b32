//! Numbers of up to 19 digits with no sign or exponent, which nearly all are. Integer arithmetic converts them exactly,
//! and faster than a general parser.

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: u32 = f64::MAX_EXP as u32 - 1;

/// `digits / scale`, where the scale is a power of ten.
#[derive(Clone, Copy)]
pub(super) struct ShortDecimal {
    digits: u64,
    scale: u64,
}

impl ShortDecimal {
    #[inline]
    pub fn read(literal: &[u8]) -> Option<Self> {
        if literal.len() > u64::MAX.ilog10() as usize {
            return None;
        }
        // `scale` is 0 until the point.
        let (mut digits, mut scale) = (0_u64, 0_u64);
        for &byte in literal {
            (digits, scale) = match byte {
                b'0'..=b'9' => (digits * 10 + u64::from(byte - b'0'), scale * 10),
                b'.' => (digits, 1),
                _ => return None,
            };
        }
        Some(Self { digits, scale: scale.max(1) })
    }

    /// The nearest double.
    #[inline]
    pub fn to_f64(self) -> f64 {
        let Self { digits, scale } = self;
        if digits == 0 {
            return 0.0;
        }
        // Firmware divides doubles in software, and one that only reads numbers should not have to link that.
        if crate::FAVOURS_SPEED && digits.max(scale) >> f64::MANTISSA_DIGITS == 0 {
            // Both sides are exact, so the division rounds once.
            return digits as f64 / scale as f64;
        }
        // A quotient of 63 or 64 bits, whose last bit records any remainder, rounds as the exact one does.
        let shift = 63 + digits.leading_zeros() - scale.leading_zeros();
        let (quotient, remainder) = divide_shifted(digits, shift, scale);
        let quotient = quotient | u64::from(remainder != 0);
        f64::from_bits((quotient as f64).to_bits() - (u64::from(shift) << FRACTION_BITS))
    }

    /// Whether Python is sure to print `value`, the nearest double, with these digits and no exponent: no decimal of
    /// this length is nearer to it, and no shorter one reads as it. Ties and the ends of the range give false.
    #[inline]
    pub fn is_surely_shortest(self, value: f64) -> bool {
        if !(1e-3..1e15).contains(&value) {
            return false;
        }
        // `value` is significand / 2^shift. Below, all is multiplied by the scale and by 2^(shift + 1).
        let shift = EXPONENT_BIAS + FRACTION_BITS - (value.to_bits() >> FRACTION_BITS) as u32;
        let significand = value.to_bits() & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
        let (exact, half_gap) =
            (u128::from(2 * significand) * u128::from(self.scale), u128::from(self.scale));
        let distance = |digits: u64| exact.abs_diff(u128::from(digits) << (shift + 1));
        let shorter = self.digits - self.digits % 10;
        distance(self.digits) < 1 << shift
            && distance(shorter) > half_gap
            && distance(shorter + 10) > half_gap
    }
}

/// The quotient and the remainder of `dividend` times two to the `shift`, over `divisor`. The quotient must fit,
/// and the divisor be below 2^63.
#[inline]
fn divide_shifted(dividend: u64, shift: u32, divisor: u64) -> (u64, u64) {
    if crate::FAVOURS_SPEED {
        let (dividend, divisor) = (u128::from(dividend) << shift, u128::from(divisor));
        return ((dividend / divisor) as u64, (dividend % divisor) as u64);
    }
    // A 128-bit division takes a kilobyte of flash. So shift in as many bits at a time as the remainder has room for.
    let (mut quotient, mut remainder, mut shift_left) = (0, dividend, shift);
    loop {
        (quotient, remainder) = (quotient | (remainder / divisor), remainder % divisor);
        if shift_left == 0 {
            return (quotient, remainder);
        }
        let step = shift_left.min(divisor.leading_zeros());
        (quotient, remainder, shift_left) = (quotient << step, remainder << step, shift_left - step);
    }
}

#[cfg(test)]
mod tests {
    use super::ShortDecimal;
    use std::format;

    #[test]
    fn only_the_printed_digits_are_surely_shortest() {
        let mut sure = 0;
        for step in 0..100_000_u64 {
            // Every exponent in and around the range, with significands that end in any number of zeros.
            let significand = step.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 12 >> (step % 53) << (step % 53);
            let value = f64::from_bits((1005 + step % 73) << 52 | significand);
            let whole_digits = (value as u64).checked_ilog10().unwrap_or(0) as usize + 1;
            for places in (14..=18).map(|digits| usize::saturating_sub(digits, whole_digits).max(1)) {
                let rounded = format!("{value:.places$}");
                for last in 0..10 {
                    let literal = format!("{}{last}", &rounded[..rounded.len() - 1]);
                    let Some(decimal) = ShortDecimal::read(literal.as_bytes()) else { continue };
                    let read = decimal.to_f64();
                    assert_eq!(Ok(read), literal.parse(), "{literal}");
                    if decimal.is_surely_shortest(read) {
                        assert_eq!(zmij::Buffer::new().format_finite(read), literal);
                        sure += 1;
                    }
                }
            }
        }
        assert!(sure > 100_000);
    }
}
