//! The cases, and the files that they are committed as.

pub mod attestation;
pub mod authorship;
pub mod canon;
pub mod merkle;
pub mod nep413;
pub mod packet;
pub mod packet_directory;
pub mod pdr;
pub mod receipt;
pub mod registry;
pub mod webhook;

use crate::case;

/// Every generated file, by its path from the project's root.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let suites = [
        ("attestation", attestation::cases()),
        ("authorship", authorship::cases()),
        ("registry", registry::cases()),
        ("canon", canon::cases()),
        ("pdr", pdr::cases()),
        ("envelope", pdr::envelope_cases()),
        ("nep413", nep413::cases()),
        ("merkle", merkle::cases()),
        ("receipt", receipt::cases()),
        ("webhook", webhook::cases()),
        ("packet", packet::cases()),
        ("packet_directory", packet_directory::cases()),
    ];
    let suites =
        suites.into_iter().map(|(name, cases)| (format!("vectors/cases/{name}.txt"), case::file(&cases)));
    let samples = [
        attestation::samples(),
        authorship::samples(),
        registry::samples(),
        pdr::samples(),
        nep413::samples(),
        merkle::samples(),
        receipt::samples(),
        webhook::samples(),
    ]
    .into_iter()
    .flatten()
    .map(|(name, bytes)| (name.to_string(), bytes))
    .chain(packet::samples());
    suites.chain(samples.map(|(name, bytes)| (format!("examples/records/{name}"), bytes))).collect()
}
