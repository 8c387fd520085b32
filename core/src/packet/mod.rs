//! KRY verified-savings packets: a directory of evidence, and an `artifact.json` that reports on it.
//!
//! [`verify`] derives the whole artifact again from the input files and compares. A valid packet is
//! truthful, and its gates give the ship scope that the caller [requires](Require).
//!
//! The claim statements, the kill criteria, the prompt cache's label and the lines of the FinOps report are fixed by
//! the format, and are quoted from [kry](https://github.com/thequantumfalcon/kry) (Apache-2.0).
//!
//! ```
//! use kryverify::{Reason, packet};
//!
//! let entries = [packet::Entry::file(b"artifact.json", b"{}")];
//! let mut workspace = vec![0; packet::workspace_size(entries)];
//! let rejection = packet::verify(entries, &packet::Options::at(1_800_000_000), &mut workspace).unwrap_err();
//! assert_eq!((rejection.failure.reason, rejection.pointer()), (Reason::NotAnArtifact, Some("/schema")));
//! ```

#![expect(clippy::result_large_err, reason = "a fault carries its text, and there is no heap to box it on")]

// In reading order: each module uses only those above it.
#[macro_use]
mod macros;

mod base;

mod python;

mod privacy;

mod files;

mod usage;

mod reconcile;

mod evidence;

mod verdict;

mod compare;

mod outcome;

#[cfg(feature = "serde")]
mod json_report;

mod verify;

pub use base::{ARTIFACT, Cause, ClaimId, Fault, RuleSet};
pub use files::{Entry, EntryKind, Ignored, ReadPlan};
pub use files::{MAX_DATA_LEN, MAX_DOCUMENT_LEN, MAX_ENTRIES, MAX_LEVELS, MAX_PATH_LEN};
#[cfg(feature = "serde")]
pub use json_report::MAX_REPORT_LEN;
pub use outcome::{Packet, Rejection, Require};
pub use reconcile::{MAX_MATCHING_STEPS, MatchingBasis, Reconciled, UnmatchedReason};
pub use usage::{PromptCache, Savings};
pub use verdict::{
    Check, Claim, ClaimStatus, Figures, Gate, Gates, Metered, Readiness, ShipScope, Unmatched,
    UnmatchedReceipt, Weaknesses,
};
pub use verify::{Options, verify, verify_requiring, workspace_size};
