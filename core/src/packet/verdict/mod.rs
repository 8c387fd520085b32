//! From the judged evidence to the gates, the ship scope, the claims and the weaknesses.

mod checks;
mod claims;
mod figures;
mod findings;
mod gates;
mod readiness;
mod weakness;

pub use self::{claims::*, figures::*, findings::*, gates::*, readiness::*, weakness::*};
