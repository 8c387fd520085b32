//! Where the input is cut changes nothing, and memory stays within what the docs promise.

use kryverify::attestation::{
    self, MAX_ENVELOPE_BYTES, MAX_LINK_BYTES, MIN_WORKSPACE, Options, Stream, WORKSPACE_PER_ID,
};
use kryverify::{Failure, Reason, Verdict};
use kryverify_tests::attestation::{Outcome, corpus_cases, stream, verdict, verify, with_options};
use kryverify_vectors::case::Case;
use kryverify_vectors::mint::{action, json, savings};
use kryverify_vectors::suites;

fn all_cases() -> Vec<Case> {
    [suites::attestation::cases(), corpus_cases()].concat()
}

fn reason(outcome: &Outcome) -> Reason {
    outcome.map_or_else(|failure| failure.reason, |_| Reason::Verified)
}

#[test]
fn every_cut_gives_the_one_call_report() {
    let mut workspace = vec![0; 1 << 17];
    for case in all_cases() {
        with_options(&case, |input, options| {
            let whole = stream([input], options, &mut workspace);
            if reason(&whole) == Reason::MemberOrder {
                assert!(case.get("passes").is_some() || case.get("reason").is_none(), "{}", case.name());
            } else {
                assert_eq!(whole, verify(input, options), "{}", case.name());
                assert!(case.get("passes").is_none(), "{}", case.name());
            }
            // Chunks of one byte cut a long document everywhere too, in linear time.
            for cut in (0..=input.len()).step_by(1 + input.len() / 4096 * 31) {
                assert_eq!(
                    stream([&input[..cut], &input[cut..]], options, &mut workspace),
                    whole,
                    "{} at {cut}",
                    case.name()
                );
            }
            for size in [1, 254, 255, 256] {
                let chunks = input.chunks(size).flat_map(|chunk| [&[], chunk]);
                assert_eq!(stream(chunks, options, &mut workspace), whole, "{} by {size}", case.name());
            }
        });
    }
}

#[test]
fn the_canonical_form_of_any_document_streams() {
    for case in all_cases() {
        with_options(&case, |input, options| {
            let Ok(sorted) = kryverify::json::canonicalize(input, &mut vec![0; 1 << 20]).map(<[u8]>::to_vec)
            else {
                return;
            };
            let outcome = stream(sorted.chunks(255), options, &mut vec![0; 1 << 17]);
            assert_eq!(reason(&outcome), reason(&verify(input, options)), "{}", case.name());
        });
    }
}

#[test]
fn less_workspace_gives_the_same_verdict_or_the_size_that_does() {
    for case in all_cases() {
        with_options(&case, |input, options| {
            let expected = verify(input, options);
            for size in (0..MIN_WORKSPACE).step_by(37) {
                let outcome = match attestation::verify(input, options, &mut vec![0xA5; size]) {
                    Err(Failure { workspace_needed: Some(needed), .. }) => {
                        attestation::verify(input, options, &mut vec![0; needed])
                    }
                    outcome => outcome,
                };
                assert_eq!(verdict(&outcome), verdict(&expected), "{} in {size}", case.name());
            }
        });
    }
}

#[test]
fn a_long_chain_without_promotions_fits_four_kibibytes() {
    assert!(size_of::<Stream>() + MIN_WORKSPACE <= 4096);
    for document in [
        savings::attestation(savings::producer_links(5000, 0.0, 1)),
        action::attestation(action::producer_links(5000, 1)),
    ] {
        let text = json::indented(&document);
        let outcome = stream(text.as_bytes().chunks(255), &Options::default(), &mut [0; MIN_WORKSPACE]);
        assert_eq!(outcome.unwrap().links, 5000);
    }
}

#[test]
fn promotions_and_unordered_ids_take_forty_bytes_each() {
    let promoted = savings::producer_links(2000, 0.05, 2);
    let promotions = promoted.iter().filter(|link| link["supersedes"].is_string()).count();
    let unordered = savings::producer_links(2000, 0.0, 3).into_iter().rev().collect();
    for (links, entries) in [(promoted, 2000 + promotions), (unordered, 2000)] {
        let text = json::indented(&savings::attestation(links));
        let with_size = |size| stream(text.as_bytes().chunks(255), &Options::default(), &mut vec![0; size]);
        let needed = with_size(MIN_WORKSPACE).unwrap_err().workspace_needed.unwrap();
        assert!(needed <= 2 * MIN_WORKSPACE + WORKSPACE_PER_ID * entries);
        assert!(with_size(needed).is_ok() && with_size(MIN_WORKSPACE + WORKSPACE_PER_ID * entries).is_ok());
    }
}

