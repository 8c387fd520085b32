//! `workloads FOLDER SEED` writes the benchmark's inputs, one file for each format.

use kryverify_bench::workloads;
use kryverify_vectors::{case, mint};
use std::{env, error::Error, fs, path::Path};

/// The chain on which the command's memory is measured.
const LONGEST: usize = 250_000;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, seed] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: workloads FOLDER SEED".into());
    };
    let (folder, seed) = (Path::new(folder), seed.parse()?);
    fs::create_dir_all(folder)?;
    for (format, cases) in workloads::all(seed) {
        fs::write(folder.join(format!("{format}.txt")), case::file(&cases))?;
    }
    let longest = workloads::attestation::savings_document(LONGEST, seed);
    Ok(fs::write(folder.join("longest.json"), mint::json::indented(&longest))?)
}
