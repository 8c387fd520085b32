//! The `attestation` module.
