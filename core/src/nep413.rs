//! The `nep413` module.
