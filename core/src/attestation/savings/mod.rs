//! The savings profile (KRY-SPEC section 3).
//!
//! `fields` declares what a link holds, `link_rules` checks one link, and `envelope` compares the declared totals with
//! the `ledger` that the links add up to. `seal` derives `attestation_hash` on the way.

mod envelope;
mod fields;
mod ledger;
mod link_rules;
mod magnitude;
mod seal;
mod whole_floats;

pub use envelope::USD_PER_KRY;
pub(super) use fields::FIELD_NAMES;
pub(super) use ledger::{Ledger, Receipt};
pub(super) use magnitude::ensure_usable;
pub use magnitude::{PUBLISHED_MULTIPLIERS, read_multipliers};
pub(super) use seal::is_sealed_before_links;
