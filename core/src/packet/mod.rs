//! KRY verified-savings packets: a directory of evidence, and an `artifact.json` that reports on it.
//!
//! [`verify`] derives the whole artifact again from the input files and compares. A valid packet is
//! truthful, and its gates give the ship scope that the caller [requires](Require).
//!
//! The claim statements, the kill criteria and the lines of the FinOps report are fixed by the format, and are
//! quoted from [kry](https://github.com/thequantumfalcon/kry) 0.1.2 (Apache-2.0).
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

/// Declares an enum whose variants stand for names that the format fixes.
macro_rules! named {
    ($(#[$doc:meta])* $vis:vis enum $kind:ident { $($variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        $vis enum $kind {
            $(#[doc = concat!("`", $name, "`.")] $variant,)*
        }

        impl $kind {
            /// The name, as a packet spells it.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

#[path = "compare/integrity.rs"]
mod artifact;
#[path = "compare/assessment.rs"]
mod assessment;
#[path = "evidence/basis.rs"]
mod basis;
#[path = "base/cause.rs"]
mod cause;
#[path = "compare/checklist.rs"]
mod checklist;
#[path = "compare/claims.rs"]
mod claims;
#[path = "python/date.rs"]
mod date;
#[path = "verdict/findings.rs"]
mod derivation;
#[path = "files/directory.rs"]
mod directory;
mod evidence;
#[path = "compare/expected.rs"]
mod expected;
#[path = "base/fault.rs"]
mod fault;
#[path = "compare/finops/mod.rs"]
mod finops;
#[path = "verdict/gates.rs"]
mod gates;
#[path = "files/inputs.rs"]
mod inputs;
#[cfg(feature = "serde")]
mod json_report;
#[path = "files/leftovers.rs"]
mod leftovers;
#[path = "python/records.rs"]
mod lines;
#[path = "reconcile/matching.rs"]
mod matching;
mod outcome;
#[path = "files/path.rs"]
mod path;
#[path = "usage/prices.rs"]
mod prices;
#[path = "privacy/scan.rs"]
mod privacy;
#[path = "verdict/readiness.rs"]
mod readiness;
#[path = "reconcile/receipts.rs"]
mod receipts;
#[path = "reconcile/reconciliation.rs"]
mod reconciliation;
#[path = "files/encoding.rs"]
mod resaved;
#[path = "reconcile/export.rs"]
mod rows;
#[path = "files/stated.rs"]
mod saved;
#[path = "usage/log.rs"]
mod savings;
#[path = "compare/savings.rs"]
mod savings_report;
#[path = "files/settings.rs"]
mod settings;
#[path = "python/text.rs"]
mod text;
#[path = "reconcile/tokens.rs"]
mod tokens;
#[path = "files/rule_set.rs"]
mod toolchain;
#[path = "usage/record.rs"]
mod usage;
#[path = "verdict/weakness.rs"]
mod weakness;
#[path = "base/workspace.rs"]
mod workspace;

pub use cause::Cause;
pub use claims::{Claim, ClaimStatus};
pub use directory::{
    ARTIFACT, Entry, EntryKind, MAX_DATA_LEN, MAX_DOCUMENT_LEN, MAX_ENTRIES, MAX_LEVELS, ReadPlan,
};
pub use fault::Fault;
pub use gates::{Check, Gate, Gates, ShipScope};
#[cfg(feature = "serde")]
pub use json_report::MAX_REPORT_LEN;
pub use leftovers::Ignored;
pub use matching::MAX_MATCHING_STEPS;
pub use outcome::{Figures, Packet, Rejection, Require};
pub use path::MAX_PATH_LEN;
pub use readiness::Readiness;
pub use reconciliation::Reconciled;
pub use savings::Savings;
pub use weakness::{Metered, Weaknesses};

use crate::{Failure, Reason, Verdict};
use artifact::Artifact;
use claims::Register;
use core::cell::Cell;
use derivation::Findings;
use directory::{CHECKLIST, Directory, REPORT};
use evidence::Context;
use expected::Expected;
use inputs::Inputs;
use settings::Settings;
use workspace::Workspace;

/// What a verifier brings to a packet.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// The time, in seconds since 1970. Evidence that is dated later fails its check.
    pub now: i64,
    /// The name of the artifact's entry. Only [`ARTIFACT`] can support an external claim.
    pub artifact: &'a [u8],
}

impl Options<'_> {
    /// Verifies `artifact.json` at this time.
    pub const fn at(now: i64) -> Self {
        Self { now, artifact: ARTIFACT.as_bytes() }
    }
}

/// Workspace for a packet with these entries, with room to spare for an ordinary one.
///
/// A packet that needs more, say for an export of empty rows, gets [`Failure::workspace_needed`].
pub fn workspace_size<'a>(entries: impl IntoIterator<Item = Entry<'a>>) -> usize {
    // Small files are put in canonical form, and large ones leave a short row for each record.
    let largest = largest_file(entries);
    FIXED_WORKSPACE + 4 * largest.min(MAX_DOCUMENT_LEN) + largest
}

/// Enough for any packet with files of these lengths.
fn ample_workspace<'a>(entries: impl IntoIterator<Item = Entry<'a>>) -> usize {
    // Kept throughout: the canonical artifact (6), a row for each class (13), each provider row (6) and each
    // receipt (1). Then at most the index of the provider rows (14), or one more canonical form (18).
    const BYTES_PER_INPUT_BYTE: usize = 48;
    largest_file(entries).saturating_mul(BYTES_PER_INPUT_BYTE).saturating_add(FIXED_WORKSPACE)
}

