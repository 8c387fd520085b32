//! Savings packets.
//!
//! Most tests edit a draft and state which checks must fail. Its artifact then says so, and the verifier finds
//! that truthful only if it derives the very same.

#![expect(clippy::result_large_err, reason = "it is the library's own result")]

mod corpus;
mod dates;
mod directory;
mod edges;
mod evidence;
mod leaves;
mod limits;
mod messages;
mod numbers;
#[cfg(unix)]
mod on_disk;
mod privacy;
mod prompt_cache;
mod reconciliation;
mod report;
mod request_ids;
mod rule_sets;
mod scope;
mod usage;

use kryverify::Reason;
use kryverify::packet::{Packet, Rejection};
use kryverify_tests::packet::{entries, verify};
use kryverify_vectors::mint::packet::{Draft, Files, NOW};

const PROVIDER: &str = "provider_export_manifest";
const CORPUS: &str = "corpus_manifest";
const REVIEWS: [&str; 3] = ["outside_review_valid", "buyer_feedback_valid", "legal_review_valid"];

fn check(files: &Files) -> Result<Packet, Rejection> {
    verify(&entries(files), NOW)
}

/// Asserts that the verifier derives what the draft states.
#[track_caller]
fn agrees(draft: &Draft, what: impl std::fmt::Debug) -> Packet {
    match check(&draft.build()) {
        Ok(packet) => packet,
        Err(rejection) => panic!("{what:?}: {rejection}"),
    }
}

/// Asserts the reason, and the entry that it names.
#[track_caller]
fn refused(outcome: Result<Packet, Rejection>, reason: Reason, file: &str) -> Rejection {
    let Err(rejection) = outcome else { panic!("valid, where {reason:?} in {file} was expected") };
    assert_eq!((rejection.failure.reason, rejection.file()), (reason, Some(file)), "{rejection}");
    rejection
}

/// Why the named check fails.
#[track_caller]
fn cause(packet: &Packet, name: &str) -> String {
    packet.gates.blockers().find(|check| check.name == name).unwrap().outcome.unwrap_err().to_string()
}

/// The packet with one file's text changed after it was built.
fn rewritten(files: &Files, name: &str, change: impl FnOnce(&str) -> String) -> Files {
    let text = change(str::from_utf8(&files[name]).unwrap());
    assert_ne!(text.as_bytes(), files[name], "the change to {name} changes nothing");
    let mut files = files.clone();
    files.insert(name.into(), text.into());
    files
}
