//! Attestations to time: both profiles, small and large, in three member orders, honest and not.
//!
//! A case whose `mode` is `reader` is read in pieces, from a source that cannot seek. The others are in memory.

use kryverify_vectors::case::Case;
use kryverify_vectors::mint::json::{canon, indented, reversed};
use kryverify_vectors::mint::{action, genesis, savings};
use serde_json::Value;

pub(super) const SMALL: usize = 5;
pub(super) const LARGE: usize = 25_000;
const PROMOTION_SHARE: f64 = 0.01;

/// A savings attestation shaped like the producer's.
pub fn savings_document(links: usize, seed: u64) -> Value {
    savings::attestation(savings::producer_links(links, PROMOTION_SHARE, seed))
}

/// Every workload.
pub fn cases(seed: u64) -> Vec<Case> {
    let of_size = |size, links| {
        let log = action::attestation(action::producer_links(links, seed));
        [
            variants(&format!("savings {size}"), savings_document(links, seed)),
            variants(&format!("action {size}"), log),
        ]
    };
    [of_size("small", SMALL), of_size("large", LARGE)].into_iter().flatten().flatten().collect()
}

fn variants(name: &str, mut document: Value) -> [Case; 5] {
    let links = links_of(&document).len();
    let case = |variant, verdict, input: String| {
        Case::new(&format!("{name} {variant}"))
            .with("verdict", verdict)
            .with("units", links.to_string())
            .with("input", input)
    };
    let producer = preimages(&document)
        .iter()
        .fold(case("producer", "VALID", indented(&document)), |case, preimage| case.with("hashed", preimage));
    let sorted = case("sorted", "VALID", canon(&document));
    let backwards = case("reversed", "VALID", indented(&reversed(&document)));
    let reader = case("reader", "VALID", indented(&document)).with("mode", "reader");
    // The last link, so that the verifier cannot stop early.
    document["links"][links - 1]["chain_hash"] = genesis().into();
    [producer, sorted, backwards, case("invalid", "INVALID", indented(&document)), reader]
}

fn links_of(document: &Value) -> &[Value] {
    document["links"].as_array().unwrap()
}

/// All that any verifier has to put through SHA-256.
fn preimages(document: &Value) -> Vec<String> {
    let (mut previous, mut preimages) = (genesis(), Vec::new());
    let is_sealed = document.get("attestation_hash").is_some();
    for link in links_of(document) {
        if is_sealed {
            preimages.push(savings::preimage(&previous, link));
        } else {
            preimages.push(action::payload(link));
            preimages.push(format!("{previous}:{}", link["receipt_hash"].as_str().unwrap()));
        }
        previous = link["chain_hash"].as_str().unwrap().into();
    }
    preimages.extend(is_sealed.then(|| canon(document)));
    preimages
}
