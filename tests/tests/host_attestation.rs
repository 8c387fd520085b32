//! The host layer gives the core's verdicts on attestations, from memory, a reader or a file.

use kryverify::attestation::Options;
use kryverify::{Reason, host};
use kryverify_tests::attestation::{corpus_cases, verify, with_options};
use kryverify_vectors::mint::{json, savings};
use kryverify_vectors::suites;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

/// Gives a few bytes at a time, and is interrupted before each read that succeeds.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        let len = buffer.len().min(97);
        if self.1 { Err(io::ErrorKind::Interrupted.into()) } else { self.0.read(&mut buffer[..len]) }
    }
}

#[test]
fn every_call_agrees_with_the_core() {
    for case in [suites::attestation::cases(), corpus_cases()].concat() {
        with_options(&case, |input, options| {
            let mut after_a_prefix = Cursor::new([b"prefix", input].concat());
            after_a_prefix.set_position(6);
            for outcome in [
                host::verify_attestation(input, options),
                host::verify_reader(Trickle(input, false), options),
                host::verify_seekable(after_a_prefix, options),
            ] {
                assert_eq!(outcome.map_err(|error| error.failure), verify(input, options), "{}", case.name());
            }
        });
    }
}

#[test]
fn a_ledger_with_promotions_verifies_from_a_file_in_any_member_order() {
    let document = savings::attestation(savings::producer_links(4000, 0.05, 1));
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in [json::indented(&document), json::indented(&json::reversed(&document))] {
        std::fs::write(&file, &text).unwrap();
        assert_eq!(host::verify_file(&file, &Options::default()).unwrap().links, 4000);
        assert_eq!(host::verify_reader(text.as_bytes(), &Options::default()).unwrap().links, 4000);
    }
}

/// A file that is replaced once it has been read to its end.
struct Replaced(Cursor<String>, String);

impl Read for Replaced {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        if len == 0 {
            self.0.get_mut().clone_from(&self.1);
        }
        Ok(len)
    }
}

impl Seek for Replaced {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

#[test]
fn a_file_that_is_replaced_between_passes_says_so() {
    let text =
        |seed| json::reversed(&savings::attestation(savings::producer_links(3, 0.0, seed))).to_string();
    let (first, second) = (text(1) + &" ".repeat(100), text(2));
    let error = host::verify_seekable(Replaced(Cursor::new(first), second), &Options::default()).unwrap_err();
    assert_eq!(error.failure.reason, Reason::ChangedBetweenPasses);
}

#[test]
fn results_serialize_in_the_commands_shape() {
    let document = savings::attestation(savings::producer_links(3, 0.0, 1)).to_string();
    let verified = host::verify_attestation(document.as_bytes(), &Options::default()).unwrap();
    let report = serde_json::to_value(verified).unwrap();
    assert_eq!((report["verdict"].as_str(), report["receipts"].as_u64()), (Some("VALID"), Some(3)));
    assert_eq!(report["unchecked"], serde_json::json!(["anchor", "signer"]));

    let report = serde_json::to_value(host::verify_file("absent", &Options::default()).unwrap_err()).unwrap();
    assert_eq!([&report["verdict"], &report["reason"]], ["NOT_CHECKED", "unreadable"]);
    assert!(report["detail"].is_string());
}
