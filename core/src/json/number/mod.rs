//! Numbers as Python reads, prints and rounds them, since that is what KRY's hashes are taken over.

mod long_division;
mod print;
mod read;
mod round;
mod short_decimal;

pub use print::canon_f64;
pub(super) use print::is_plainly_canonical;
pub(crate) use print::{Spelling, float_spelling, write_float};
pub use read::MAX_INTEGER_DIGITS;
pub(super) use read::{check_range, has_exponent, to_f64};
pub use round::round;
