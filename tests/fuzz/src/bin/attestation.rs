//! Attestations with their anchors and multipliers: cuts, spelling and workspace change no verdict.

#![no_main]

use fastrand::Rng;
use kryverify::attestation::{self, Attestation, Options, Profile, Stream};
use kryverify::{Failure, Reason, json, report};
use kryverify_fuzz::seed::{Seed, pick, seed};
use kryverify_fuzz::{check_with_less, choices, fields, given, verdict};
use kryverify_vectors::case::Case;
use kryverify_vectors::mint::{action, savings};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(init: seed(&["attestation"], seeds), |input: &[u8]| run(input));

fn seeds(case: &Case) -> Vec<Seed> {
    let multipliers = case.get("multiplier").map_or("", |_| r#"{"multipliers": [1, 0.5]}"#);
    vec![[pick(case, &["input", "anchor"]), vec![multipliers.into()]].concat()]
}

fn run(input: &[u8]) {
    let ([document, anchor, multipliers], mut random) = (fields(input), choices(input));
    let multipliers = attestation::read_multipliers(multipliers).map(Vec::from_iter);
    let options = Options {
        anchor: given(anchor),
        profile: [Profile::Savings, Profile::Action].get(random.usize(..16)).copied(),
        allow_legacy: random.bool(),
        multipliers: multipliers.as_deref().ok(),
    };
    match mint_again(document, &mut random).filter(|_| random.bool()) {
        Some(minted) => check(minted.as_bytes(), &options, &mut random),
        None => check(document, &options, &mut random),
    }
}

/// An edited link fails its chain hash, so only with new hashes does it reach the later checks.
fn mint_again(document: &[u8], random: &mut Rng) -> Option<String> {
    let document: Value = serde_json::from_slice(document).ok()?;
    let can_mint =
        |link: &Value| link.is_object() && link["kry_minted"].as_f64().unwrap_or(0.0).abs() < 1e300;
    let links = document["links"].as_array().filter(|links| links.iter().all(can_mint))?;
    let minted = match document["kind"].is_string() {
        true => action::attestation(links.clone()),
        false if random.u8(..4) == 0 => savings::attestation(lengthened(links, random)),
        false => savings::attestation(links.clone()),
    };
    Some(format!("{minted:#}"))
}

/// No input is long enough for its ids to overflow a workspace, which is what makes promotions take another pass.
fn lengthened(links: &[Value], random: &mut Rng) -> Vec<Value> {
    let more = |seq| match random.u8(..10) {
        0 => savings::promotion(seq, random.usize(..seq + 2)),
        _ => savings::link(seq, 1.5),
    };
    links.iter().cloned().chain((links.len() + 1..60).map(more)).collect()
}

fn check(document: &[u8], options: &Options, random: &mut Rng) {
    let ample =
        attestation::MIN_WORKSPACE + 64 * document.len() + 8 * options.multipliers.map_or(0, <[_]>::len);
    let workspace = &mut vec![0; ample];
    let outcome = attestation::verify(document, options, workspace);
    report::to_json(&outcome, &mut [0; 2048]).unwrap();

    // A link that lies whole in a chunk takes a faster path than one that arrives byte by byte.
    let size = if random.bool() { random.usize(..attestation::MIN_WORKSPACE) } else { ample };
    let chunk_len = if random.bool() { 1 } else { random.usize(1..2000) };
    let cut = in_chunks(document, chunk_len, options, vec![0; size], false);
    let needed = cut.err().and_then(|failure| failure.workspace_needed);
    let cut = needed.map_or(cut, |size| in_chunks(document, 1, options, vec![0; size], false));
    assert_eq!(verdict(&cut), verdict(&outcome), "by {chunk_len} in {size}");
    // In too small a workspace, another of several faults may be the one that is found.
    assert!(cut == outcome || (size < ample && outcome.is_err()), "by {chunk_len} in {size}");

    let multipliers = vec![0; size_of_val(options.multipliers.unwrap_or_default())];
    assert_eq!(in_chunks(document, random.usize(50..2000), options, multipliers, true), outcome);
    check_with_less(&outcome, random.usize(..attestation::MIN_WORKSPACE), |workspace| {
        attestation::verify(document, options, workspace)
    });

    if let Ok(canonical) = json::canonicalize(document, workspace).map(Vec::from) {
        let sorted = attestation::verify(&canonical, options, workspace);
        assert_eq!(verdict(&sorted), verdict(&outcome));
        let figures = |verified: Attestation| (verified.figures, verified.at_anchor, verified.unchecked);
        assert_eq!(sorted.ok().map(figures), outcome.ok().map(figures));
    }
}

fn in_chunks(
    document: &[u8],
    chunk_len: usize,
    options: &Options,
    mut workspace: Vec<u8>,
    grows: bool,
) -> Result<Attestation, Failure> {
    let mut stream = Stream::new(options, &mut workspace);
    loop {
        for chunk in document.chunks(chunk_len) {
            if grows {
                workspace.resize(stream.workspace_wanted(chunk.len()).max(workspace.len()), 0xA5);
            }
            stream.update(&mut workspace, chunk);
        }
        let outcome = stream.finish(&mut workspace);
        if !stream.rewind() {
            assert!(!matches!(outcome, Err(Failure { reason: Reason::MemberOrder, .. })));
            return outcome;
        }
    }
}
