//! `bench FOLDER [FILTER]` times the workloads through the Rust API, and SHA-256 alone over what they hash.
//!
//! Each line of output is an interface, a format, a case and nanoseconds, separated by tabs.

mod signed;

use kryverify::authorship::{Proof, Trusted};
use kryverify::{Verdict, attestation, host, packet};
use kryverify_bench::timing;
use kryverify_vectors::case::Case;
use sha2::{Digest, Sha256};
use std::hint::black_box;

type Call<'a> = Box<dyn FnMut() -> Verdict + 'a>;

/// Prepares a case, and returns the call to time.
type Prepare = fn(&Case) -> Call<'_>;

const FORMATS: &[(&str, Prepare)] = &[
    ("attestation", attestation),
    ("authorship", authorship),
    ("registry", registry),
    ("pdr", signed::pdr),
    ("nep413", signed::nep413),
    ("merkle", signed::merkle),
    ("receipt", signed::receipt),
    ("webhook", signed::webhook),
    ("packet", packet),
];

fn attestation(case: &Case) -> Call<'_> {
    let input = case.get("input").unwrap();
    if case.text("mode") == Some("reader") {
        return Box::new(move || {
            let outcome = host::verify_reader(black_box(input), &Default::default());
            outcome.map_or_else(|error| error.verdict(), |_| Verdict::Valid)
        });
    }
    let mut workspace = vec![0; attestation::workspace_size(input.len())];
    Box::new(move || {
        let outcome = attestation::verify(black_box(input), &Default::default(), &mut workspace);
        outcome.map_or_else(|failure| failure.verdict(), |_| Verdict::Valid)
    })
}

fn authorship(case: &Case) -> Call<'_> {
    let trusted = case.get("signer").map(Trusted::Signer).or(case.get("council").map(Trusted::Council));
    let proof = Proof { signature: case.get("signature").unwrap(), trusted: trusted.unwrap() };
    let input = case.get("input").unwrap();
    Box::new(move || {
        let outcome = host::verify_signed(black_box(input), &proof, &Default::default());
        outcome.map_or_else(|error| error.verdict(), |_| Verdict::Valid)
    })
}

fn registry(case: &Case) -> Call<'_> {
    let input = case.get("input").unwrap();
    Box::new(move || {
        let outcome = host::verify_registry(black_box(input), &Default::default());
        outcome.map_or_else(|error| error.verdict(), |_| Verdict::Valid)
    })
}

/// What a signature adds at the least: the file's SHA-256, and SHAKE-256 over it.
fn hash_for_signature(file: &[u8]) {
    use shake::{ExtendableOutput, Shake256};
    Shake256::digest_xof(file, black_box(&mut [0; 64]));
    black_box(Sha256::digest(file));
}

fn packet(case: &Case) -> Call<'_> {
    let files = case.all("name").zip(case.all("bytes"));
    let entries = Vec::from_iter(files.map(|(name, bytes)| packet::Entry::file(name, bytes)));
    let options = packet::Options::at(case.text("now").unwrap().parse().unwrap());
    let mut workspace = vec![0; packet::workspace_size(entries.iter().copied())];
    Box::new(move || {
        let outcome = packet::verify(black_box(&entries).iter().copied(), &options, &mut workspace);
        outcome.map_or_else(|rejection| rejection.verdict(), |_| Verdict::Valid)
    })
}

fn main() {
    for &(format, prepare) in FORMATS {
        for case in timing::cases(format) {
            let (mut call, expected) = (prepare(&case), case.text("verdict").unwrap());
            timing::report("Rust", format, &case, || assert_eq!(call().name(), expected, "{}", case.name()));

            if let Some(file) =
                case.get("input").filter(|_| format == "authorship" && case.get("council").is_none())
            {
                timing::report("SHAKE-256 and SHA-256", format, &case, || hash_for_signature(file));
            }
            let hashed: Vec<_> = case.all("hashed").collect();
            if !hashed.is_empty() {
                let hash_all = || hashed.iter().for_each(|text| _ = black_box(Sha256::digest(text)));
                timing::report("SHA-256", format, &case, hash_all);
            }
        }
    }
}
