//! The C ABI under ASan: calls in any order, on shared state, with the mistakes that the header refuses.

#![no_main]

mod arguments;
mod signed;
mod streams;

use arguments::Arguments;
use kryverify::signature::Ed25519Key;
use kryverify_ffi::{attestation::kry_attestation_stream, json::kry_json_scanner};
use kryverify_fuzz::fields;
use kryverify_fuzz::seed::{Seed, header_lines, pick, seed};
use kryverify_vectors::{case::Case, mint::sha256};
use libfuzzer_sys::arbitrary::{self, Arbitrary, Unstructured};

const SUITES: [&str; 7] = ["attestation", "canon", "pdr", "nep413", "merkle", "receipt", "webhook"];

/// Bytes that choose the calls: about ten for each.
const MAX_SCRIPT_LEN: usize = 160;

#[derive(Arbitrary, Debug)]
enum Call {
    Stream(streams::Call),
    Signed(signed::Call),
    /// Moves the workspace, as `realloc` does.
    Resize(u16),
    /// Damages the workspace.
    Scribble(u16, u8),
}

/// What a C program holds between calls.
struct Caller {
    input: Vec<u8>,
    /// An anchor, a key, a root or a key set, as each call takes it.
    trusted: Vec<u8>,
    /// Header lines, or an escrow lock.
    extra: Vec<u8>,
    /// Bytes of the input that a stream has taken.
    fed: usize,
    work: Vec<u8>,
    prepared: Vec<u8>,
    stream: Box<kry_attestation_stream>,
    scanner: Box<kry_json_scanner>,
}

libfuzzer_sys::fuzz_target!(init: seed(&SUITES, seeds), |input: &[u8]| run(input));

/// The case, under calls that its name picks at random.
fn seeds(case: &Case) -> Vec<Seed> {
    let calls = (0..4).flat_map(|part| sha256(format!("{part} {}", case.name()))).collect();
    let trusted = pick(case, &["anchor", "key", "root", "jwks"]).concat();
    let trusted = Ed25519Key::decode(&trusted).map_or(trusted, Vec::from);
    let extra = case.get("escrow_lock").map_or_else(|| header_lines(case), Vec::from);
    vec![vec![calls, case.get("input").unwrap().into(), trusted, extra]]
}

fn run(input: &[u8]) {
    let [calls, input, trusted, extra] = fields(input).map(Vec::from);
    let mut caller = Caller {
        input,
        trusted,
        extra,
        fed: 0,
        work: vec![0; 20_000],
        prepared: Vec::new(),
        stream: Box::new(kry_attestation_stream { opaque: [0; 128] }),
        scanner: Box::new(kry_json_scanner { opaque: [0; 12] }),
    };
    let mut script = Unstructured::new(&calls[..calls.len().min(MAX_SCRIPT_LEN)]);
    while !script.is_empty() {
        let (call, pass): (Call, Arguments) = script.arbitrary().unwrap();
        match call {
            Call::Stream(call) => call.make(&mut caller, &pass),
            Call::Signed(call) => call.make(&mut caller, &pass),
            Call::Resize(len) => {
                caller.work.resize(len.into(), 0xA5);
                caller.work = caller.work.as_slice().into();
            }
            Call::Scribble(at, byte) => caller.work.get_mut(usize::from(at)).map_or((), |old| *old = byte),
        }
    }
}
