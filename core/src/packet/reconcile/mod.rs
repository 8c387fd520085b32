//! Holds the receipts that the seller says a provider metered against the rows that the provider exported.

mod export;
mod matching;
mod receipts;
mod reconciliation;
mod tokens;

pub use self::{export::*, matching::*, receipts::*, reconciliation::*, tokens::*};
