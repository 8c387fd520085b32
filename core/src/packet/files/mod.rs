//! The packet's directory, the artifact as a document, and the inputs and settings that it names.

mod directory;
mod encoding;
mod inputs;
mod leftovers;
mod listing;
mod path;
mod rule_set;
mod settings;
mod stated;

pub use self::{
    directory::*, encoding::*, inputs::*, leftovers::*, listing::*, path::*, rule_set::*, settings::*,
    stated::*,
};
