//! The steps of a verification, in order.

use super::base::{ARTIFACT, CHECKLIST, Checked, Fault, Input, REPORT, Workspace};
use super::compare::{self, integrity};
use super::files::{Context, Directory, Entry, EntryKind, Inputs, Rules, Settings, Stated};
use super::files::{MAX_DATA_LEN, MAX_DOCUMENT_LEN};
use super::outcome::{Packet, Rejection, Require};
use super::verdict::{Conclusions, Derived, Figures, ShipScope};
use super::{privacy::Vocabulary, python::Scratch};
use crate::{Failure, Reason, Verdict};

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

/// What even the smallest packet may take.
const FIXED_WORKSPACE: usize = 24 << 10;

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
    // For each byte of a file, at worst: its canonical form if it is the artifact (6), its classes (13), its provider
    // rows (11), its receipts (1) and its longest string (2), which are all kept. Then the larger of the indexes of
    // the provider rows (11) and one more canonical form (18).
    const BYTES_PER_INPUT_BYTE: usize = 52;
    largest_file(entries).saturating_mul(BYTES_PER_INPUT_BYTE).saturating_add(FIXED_WORKSPACE)
}

fn largest_file<'a>(entries: impl IntoIterator<Item = Entry<'a>>) -> usize {
    let len = |entry: Entry| if let EntryKind::File(bytes) = entry.kind { bytes.len() } else { 0 };
    entries.into_iter().map(len).max().unwrap_or(0).min(MAX_DATA_LEN)
}

/// Verifies a packet, given every entry of its directory at every depth, in any order.
///
/// Only the files that a [`ReadPlan`](super::ReadPlan) asks for need their bytes. The ship scope must be internal or higher.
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
    let directory = Directory(entries.into_iter());
    match check(&directory, options, &mut Workspace::new(workspace)) {
        Ok(figures) => Packet::requiring(require, figures),
        Err(fault) if fault.failure.reason == Reason::WorkspaceTooSmall => {
            Err(Failure::needs_workspace(ample_workspace(directory.0)).into())
        }
        // A fault that names no file is the artifact's.
        Err(fault) => Err(fault.in_file(options.artifact).into()),
    }
}

/// The figures of a packet whose artifact is truthful.
fn check<'a>(
    directory: &Directory<impl Iterator<Item = Entry<'a>> + Clone>,
    options: &Options,
    workspace: &mut Workspace,
) -> Result<Figures, Fault> {
    let missing = || Fault::new(Reason::Unreadable, "There is no such file");
    let artifact =
        Stated::parse(directory.file(options.artifact, MAX_DATA_LEN)?.ok_or_else(missing)?, workspace)?;
    integrity::is_artifact(artifact, workspace).map_err(because(Reason::NotAnArtifact))?;
    let rules = Rules::of(artifact)?;
    check_under(rules, artifact, directory, options, &mut workspace.scope()).map_err(|mut fault| {
        fault.unknown_toolchain = fault.verdict() == Verdict::Invalid && rules.own_files(artifact).is_none();
        fault.rules = Some(rules.set);
        fault
    })
}

fn check_under<'a>(
    rules: &'static Rules,
    artifact: Stated,
    directory: &Directory<impl Iterator<Item = Entry<'a>> + Clone>,
    options: &Options,
    workspace: &mut Workspace,
) -> Result<Figures, Fault> {
    // The artifact is whole, and the files are the ones that it records.
    let hash = integrity::own_hash(artifact, workspace).map_err(because(Reason::ArtifactHashMismatch))?;
    let tools = integrity::tool_manifest(artifact, rules, workspace)
        .map_err(because(Reason::ToolManifestMismatch))?;
    let named = artifact.member("command_inputs")?;
    let settings = Settings::read(named).map_err(because(Reason::BadSetting))?;
    let context = Context { rules, settings, inputs: Inputs::read(named, directory)?, now: options.now };
    let inputs = &context.inputs;
    integrity::file_records(artifact, inputs, workspace)?;

    // It reports just what those files give.
    let workspace = &mut workspace.scope();
    let files = inputs.iter().filter_map(|named| Some(named.file.as_ref()?.bytes));
    let scratch = &mut Scratch::for_files(files, workspace)?;
    let found = Derived::new(&context, artifact, tools, scratch, workspace)?;
    let concluded = Conclusions::of(&found);
    compare::artifact::check(artifact, &found, &concluded, hash, workspace)?;

    // The rest of the directory agrees with it. Only an external packet must have a checklist and a report.
    let is_external = concluded.gates.ship_scope() == ShipScope::External;
    let read = |name: &str| match directory.file(name.as_bytes(), MAX_DOCUMENT_LEN)? {
        None if is_external => Err(Fault::from(Reason::PacketFileMissing).in_file(name)),
        file => Ok(file),
    };
    let (checklist, report) = (read(CHECKLIST)?, read(REPORT)?);
    let own_files = [options.artifact, CHECKLIST.as_bytes(), REPORT.as_bytes()];
    let own_files = inputs.iter().map(|named| named.path.name()).chain(own_files);
    if is_external {
        check_shareable(&context, options, scratch)?;
        directory.refuse_unbound_entries(own_files.clone())?;
    }
    if let Some(file) = checklist {
        compare::checklist::check(file, hash, &found.basis, workspace)
            .map_err(|fault| fault.because(Reason::ChecklistMismatch).in_file(CHECKLIST))?;
    }
    if let Some(file) = report {
        compare::finops::check(file, &found, &concluded, hash)
            .map_err(|fault| fault.because(Reason::ReportMismatch).in_file(REPORT))?;
    }
    let is_known_toolchain = rules.own_files(artifact).is_some();
    Ok(Figures::new(&found, &concluded, directory.ignored(own_files), is_known_toolchain, hash))
}

fn because(reason: Reason) -> impl Fn(Fault) -> Fault {
    move |fault| fault.because(reason)
}

/// What an external packet owes beyond its gates.
fn check_shareable(
    context @ Context { inputs, .. }: &Context,
    options: &Options,
    scratch: &mut Scratch,
) -> Checked {
    if options.artifact != ARTIFACT.as_bytes() {
        return Err(Fault::new(
            Reason::BadInputPath,
            "The artifact of an external packet must be named artifact.json",
        ));
    }
    if let Some(mint_log) = inputs.named(Input::MintLog) {
        return Err(mint_log.written.blame(Reason::PrivateFile.into(), "null"));
    }
    // The gates have scanned the other files, and have shown that these are there.
    for input in [Input::Attestation, Input::T1Manifest, Input::ProviderManifest, Input::CorpusManifest] {
        let scanned = context.scan(input, Vocabulary::Open, scratch);
        scanned
            .map_err(|it| inputs.blame(input, Failure { offset: it.offset, ..Reason::PrivateText.into() }))?;
    }
    Ok(())
}
