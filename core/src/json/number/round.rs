//! Rounding to decimal places.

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
    // A subnormal comes out a little too large, and still rounds to zero.
    let bits = value.abs().to_bits();
    let significand = bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
    // |value| times ten to the `places` is scaled / 2^shift.
    let fives = 5_u64.pow(places);
    let scaled = u128::from(significand) * u128::from(fives);
    let shift = match (1075 - places).saturating_sub((bits >> FRACTION_BITS) as u32) {
        0 => return value, // it has no more places than that, or is infinite or NaN
        128.. => return 0.0_f64.copysign(value),
        shift => shift,
    };
    let halves = scaled >> (shift - 1);
    if halves >> (f64::MANTISSA_DIGITS + 1) != 0 {
        // Doubles lie further apart here than the decimals do, so the nearest one is the same again.
        return value;
    }
    let (whole, has_half) = (halves as u64 >> 1, halves & 1 == 1);
    // `fives` is odd, so it adds no trailing zero.
    let is_tie = significand.trailing_zeros() == shift - 1;
    let rounded = whole + u64::from(has_half && (!is_tie || whole & 1 == 1));
    let scale = fives as f64 * f64::from(1_u32 << places);
    // Both sides are exact, so the division rounds once.
    (rounded as f64 / scale).copysign(value)
}
