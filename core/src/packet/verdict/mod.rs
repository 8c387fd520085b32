//! From the judged evidence to the gates, the ship scope, the claims and the weaknesses.

mod checks;
mod claims;
mod derived;
mod figures;
mod gates;
mod readiness;
mod unmatched;
mod weakness;

pub use self::{claims::*, derived::*, figures::*, gates::*, readiness::*, unmatched::*, weakness::*};
