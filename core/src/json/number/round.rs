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
    // |value| is significand / 2^shift. A subnormal comes out a little too large, and still rounds to zero.
    let bits = value.abs().to_bits();
    let significand = bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
    let shift = match 1075_u64.saturating_sub(bits >> FRACTION_BITS) {
        0 => return value, // whole, infinite or NaN
        128.. => return 0.0_f64.copysign(value),
        shift => shift,
    };
    let (scaled, scale) =
        (0..places).fold((u128::from(significand), 1.0), |(scaled, scale), _| (scaled * 10, scale * 10.0));
    let (whole, rest, half) = (scaled >> shift, scaled & ((1 << shift) - 1), 1 << (shift - 1));
    if whole >> f64::MANTISSA_DIGITS != 0 {
        // Doubles lie further apart here than the decimals do, so the nearest one is the same again.
        return value;
    }
    let rounded = whole as u64 + u64::from(rest > half || (rest == half && whole & 1 == 1));
    // Both sides are exact, so the division rounds once.
    (rounded as f64 / scale).copysign(value)
}
