//! What a caller passes in: the entries of a directory, and the bytes of those files that are needed.

use super::path::Path;
use crate::json::{self, Value};
use crate::packet::base::{ARTIFACT, CHECKLIST, Input, REPORT};

/// The most bytes of a file that grows with the traffic: the artifact, the usage log, the attestation, the
/// receipts and the provider's export.
pub const MAX_DATA_LEN: usize = 256 << 20;
/// The most bytes of any other file: a manifest, a review, the checklist or the report.
pub const MAX_DOCUMENT_LEN: usize = 4 << 20;
/// The most entries that a directory is listed to. A packet has a dozen, so this only bounds the work on a
/// directory that is something else.
pub const MAX_ENTRIES: usize = 50_000;
/// The most parts of an entry's name that a directory is listed to: `logs/usage.jsonl` has two.
pub const MAX_LEVELS: usize = 32;

pub const fn max_len(input: Input) -> usize {
    use Input::{Attestation, MintLog, ProviderExport, T1Manifest, UsageLog};
    match input {
        UsageLog | Attestation | MintLog | T1Manifest | ProviderExport => MAX_DATA_LEN,
        _ => MAX_DOCUMENT_LEN,
    }
}

/// What an entry is, as `lstat` tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind<'a> {
    /// A regular file, with what it holds.
    File(&'a [u8]),
    /// A regular file that was not read: it is not needed, is over its limit, or could not be.
    Unread {
        /// Its size in bytes.
        len: u64,
    },
    /// A directory. What it holds must be listed too.
    Directory,
    /// A symlink, wherever it leads.
    Symlink,
    /// A pipe, a socket or a device.
    Special,
}

/// One entry of the packet's directory, at any depth.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The path from the packet's directory, with `/` between its parts: `evidence/usage.jsonl`.
    pub name: &'a [u8],
    /// What it is.
    pub kind: EntryKind<'a>,
}

impl<'a> Entry<'a> {
    /// A regular file that has been read.
    pub const fn file(name: &'a [u8], bytes: &'a [u8]) -> Self {
        Self { name, kind: EntryKind::File(bytes) }
    }
}

/// Which files have to be read. The others need only be listed.
#[derive(Clone, Debug)]
pub struct ReadPlan {
    /// In the order of [`Input::ALL`].
    paths: [Option<Path>; Input::ALL.len()],
}

impl ReadPlan {
    /// The plan for this artifact, which need not be valid.
    pub fn new(artifact: &[u8]) -> Self {
        let named = json::parse(artifact).ok().and_then(|root| root.get("command_inputs"));
        let written = named.unwrap_or(Value::NULL).pick(Input::ALL.map(Input::name));
        Self { paths: written.map(|written| Path::resolve(written?).ok()) }
    }

    /// The most bytes that this entry may have, or `None` if it need not be read.
    pub fn limit(&self, name: &[u8]) -> Option<usize> {
        let own = [(ARTIFACT, MAX_DATA_LEN), (CHECKLIST, MAX_DOCUMENT_LEN), (REPORT, MAX_DOCUMENT_LEN)];
        let files = own.map(|(name, limit)| (name.as_bytes(), limit)).into_iter().chain(self.inputs());
        files.filter_map(|(file, limit)| (file == name).then_some(limit)).min()
    }

    /// Whether the bytes of this entry are hashed, so that they must be passed exactly as they are stored.
    pub fn hashes(&self, name: &[u8]) -> bool {
        self.inputs().any(|(file, _)| file == name)
    }

    /// The name and the limit of each input.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = (&[u8], usize)> {
        self.paths
            .iter()
            .zip(Input::ALL)
            .filter_map(|(path, input)| Some((path.as_ref()?.name(), max_len(input))))
    }
}
