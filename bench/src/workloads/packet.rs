//! Packets of several sizes, with the provider's rows in several orders. `units` counts usage records.

use kryverify_vectors::case::Case;
use kryverify_vectors::large_packet::{DUPLICATE_IDS, SHAPES, generate};
use kryverify_vectors::mint::packet::{Files, forged};
use kryverify_vectors::suites::packet::with_files;

/// The workloads.
pub fn cases(seed: u64) -> Vec<Case> {
    let sizes = [
        (20, &SHAPES[1..2]),
        (20_000, &SHAPES[..]),
        (200_000, &["aggregate", "shuffled", "ids-reversed", "ids-shuffled", DUPLICATE_IDS]),
    ];
    let mut cases = Vec::new();
    for (records, shape) in
        sizes.into_iter().flat_map(|(records, shapes)| shapes.iter().map(move |it| (records, it)))
    {
        let case = |name: &str, files: &Files| {
            with_files(&format!("{records} records, {name}"), files).with("units", records.to_string())
        };
        let files = generate(records, shape, seed);
        let (verdict, reason) =
            if *shape == DUPLICATE_IDS { ("INVALID", "scope_too_low") } else { ("VALID", "verified") };
        cases.push(case(shape, &files).expect(verdict, reason));
        if *shape == "ordered" {
            let lie = forged(&files, |artifact| artifact["savings_report"]["saved_usd"] = 1e6.into());
            cases.push(case("inflated dollars", &lie).expect("INVALID", "artifact_mismatch"));
        }
    }
    cases
}
