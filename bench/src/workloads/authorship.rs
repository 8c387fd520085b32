//! Signed attestations to time: the savings documents of the unsigned workloads, under ML-DSA-65.

use super::attestation::{LARGE, SMALL, savings_document};
use kryverify_vectors::case::Case;
use kryverify_vectors::mint::author::{Author, council_file, policy};
use kryverify_vectors::mint::json::indented;

/// Every workload.
pub fn cases(seed: u64) -> Vec<Case> {
    let members = [0, 1, 2].map(|offset| Author { level: 65, seed: (seed as u8).wrapping_add(offset) });
    let of_size = |(size, links): (&str, usize)| {
        let (document, council) = (indented(&savings_document(links, seed)), policy(&members, 2));
        let case = |signers: &str, file: serde_json::Value| {
            let case = Case::new(&format!("{size} {signers}"))
                .with("verdict", "VALID")
                .with("units", links.to_string());
            case.with("input", &document).with("signature", file.to_string())
        };
        [
            case("one signer", members[0].signature_file(document.as_bytes()))
                .with("signer", members[0].key_file()),
            case("two of three", council_file(document.as_bytes(), &council, &members[1..]))
                .with("council", council.to_string()),
        ]
    };
    [("small", SMALL), ("large", LARGE)].into_iter().flat_map(of_size).collect()
}
