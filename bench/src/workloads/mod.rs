//! Inputs for the benchmark, as cases with the fields of their suite.
//!
//! `units` is the number of links or records in a case. Each `hashed` is a preimage that any verifier has to hash.

pub mod attestation;
pub mod authorship;
pub mod packet;
pub mod registry;
pub mod signed;

use kryverify_vectors::case::Case;

/// The cases of each format.
pub fn all(seed: u64) -> Vec<(&'static str, Vec<Case>)> {
    vec![
        ("attestation", attestation::cases(seed)),
        ("authorship", authorship::cases(seed)),
        ("registry", registry::cases(seed)),
        ("pdr", signed::pdr(seed)),
        ("nep413", signed::nep413(seed)),
        ("merkle", signed::merkle(seed)),
        ("receipt", signed::receipt(seed)),
        ("webhook", signed::webhook(seed)),
        ("packet", packet::cases(seed)),
    ]
}
