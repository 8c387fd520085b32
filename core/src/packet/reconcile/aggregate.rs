//! Aggregate mode: the sum of the receipts is held against the sum of the rows.

use crate::invariant::OrEmpty;
use crate::packet::{files::Context, python::quotient};

/// Whether the bill covers the minted tokens within `tolerance_pct`, and the share of them that it covers.
pub fn compare_sums(minted: i128, billed: i128, Context { rules, settings, .. }: &Context) -> (bool, f64) {
    if rules.exact_aggregate {
        let is_covered = (minted - billed) * 100 <= times_decimal(billed, settings.tolerance_pct);
        (is_covered, quotient(minted.min(billed), minted))
    } else {
        let allowed = billed as f64 * (1.0 + settings.tolerance_pct / 100.0);
        (minted <= allowed as i128, (billed as f64 / minted as f64).min(1.0))
    }
}

/// The product with a number below 10 as that is written, so that `0.1` is exactly a tenth, rounded down.
fn times_decimal(count: i128, factor: f64) -> i128 {
    // The smallest double has 324 decimals. Taking them one by one from the last keeps every product small.
    let written = heapless::format!(330; "{factor}").or_empty();
    let digits = written.chars().rev().filter_map(|character| character.to_digit(10));
    digits.fold(0, |later, digit| later / 10 + count * i128::from(digit))
}

#[cfg(test)]
mod tests {
    use super::times_decimal;

    #[test]
    fn a_factor_counts_as_it_is_written() {
        let products = [
            (1000, 0.1, 100),
            (999, 0.1, 99),
            (100, 0.29, 29),
            (3, 4.999_999_999_999_999, 14),
            (10_i128.pow(26), 1.000_000_000_000_000_2, 10_i128.pow(26) + 2 * 10_i128.pow(10)),
            (1 << 90, 5e-324, 0),
            (1 << 90, f64::MIN_POSITIVE, 0),
            (7, -0.0, 0),
        ];
        for (count, factor, product) in products {
            assert_eq!(times_decimal(count, factor), product, "{factor}");
        }
    }
}
