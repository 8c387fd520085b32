//! Settlement registries: the cases, cut anywhere and in any workspace, and what holds for all of them.

use kryverify::registry::{self, Options, Registry, Stream};
use kryverify::{Failure, Reason, Streaming, host};
use kryverify_vectors::case::Case;
use kryverify_vectors::mint::registry::{anchor, chained, compacted, entry, producer_entries, text, totals};
use kryverify_vectors::suites;

fn options(case: &Case) -> Options<'_> {
    Options { anchor: case.get("registry_anchor"), party: case.text("party") }
}

fn double(case: &Case, field: &str) -> Option<f64> {
    case.text(field).map(|digits| f64::from_bits(u64::from_str_radix(digits, 16).unwrap()))
}

/// Gives the stream only the workspace that it asks for, and returns the line at which it stopped too.
fn in_chunks(input: &[u8], options: &Options, size: usize) -> (Result<Registry, Failure>, u32) {
    let mut workspace = vec![0xA5; options.workspace_size()];
    let mut stream = Stream::new(options, &mut workspace);
    for chunk in input.chunks(size).chain([&[][..]]) {
        workspace.resize(stream.workspace_wanted(chunk.len()).max(workspace.len()), 0xA5);
        stream.update(&mut workspace, chunk);
    }
    (stream.finish(&mut workspace), stream.line())
}

#[test]
fn every_case_has_its_verdict_and_figures() {
    for case in suites::registry::cases() {
        let verdict =
            host::verify_registry(case.get("registry").unwrap(), &options(&case)).and_then(|verified| {
                let Some(kry) = double(&case, "offer") else { return Ok((verified, None)) };
                let attestation =
                    host::verify_attestation(case.get("input").unwrap(), &Default::default()).unwrap();
                Ok((verified, Some(host::check_offer(&verified, &attestation, kry)?)))
            });
        let reason = verdict.as_ref().map_or_else(|error| error.failure.reason, |_| Reason::Verified);
        assert_eq!(Some(reason.name()), case.text("reason"), "{}", case.name());
        match verdict {
            Ok((verified, offer)) => {
                let counts =
                    [verified.entries as u32, verified.parties, verified.grants, verified.anchored_parties];
                let expected =
                    ["entries", "parties", "grants", "anchored_parties"].map(|name| case.text(name).unwrap());
                assert_eq!(counts.map(|count| count.to_string()), expected, "{}", case.name());
                assert_eq!(Some(&*hex::encode(verified.head)), case.text("head"));
                assert!(
                    verified
                        .unchecked
                        .iter()
                        .map(|caveat| caveat.name().as_bytes())
                        .eq(case.all("unchecked"))
                );
                assert_eq!(verified.settled, double(&case, "settled"));
                assert_eq!(offer.map(|offer| offer.available), double(&case, "available"));
            }
            Err(error) => {
                let line = case.text("line").map(|line| line.parse().unwrap());
                assert!(line.is_none() || error.line == line, "{}: {error}", case.name());
            }
        }
    }
}

#[test]
fn where_the_input_is_cut_changes_nothing() {
    for case in suites::registry::cases() {
        let (input, options) = (case.get("registry").unwrap(), options(&case));
        let whole = in_chunks(input, &options, usize::MAX);
        assert!(!matches!(whole.0, Err(Failure { workspace_needed: Some(_), .. })), "{}", case.name());
        for size in 1..=input.len().min(260) {
            assert_eq!(in_chunks(input, &options, size), whole, "{} in chunks of {size}", case.name());
        }
    }
}

#[test]
fn a_short_workspace_names_one_that_is_enough() {
    for case in suites::registry::cases() {
        let run =
            |size| registry::verify(case.get("registry").unwrap(), &options(&case), &mut vec![0xA5; size]);
        let expected = run(1 << 16);
        for size in (0..700).step_by(13) {
            let outcome = match run(size) {
                Err(Failure { workspace_needed: Some(needed), .. }) => run(needed),
                outcome => outcome,
            };
            assert_eq!(outcome, expected, "{} in {size}", case.name());
        }
    }
}

#[test]
fn the_shortest_ids_fit_the_workspace_that_a_stream_wants() {
    let ids: Vec<_> = ('#'..='[').filter(|id| !matches!(id, ':' | ',')).collect();
    let input = text(&chained(vec![serde_json::json!({ "party": "a", "amount": 1, "grant_ids": ids })]));
    for size in 1..=input.len() {
        assert_eq!(
            in_chunks(input.as_bytes(), &Options::default(), size).0.unwrap().grants as usize,
            ids.len()
        );
    }
}

#[test]
fn a_long_registry_has_each_partys_total_before_and_after_compaction() {
    let entries = producer_entries(3000, 40, 7);
    let anchor = anchor(&entries).to_string();
    for input in [text(&chained(entries.clone())), text(&chained(compacted(&entries)))] {
        for (party, total) in totals(&entries).iter().step_by(8) {
            let options = Options { anchor: Some(anchor.as_bytes()), party: Some(party) };
            let verified = host::verify_registry(input.as_bytes(), &options).unwrap();
            assert_eq!(
                (verified.settled, verified.grants, verified.anchored_parties),
                (total.as_f64(), 3000, 40)
            );
        }
    }
}

#[test]
fn every_earlier_id_is_remembered() {
    let entries = producer_entries(300, 5, 8);
    for earlier in &entries {
        let again = entry("someone else", 1.0, earlier["grant_id"].as_str().unwrap());
        let input = text(&chained([entries.clone(), vec![again]].concat()));
        let mut workspace = vec![0; registry::workspace_size(input.len())];
        let failure = registry::verify(input.as_bytes(), &Options::default(), &mut workspace).unwrap_err();
        assert_eq!(failure.reason, Reason::GrantSettledTwice);
    }
}

#[test]
fn a_changed_byte_never_gives_other_figures() {
    let input = text(&chained(producer_entries(3, 1, 9))).into_bytes();
    let run = |input: &[u8]| {
        registry::verify(input, &Options { party: Some("org:0"), anchor: None }, &mut [0; 2048])
    };
    let honest = run(&input).unwrap();
    for bit in 0..8 * input.len() {
        let mut changed = input.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        assert!(run(&changed).ok().is_none_or(|verified| verified == honest), "bit {bit}");
    }
}

#[test]
fn a_finished_stream_gives_no_second_verdict() {
    let mut stream = Stream::new(&Options::default(), &mut []);
    assert_eq!(stream.finish(&mut []).unwrap().entries, 0);
    assert!(!stream.update(&mut [], b"\n"));
    assert_eq!(stream.finish(&mut []).unwrap_err().reason, Reason::BadState);
}