#[test]
fn an_early_promotion_needs_no_room_for_the_ids_after_it() {
    let mut links = savings::producer_links(1000, 0.0, 4);
    links[3] = savings::promotion(4, 2);
    let text = savings::attestation(links).to_string();
    assert!(stream([text.as_bytes()], &Options::default(), &mut [0; MIN_WORKSPACE]).is_ok());
}

#[test]
fn a_workspace_can_move_and_grow_between_chunks() {
    let long = Case::new("long")
        .with("input", savings::attestation(savings::producer_links(500, 0.1, 5)).to_string());
    let swollen =
        Case::new("swollen").with("input", format!("{{\"a\":{{\"b\":\"{}\"}}}}", "\x7f".repeat(5000)));
    for case in all_cases().into_iter().chain([long, swollen]) {
        with_options(&case, |input, options| {
            let mut workspace = vec![0; 64];
            let mut stream = Stream::new(options, &mut workspace);
            let outcome = loop {
                for chunk in input.chunks(100) {
                    workspace.resize(stream.workspace_wanted(chunk.len()).max(workspace.len()), 0xA5);
                    stream.update(&mut workspace, chunk);
                }
                let outcome = stream.finish(&mut workspace);
                if !stream.rewind() {
                    break outcome;
                }
            };
            assert_eq!(outcome, verify(input, options), "{}", case.name());
        });
    }
}

#[test]
fn a_caller_who_grows_the_workspace_exactly_grows_it_seldom() {
    let text = savings::attestation(savings::producer_links(5000, 0.01, 13)).to_string();
    // The first value of a repeated member does not count, but it is held as it grows.
    let text = text.replacen('{', &format!("{{\"receipts\":\"{}\",", "x".repeat(200_000)), 1);
    let (mut workspace, mut enlargements) = (Vec::new(), 0);
    let mut stream = Stream::new(&Options::default(), &mut workspace);
    for chunk in text.as_bytes().chunks(500) {
        if stream.workspace_wanted(chunk.len()) > workspace.len() {
            workspace.resize(stream.workspace_wanted(chunk.len()), 0);
            enlargements += 1;
        }
        stream.update(&mut workspace, chunk);
    }
    assert!(stream.finish(&mut workspace).is_ok() && enlargements < 250, "{enlargements}");
}

#[test]
fn misuse_is_not_checked() {
    let text = savings::attestation(savings::producer_links(3, 0.0, 6)).to_string();
    let mut workspace = [0; MIN_WORKSPACE];
    let mut stream = Stream::new(&Options::default(), &mut workspace);
    assert!(stream.update(&mut workspace, text.as_bytes()) && !stream.rewind());

    assert_eq!(reason(&stream.clone().finish(&mut workspace[1..])), Reason::WorkspaceShrank);
    assert!(stream.finish(&mut workspace).is_ok());
    assert!(!stream.rewind() && !stream.update(&mut workspace, b" "));
    assert_eq!(reason(&stream.finish(&mut workspace)), Reason::BadState);
}

#[test]
fn a_second_pass_is_valid_only_if_its_own_bytes_are() {
    let documents = [
        savings::attestation(savings::producer_links(2, 0.0, 7)),
        action::attestation(action::producer_links(2, 7)),
    ];
    for text in documents.map(|document| json::reversed(&document).to_string().into_bytes()) {
        let mut first_workspace = [0; MIN_WORKSPACE];
        let mut first = Stream::new(&Options::default(), &mut first_workspace);
        first.update(&mut first_workspace, &text);
        assert_eq!(reason(&first.finish(&mut first_workspace)), Reason::MemberOrder);
        assert!(first.rewind());
        let second_pass = |again: &[u8]| {
            let (mut stream, mut workspace) = (first.clone(), first_workspace);
            stream.update(&mut workspace, again);
            stream.finish(&mut workspace)
        };
        assert!(second_pass(&text).is_ok());
        assert_eq!(reason(&second_pass(&[b" ", &text[..]].concat())), Reason::ChangedBetweenPasses);
        for at in 0..text.len() {
            let mut changed = text.clone();
            changed[at] ^= 1;
            for again in [&changed, &text[..at]] {
                let outcome = second_pass(again);
                assert!(outcome.is_err() || outcome == verify(again, &Options::default()), "at {at}");
            }
        }
    }
}

