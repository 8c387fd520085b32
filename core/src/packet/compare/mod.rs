//! Holds what the packet states against what was derived: the artifact, the checklist and the FinOps report.
//!
//! The shape of those three files is written down here and nowhere else. Start at `artifact`.

pub mod artifact;
mod assessment;
pub mod checklist;
mod claims;
mod copy;
mod evidence;
mod expected;
pub mod finops;
pub mod integrity;
mod prompt_cache;
mod savings;
