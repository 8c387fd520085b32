//! Packets of any size, with the provider's rows in one of several orders.

use crate::mint::packet::{Draft, Files, random_requests};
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