#[test]
fn a_damaged_workspace_causes_no_panic_or_hang() {
    let text = savings::attestation(savings::producer_links(30, 0.2, 8)).to_string();
    let mut random = fastrand::Rng::with_seed(9);
    let mut refused = 0;
    for _ in 0..2000 {
        let mut workspace = [0; 4096];
        let mut stream = Stream::new(&Options::default(), &mut workspace);
        for chunk in text.as_bytes().chunks(700) {
            stream.update(&mut workspace, chunk);
            workspace[random.usize(..4096)] = random.u8(..);
        }
        refused += usize::from(stream.finish(&mut workspace).is_err());
    }
    assert!(refused > 0);
}

#[test]
fn a_link_or_an_envelope_past_its_limit_stops_the_stream() {
    let padded = |start: &str, len: u64, end: &str| format!("{start}{}{end}", " ".repeat(len as usize));
    for (start, end, limit, expected) in [
        ("{\"links\":[{},{", "}]}", MAX_LINK_BYTES, Reason::LinkTooLarge),
        ("{\"links\":[]", "}", MAX_ENVELOPE_BYTES, Reason::EnvelopeTooLarge),
    ] {
        let outcome = |len| verify(padded(start, len, end).as_bytes(), &Options::default());
        assert_eq!(verdict(&outcome(limit - 20)), Verdict::Invalid);
        assert_eq!(reason(&outcome(limit + (64 << 10))), expected);
    }
    let text = savings::attestation(vec![]).to_string();
    assert!(verify(padded(&text, 2 * MAX_ENVELOPE_BYTES, "").as_bytes(), &Options::default()).is_ok());
}

/// A link that lies whole in a chunk takes a faster path than one that arrives byte by byte, and less workspace.
#[test]
fn whole_links_and_single_bytes_give_one_report_or_a_size_that_is_enough_for_both() {
    const SCRAPS: [&str; 18] = [
        " ",
        "\t",
        "\r\n",
        "0",
        "00",
        "e0",
        ".0",
        "-",
        ",",
        "\"",
        "[",
        "]",
        "\\u00e9",
        "\\u00E9",
        "\\u007f",
        "\\u0041",
        "\u{e9}",
        "\"seq\": 1,",
    ];
    let documents = [
        savings::attestation(savings::producer_links(6, 0.3, 10)),
        action::attestation(action::producer_links(6, 11)),
    ];
    let texts = documents.each_ref().map(|document| [json::indented(document), json::canon(document)]);
    let (mut random, mut valid) = (fastrand::Rng::with_seed(12), 0);
    for _ in 0..6000 {
        let mut text = random.choice(texts.as_flattened()).unwrap().clone().into_bytes();
        let at = random.usize(..text.len() - 1);
        text.splice(at..at + random.usize(..2), random.choice(SCRAPS).unwrap().bytes());
        let run = |chunk_len, size| stream(text.chunks(chunk_len), &Options::default(), &mut vec![0; size]);
        let (expected, size) = (run(1, 1 << 14), random.usize(500..3000));
        for (chunk_len, other_len) in [(1, text.len()), (text.len(), 1)] {
            let outcome = match run(chunk_len, size) {
                Err(Failure { workspace_needed: Some(needed), .. }) => run(other_len, needed),
                outcome => outcome,
            };
            // A full workspace cannot tell that a number is out of range, so a later syntax error may be named instead.
            let is_other_syntax_error =
                reason(&expected) == Reason::NumberOverflow && verdict(&outcome) == Verdict::ParseError;
            assert!(
                outcome == expected || is_other_syntax_error,
                "in {size} by {chunk_len}: {}",
                text.escape_ascii()
            );
        }
        valid += usize::from(expected.is_ok());
    }
    assert!(valid > 100);
}
