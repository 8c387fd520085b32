//! What the tests in `tests/` share.

pub mod attestation;
pub mod packet;

use std::path::{Path, PathBuf};

/// The root of the checkout.
pub fn project_root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// A file or folder of the outside corpus, which lies beside the checkout. Says so if there is none.
pub fn corpus(name: &str) -> Option<PathBuf> {
    let folder = project_root().join("../shared/corpus");
    if !folder.is_dir() {
        // Straight to the descriptor, since the test harness hides what a passing test prints.
        let note = format!("note: no ../shared/corpus, so {name} was not checked\n");
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
        return None;
    }
    Some(folder.join(name))
}

/// The lines of a newline-delimited corpus file, or none if there is no corpus.
pub fn corpus_lines(name: &str) -> Vec<serde_json::Value> {
    let Some(path) = corpus(name) else { return Vec::new() };
    let text = std::fs::read_to_string(path).unwrap();
    let lines: Vec<_> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!lines.is_empty(), "{name} is empty");
    lines
}

/// The corpus's real records of one kind, or none if there is no corpus.
pub fn real_records(kind: &str) -> Vec<serde_json::Value> {
    let Some(path) = corpus("real-records.json") else { return Vec::new() };
    let mut records: Vec<serde_json::Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    records.retain(|record| record["kind"] == kind);
    assert!(!records.is_empty(), "there is no real record of kind {kind}");
    records
}

/// The programs on the manual's Rust page, which `cargo test` compiles.
#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct RustPage;
