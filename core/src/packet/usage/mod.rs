//! The usage log, and the savings that it gives.

mod cache_call;
mod class;
mod list_prices;
mod listed;
mod log;
mod prices;
mod prompt_cache;
mod record;
mod totals;

pub use self::{class::*, list_prices::*, log::*, prompt_cache::*, totals::*};
