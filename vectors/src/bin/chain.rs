//! Prints one case: a savings attestation of 10,000 links and no promotions, on which the firmware is measured.

use kryverify_vectors::case::{self, Case};
use kryverify_vectors::mint::{json::indented, savings};
use std::io::{self, Write};

const LINKS: usize = 10_000;

fn main() -> io::Result<()> {
    let document = savings::attestation(savings::producer_links(LINKS, 0.0, 1));
    let chain = Case::new("long chain")
        .with("verdict", "VALID")
        .with("reason", "verified")
        .with("unchecked", "anchor")
        .with("unchecked", "signer")
        .with("links", LINKS.to_string())
        .with("input", indented(&document));
    io::stdout().write_all(&case::file(&[chain]))
}