const FIXED_WORKSPACE: usize = 16 << 10;

fn largest_file<'a>(entries: impl IntoIterator<Item = Entry<'a>>) -> usize {
    let len = |entry: Entry| if let EntryKind::File(bytes) = entry.kind { bytes.len() } else { 0 };
    entries.into_iter().map(len).max().unwrap_or(0).min(MAX_DATA_LEN)
}

/// Verifies a packet, given every entry of its directory at every depth, in any order.
///
/// Only the files that a [`ReadPlan`] asks for need their bytes. The ship scope must be internal or higher.
pub fn verify<'a>(
    entries: impl IntoIterator<Item = Entry<'a>, IntoIter: Clone>,
    options: &Options,
    workspace: &mut [u8],
) -> Result<Packet, Rejection> {
    verify_requiring(entries, options, Require::default(), workspace)
}

/// As [`verify`], with another requirement on the ship scope.
pub fn verify_requiring<'a>(
    entries: impl IntoIterator<Item = Entry<'a>, IntoIter: Clone>,
    options: &Options,
    require: Require,
    workspace: &mut [u8],
) -> Result<Packet, Rejection> {
    let (entries, ran_out) = (entries.into_iter(), Cell::new(false));
    let figures = open(&Directory::new(entries.clone()), options, &mut Workspace::new(workspace, &ran_out));
    // A rule that lacked room has seen less than the input holds, so its answer counts for nothing.
    if ran_out.get() {
        return Err(Failure::needs_workspace(ample_workspace(entries)).into());
    }
    Packet::requiring(require, figures?)
}

fn open<'a>(
    directory: &Directory<impl Iterator<Item = Entry<'a>> + Clone>,
    options: &Options,
    workspace: &mut Workspace,
) -> Result<Figures, Fault> {
    let in_artifact = |fault: Fault| fault.in_file(options.artifact);
    let missing = || Fault::from(Reason::Unreadable).with_hint("There is no such file");
    let file = directory.file(options.artifact, MAX_DATA_LEN)?.ok_or_else(missing).map_err(in_artifact)?;
    let artifact = Artifact::read(file, workspace).map_err(in_artifact)?;
    check(&artifact, directory, options, &mut workspace.scope()).map_err(|mut fault| {
        fault.unknown_toolchain = fault.verdict() == Verdict::Invalid && !toolchain::is_known(&artifact);
        in_artifact(fault)
    })
}

fn check<'a>(
    artifact: &Artifact,
    directory: &Directory<impl Iterator<Item = Entry<'a>> + Clone>,
    options: &Options,
    workspace: &mut Workspace,
) -> Result<Figures, Fault> {
    let hash = artifact.check_hash(workspace)?;
    let tool_manifest = toolchain::check(artifact, workspace)?;
    let settings = Settings::read(artifact.command_inputs)?;
    let paths = inputs::paths(artifact.command_inputs)?;
    directory.refuse_private_files()?;
    let inputs = Inputs::read(&paths, directory)?;
    artifact.check_file_records(&inputs, workspace)?;

    let workspace = &mut workspace.scope();
    let context = Context { inputs: &inputs, settings: &settings, now: options.now };
    let found = Findings::new(artifact, tool_manifest, context, workspace)?;
    let gates = Gates::new(&found);
    let register = Register::new(&found, &gates, artifact.root)?;
    found.expected(&gates, &register, &hash).check(artifact.root, workspace)?;
    let packet = Figures {
        metered: Metered::new(&found),
        ignored: directory.ignored(&paths, options.artifact),
        ship_scope: gates.ship_scope(),
        gates: gates.clone(),
        claims: register.claims(),
        savings: found.savings,
        reconciliation: found.reconciliation.verdict,
        independent_agreement: found.reconciliation.fraction,
        readiness: found.production().label,
        weaknesses: Weaknesses::new(&found),
        known_toolchain: toolchain::is_known(artifact),
        artifact_hash: hash.0,
    };

    let is_external = packet.ship_scope == ShipScope::External;
    let checklist = directory.derived_file(CHECKLIST, is_external)?;
    let report = directory.derived_file(REPORT, is_external)?;
    if is_external {
        inputs.check_shareable(options.artifact, workspace)?;
        directory.refuse_unbound_entries(&paths)?;
    }
    if let Some(file) = checklist {
        checklist::check(file, &hash, &found.basis, workspace)
            .map_err(|fault| fault.because(Reason::ChecklistMismatch).in_file(CHECKLIST))?;
    }
    if let Some(file) = report {
        finops::check(file, &packet, &found, &register)
            .map_err(|fault| fault.because(Reason::ReportMismatch).in_file(REPORT))?;
    }
    Ok(packet)
}
