//! `bench FOLDER [FILTER]` times the workloads through the Rust API, and SHA-256 alone over what they hash.
//!
//! Each line of output is an interface, a format, a case and nanoseconds, separated by tabs.

use kryverify::{Verdict, attestation};
use kryverify_vectors::case::{self, Case};
use sha2::{Digest, Sha256};
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

/// Prepares a case, and returns the call to time.
type Prepare = for<'a> fn(&'a Case) -> Box<dyn FnMut() -> Verdict + 'a>;

const FORMATS: [(&str, Prepare); 1] = [("attestation", attestation)];

fn attestation(case: &Case) -> Box<dyn FnMut() -> Verdict + '_> {
    let input = case.get("input").unwrap();
    let mut workspace = vec![0; attestation::workspace_size(input.len())];
    Box::new(move || {
        let outcome = attestation::verify(black_box(input), &Default::default(), &mut workspace);
        kryverify_tests::attestation::verdict(&outcome)
    })
}

/// The shortest time that a call takes, in half a second of tries and in at least three.
fn fastest(mut call: impl FnMut()) -> Duration {
    let (started, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || started.elapsed() < Duration::from_millis(500) {
        let before = Instant::now();
        call();
        times.push(before.elapsed());
    }
    times.into_iter().min().unwrap()
}

fn main() {
    let folder = env::args().nth(1).expect("usage: bench FOLDER [FILTER]");
    let filter = env::args().nth(2).unwrap_or_default();
    for (format, prepare) in FORMATS {
        for case in case::read(&fs::read(format!("{folder}/{format}.txt")).unwrap()) {
            if !format!("{format} {}", case.name()).contains(&filter) {
                continue;
            }
            let print = |interface, time: Duration| {
                println!("{interface}\t{format}\t{}\t{}", case.name(), time.as_nanos());
            };
            let (mut call, expected) = (prepare(&case), case.text("verdict").unwrap());
            print("Rust", fastest(|| assert_eq!(call().name(), expected, "{}", case.name())));

            let hashed: Vec<_> = case.fields().filter(|(name, _)| *name == "hashed").collect();
            if !hashed.is_empty() {
                let hash_all = || hashed.iter().for_each(|(_, text)| _ = black_box(Sha256::digest(text)));
                print("SHA-256", fastest(hash_all));
            }
        }
    }
}
