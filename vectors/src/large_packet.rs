//! Packets of several sizes, with the provider's rows in several orders. `units` counts usage records.

use crate::case::Case;
use crate::mint::packet::{Draft, Files, forged, random_requests};
use crate::suites::packet::with_files;
use fastrand::Rng;

/// How a packet's rows are reconciled, and in which order they come.
pub const SHAPES: [&str; 6] = ["aggregate", "ordered", "reversed", "shuffled", "identical", "tolerant"];

/// A packet that passes every gate. A quarter of its usage records have a receipt and a provider row.
pub fn generate(records: usize, shape: &str, seed: u64) -> Files {
    let random = &mut Rng::with_seed(seed);
    let mut requests = random_requests(records, records / 4, random);
    if shape == "identical" {
        requests.iter_mut().for_each(|request| request.tokens = [1000, 200]);
    }
    let mut draft = Draft::new(requests);
    let rows = draft.rows.as_mut().unwrap();
    match shape {
        "ordered" => {}
        "reversed" => rows.reverse(),
        _ => random.shuffle(rows),
    }
    let draft = match shape {
        "aggregate" => draft.aggregate(),
        // A receipt may take another's row, so each has spares.
        "tolerant" => {
            rows.extend(rows.clone());
            draft.with("tolerance", 2)
        }
        _ => draft,
    };
    draft.build()
}

/// The workloads.
pub fn cases(seed: u64) -> Vec<Case> {
    let sizes = [(20, &SHAPES[1..2]), (20_000, &SHAPES[..]), (200_000, &["aggregate", "shuffled"])];
    let mut cases = Vec::new();
    for (records, shape) in
        sizes.into_iter().flat_map(|(records, shapes)| shapes.iter().map(move |it| (records, it)))
    {
        let case = |name: &str, files: &Files| {
            with_files(&format!("{records} records, {name}"), files).with("units", records.to_string())
        };
        let files = generate(records, shape, seed);
        cases.push(case(shape, &files).expect("VALID", "verified"));
        if *shape == "ordered" {
            let lie = forged(&files, |artifact| artifact["savings_report"]["saved_usd"] = 1e6.into());
            cases.push(case("inflated dollars", &lie).expect("INVALID", "artifact_mismatch"));
        }
    }
    cases
}
