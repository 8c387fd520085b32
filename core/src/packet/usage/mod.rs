//! The usage log, and the savings that it gives.

mod class;
mod log;
mod prices;
mod record;
mod totals;

pub use self::{class::*, log::*, totals::*};
