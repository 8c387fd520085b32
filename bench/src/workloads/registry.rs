//! Settlement registries to time. Each comes with a small attestation, which the commands need beside it.

use super::attestation::savings_document;
use kryverify_vectors::case::Case;
use kryverify_vectors::mint::registry::{chained, compacted, producer_entries, text};

const PARTIES: usize = 50;

/// Every workload. `units` counts entries, or in a compacted registry the entries that it stands for.
pub fn cases(seed: u64) -> Vec<Case> {
    let case = |name: &str, units: usize, entries| {
        let case = Case::new(name).with("verdict", "VALID").with("units", units.to_string());
        case.with("input", text(&chained(entries))).with("attestation", savings_document(5, seed).to_string())
    };
    let plain = |name, count| case(name, count, producer_entries(count, PARTIES, seed));
    vec![
        plain("small", 5),
        plain("large", 25_000),
        case("large compacted", 25_000, compacted(&producer_entries(25_000, PARTIES, seed))),
        plain("huge", 1_000_000),
    ]
}
