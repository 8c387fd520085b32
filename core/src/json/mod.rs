//! The `json` module.
