//! The `packet` module.
