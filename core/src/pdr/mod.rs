//! The `pdr` module.
