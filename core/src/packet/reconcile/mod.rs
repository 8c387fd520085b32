//! Holds the receipts that the seller says a provider metered against the rows that the provider exported.

mod aggregate;
mod by_counts;
mod by_id;
mod export;
mod identity;
mod per_request;
mod receipts;
mod reconciliation;
mod tokens;

pub use self::{by_counts::*, export::*, per_request::*, receipts::*, reconciliation::*, tokens::*};
