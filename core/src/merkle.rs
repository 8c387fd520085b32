//! The `merkle` module.
