//! Prompts, completions and raw payloads, which a packet must not share and our messages must not repeat.

mod rules;
mod scan;

pub use self::{rules::*, scan::*};
