//! What the benchmark programs share. Each is run as `PROGRAM FOLDER [FILTER]`.

use kryverify_vectors::case::{self, Case};
use std::time::{Duration, Instant};
use std::{env, fs};

/// The workloads of a format that the command line selects.
pub fn cases(format: &str) -> Vec<Case> {
    let folder = env::args().nth(1).expect("the arguments are FOLDER [FILTER]");
    let filter = env::args().nth(2).unwrap_or_default();
    let mut cases = case::read(&fs::read(format!("{folder}/{format}.txt")).unwrap());
    cases.retain(|case| format!("{format} {}", case.name()).contains(&filter));
    cases
}

/// Prints the shortest time that a call takes, in half a second of tries and in at least three.
pub fn report(interface: &str, format: &str, case: &Case, mut call: impl FnMut()) {
    let (started, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || started.elapsed() < Duration::from_millis(500) {
        let before = Instant::now();
        call();
        times.push(before.elapsed());
    }
    println!("{interface}\t{format}\t{}\t{}", case.name(), times.iter().min().unwrap().as_nanos());
}
