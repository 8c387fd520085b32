//! The entries of a packet's directory, and the rules on which of them may be there.

use super::Fault;
use super::inputs::{Input, Paths};
use super::leftovers::{Ignored, is_leftover};
use super::path::{Path, is_beneath};
use crate::Reason;
use crate::json::{self, Value};

/// The name of the file that reports on all the others.
pub const ARTIFACT: &str = "artifact.json";
pub(super) const CHECKLIST: &str = "reviewer_checklist.json";
pub(super) const REPORT: &str = "finops_report.md";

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
    paths: [(Input, Option<Path>); Input::ALL.len()],
}

impl ReadPlan {
    /// The plan for this artifact, which need not be valid.
    pub fn new(artifact: &[u8]) -> Self {
        let named = json::parse(artifact).ok().and_then(|root| root.get("command_inputs"));
        let written = named.unwrap_or(Value::NULL).pick(Input::ALL.map(Input::name));
        let mut paths = Input::ALL.map(|input| (input, None));
        for ((_, path), written) in paths.iter_mut().zip(written) {
            *path = written.and_then(|written| Path::resolve(written).ok());
        }
        Self { paths }
    }

    /// The most bytes that this entry may have, or `None` if it need not be read.
    pub fn limit(&self, name: &[u8]) -> Option<usize> {
        let inputs =
            self.paths.iter().filter(|(_, path)| path.as_ref().is_some_and(|path| path.name() == name));
        let own = [(ARTIFACT, MAX_DATA_LEN), (CHECKLIST, MAX_DOCUMENT_LEN), (REPORT, MAX_DOCUMENT_LEN)];
        let own = own.into_iter().filter(|(own, _)| own.as_bytes() == name).map(|(_, limit)| limit);
        inputs.map(|(input, _)| input.max_len()).chain(own).min()
    }

    /// If not, the artifact is refused whatever else the directory holds.
    #[cfg(feature = "std")]
    pub(crate) fn names_an_input(&self) -> bool {
        self.paths.iter().any(|(_, path)| path.is_some())
    }

    /// Whether the bytes of this entry are hashed, so that they must be passed exactly as they are stored.
    pub fn hashes(&self, name: &[u8]) -> bool {
        self.paths.iter().flat_map(|(_, path)| path).any(|path| path.name() == name)
    }
}

pub(super) struct Directory<I> {
    entries: I,
}

impl<'a, I: Iterator<Item = Entry<'a>> + Clone> Directory<I> {
    pub const fn new(entries: I) -> Self {
        Self { entries }
    }

    fn refuse(&self, reason: Reason, is_at_fault: impl Fn(&Entry) -> bool) -> Result<(), Fault> {
        let first = self.entries.clone().filter(is_at_fault).min_by_key(|entry| entry.name);
        first.map_or(Ok(()), |entry| Err(Fault::from(reason).in_file(entry.name)))
    }

    /// The bytes of a regular file, or `None` if nothing has this name.
    pub fn file(&self, name: &[u8], max_len: usize) -> Result<Option<&'a [u8]>, Fault> {
        self.refuse(Reason::NotAFile, |entry| {
            entry.kind == EntryKind::Symlink && is_beneath(name, entry.name)
        })?;
        let mut found = self.entries.clone().filter(|entry| entry.name == name).map(|entry| entry.kind);
        let limit = if max_len == MAX_DATA_LEN { "The limit is 256 MiB" } else { "The limit is 4 MiB" };
        let too_large = Fault::from(Reason::InputTooLarge).with_hint(limit);
        let fault = match found.next() {
            None => return Ok(None),
            _ if found.next().is_some() => {
                Fault::from(Reason::BadArgument).with_hint("Two entries have this name")
            }
            Some(EntryKind::File(bytes)) if bytes.len() <= max_len => return Ok(Some(bytes)),
            Some(EntryKind::Unread { len }) if len <= max_len as u64 => Reason::Unreadable.into(),
            Some(EntryKind::File(_) | EntryKind::Unread { .. }) => too_large,
            Some(EntryKind::Directory | EntryKind::Symlink | EntryKind::Special) => Reason::NotAFile.into(),
        };
        Err(fault.in_file(name))
    }

    /// The checklist or the report, which only an external packet must have.
    pub fn derived_file(&self, name: &str, required: bool) -> Result<Option<&'a [u8]>, Fault> {
        match self.file(name.as_bytes(), MAX_DOCUMENT_LEN)? {
            None if required => Err(Fault::from(Reason::PacketFileMissing).in_file(name)),
            file => Ok(file),
        }
    }

    pub fn input_file(&self, input: Input, path: &Path) -> Result<Option<&'a [u8]>, Fault> {
        if path.climbs {
            self.refuse(Reason::NotAFile, |entry| entry.kind == EntryKind::Symlink)
                .map_err(|fault| fault.with_hint("An input's path has `..`, which could follow it"))?;
        }
        self.file(path.name(), input.max_len())
    }

    pub fn refuse_private_files(&self) -> Result<(), Fault> {
        self.refuse(Reason::PrivateFile, |entry| entry.name.split(|&byte| byte == b'/').any(is_private_name))
    }

    /// An external packet holds its three own files, its inputs, the directories that lead to them, and leftovers.
    pub fn refuse_unbound_entries(&self, paths: &Paths) -> Result<(), Fault> {
        self.refuse(Reason::NotAFile, |entry| matches!(entry.kind, EntryKind::Symlink | EntryKind::Special))?;
        self.refuse(Reason::UnboundEntry, |entry| !is_bound(entry, paths) && !is_leftover(entry))
    }

    pub fn ignored(&self, paths: &Paths, artifact: &[u8]) -> Ignored {
        let is_ignored =
            |entry: &Entry| is_leftover(entry) && !is_bound(entry, paths) && entry.name != artifact;
        Ignored::of(self.entries.clone().filter(is_ignored).map(|entry| entry.name))
    }
}

fn is_bound(entry: &Entry, paths: &Paths) -> bool {
    let inputs = paths.iter().flatten().map(|named| named.path.name());
    inputs.chain([ARTIFACT, CHECKLIST, REPORT].map(str::as_bytes)).any(|name| match entry.kind {
        EntryKind::Directory => is_beneath(name, entry.name),
        _ => name == entry.name,
    })
}

fn is_private_name(name: &[u8]) -> bool {
    const PRIVATE: [&str; 4] = ["kry_data", "mint.jsonl", "ledger.json", "decay.json"];
    const PRIVATE_PART: &[u8] = b"mint_log";
    let is_named = |text: &str, private: &str| text.chars().flat_map(char::to_lowercase).eq(private.chars());
    name.windows(PRIVATE_PART.len()).any(|part| part.eq_ignore_ascii_case(PRIVATE_PART))
        || str::from_utf8(name).is_ok_and(|text| PRIVATE.iter().any(|private| is_named(text, private)))
}
