//! Packets of any size, with the provider's rows in one of several orders.

use crate::mint::packet::{Cached, Draft, Files, Kind, Request, random_requests};
use fastrand::Rng;

/// How a packet's rows are reconciled, and in which order they come. Those by id follow the rules of kry 0.1.16.
pub const SHAPES: [&str; 10] = [
    "aggregate",
    "ordered",
    "reversed",
    "shuffled",
    "identical",
    "tolerant",
    "ids-ordered",
    "ids-reversed",
    "ids-shuffled",
    DUPLICATE_IDS,
];
/// The one shape that fails a gate: all of its receipts and rows have the same id.
pub const DUPLICATE_IDS: &str = "ids-duplicated";

/// A truthful packet. A quarter of its usage records have a receipt and a provider row.
pub fn generate(records: usize, shape: &str, seed: u64) -> Files {
    let random = &mut Rng::with_seed(seed);
    let requests = random_requests(records, records / 4, random);
    if shape.starts_with("ids-") {
        by_id(requests, shape, random)
    } else {
        by_counts(requests, shape, random)
    }
    .build()
}

fn by_counts(mut requests: Vec<Request>, shape: &str, random: &mut Rng) -> Draft {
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
    match shape {
        "aggregate" => draft.aggregate(),
        // A receipt may take another's row, so each has spares.
        "tolerant" => {
            rows.extend(rows.clone());
            draft.with("tolerance", 2)
        }
        _ => draft,
    }
}

/// Here each ordinary paid call also uses the provider's prompt cache.
fn by_id(mut requests: Vec<Request>, shape: &str, random: &mut Rng) -> Draft {
    for request in requests.iter_mut().filter(|request| request.kind == Kind::Paid) {
        request.kind =
            Kind::Listed(Cached::Untimed([request.tokens[0], random.u64(..90_000), random.u64(..4000)]));
    }
    let mut draft = Draft::new(requests).newer();
    match shape {
        "ids-reversed" => draft.row_ids.reverse(),
        "ids-shuffled" | DUPLICATE_IDS => random.shuffle(&mut draft.row_ids),
        _ => {}
    }
    draft.rows = draft.rows.map(|rows| draft.row_ids.iter().map(|&id| rows[id]).collect());
    if shape == DUPLICATE_IDS {
        draft.row_ids.fill(0);
        draft.receipt_ids.fill(0);
        draft = draft.failing(&["validation_plan_valid"]);
    }
    draft
}
