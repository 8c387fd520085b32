//! The cases, and the files that they are committed as.

pub mod attestation;
pub mod canon;

use crate::case;

/// Every generated file, by its path from the project's root.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let suites = [("attestation", attestation::cases()), ("canon", canon::cases())];
    let suites =
        suites.into_iter().map(|(name, cases)| (format!("vectors/cases/{name}.txt"), case::file(&cases)));
    let samples = [attestation::samples()].into_iter().flatten();
    suites.chain(samples.map(|(name, bytes)| (format!("examples/records/{name}"), bytes))).collect()
}
