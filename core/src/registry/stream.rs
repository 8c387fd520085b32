//! The life of one verification: cutting the input into lines, its limits, and its workspace.
//!
//! ```text
//! | table | the start of a line that has not ended ->  free |
//! ```
//!
//! A line that lies whole in a chunk is read there. One that was gathered is first moved to the end of the workspace,
//! so that the table can grow.

use super::anchor;
use super::entry::{self, Chain, SORTING_PER_ID};
use super::figures::{Findings, Registry};
use super::table::{MAX_NAMES, Name, Role, Table, WORKSPACE_PER_NAME};
use crate::held_failure::{FieldNames, HeldFailure};
use crate::invariant::OrEmpty;
use crate::{Caveat, Failure, Reason, Streaming, Unchecked, saved};

/// The longest registry. Five million of the producer's entries are a little longer.
pub const MAX_BYTES: u64 = 1 << 30;

/// The longest line. Compaction puts all of a party's grant ids on one, and this holds four million of the producer's.
pub const MAX_LINE_BYTES: usize = 64 << 20;

/// No name takes fewer bytes than `"a",`.
const SHORTEST_NAME: usize = 4;

/// What the caller trusts and asks about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The JSON text of an anchor that the registry's keeper published.
    pub anchor: Option<&'a [u8]>,
    /// The party whose total is wanted, as for an offer. It is compared exactly.
    pub party: Option<&'a str>,
}

impl Options<'_> {
    /// The workspace that [`Stream::new`] needs for these.
    pub fn workspace_size(&self) -> usize {
        let anchored_parties = self.anchor.map_or(0, |anchor| memchr::memchr_iter(b':', anchor).count());
        anchored_parties.saturating_mul(WORKSPACE_PER_NAME)
    }
}

/// Workspace for a registry of this length as its producer writes it, besides [`Options::workspace_size`]. One that
/// needs more, as a compacted one may, gets [`Failure::workspace_needed`].
pub const fn workspace_size(registry_len: usize) -> usize {
    registry_len / 2 + 1024
}

/// Verifies a whole registry.
pub fn verify(registry: &[u8], options: &Options, workspace: &mut [u8]) -> Result<Registry, Failure> {
    Stream::new(options, workspace).verify_whole(workspace, registry)
}

#[derive(Clone, Copy, Debug)]
struct Fields;

impl FieldNames for Fields {
    fn all() -> impl Iterator<Item = &'static str> {
        entry::MEMBERS.into_iter().chain(anchor::FIELD_NAMES)
    }
}

/// Verifies a registry that arrives in pieces, holding only one line, the totals and the grant ids. See [`Streaming`].
#[derive(Clone, Debug)]
pub struct Stream {
    chain: Chain,
    party: Option<Name>,
    /// The rows of the table.
    names: u32,
    /// What the options took of the workspace, at most.
    workspace_for_options: usize,
    /// Bytes so far.
    offset: u64,
    /// The open line's number, from 1.
    line: u32,
    /// The open line's bytes that are in the workspace, and the quotes among them, which bound its names.
    gathered: usize,
    gathered_quotes: usize,
    after_carriage_return: bool,
    /// The verdict, if no further input can change it.
    stopped: Option<HeldFailure<Fields>>,
    /// Nothing more is checked then, but the input is still measured, to tell what size is enough.
    ran_short: bool,
}

impl Stream {
    /// Starts a verification. Nothing that `options` points to is needed afterwards, so the workspace must have
    /// [`Options::workspace_size`] already.
    pub fn new(options: &Options, workspace: &mut [u8]) -> Self {
        let mut stream = Self {
            chain: Chain::EMPTY,
            party: options.party.map(|party| Name::of(party, Role::Party)),
            names: 0,
            workspace_for_options: options.workspace_size(),
            offset: 0,
            line: 1,
            gathered: 0,
            gathered_quotes: 0,
            after_carriage_return: false,
            stopped: None,
            ran_short: false,
        };
        let started = match (options.party, options.anchor) {
            (Some(""), _) => Err(Reason::PartyNeeded.in_field("party")),
            (_, Some(text)) => {
                Table::open(workspace, &mut stream.names).and_then(|mut table| anchor::read(text, &mut table))
            }
            (_, None) => Ok(()),
        };
        stream.note(started);
        stream
    }

    /// The number of the line that is being read, from 1. After the refusal of an entry, that is the entry's.
    pub const fn line(&self) -> u32 {
        self.line
    }

    /// What the registry says that a party has settled, whether or not it passed.
    #[cfg(feature = "std")]
    pub(crate) fn settled(&mut self, workspace: &mut [u8], party: crate::json::Str) -> Option<f64> {
        let party = Name::of_json(party, Role::Party).ok()?;
        Some(Table::open(workspace, &mut self.names).ok()?.settled(party))
    }

    fn note(&mut self, outcome: Result<(), Failure>) {
        match outcome {
            Ok(()) => {}
            Err(Failure { reason: Reason::WorkspaceTooSmall, .. }) => self.ran_short = true,
            Err(failure) => self.stopped = Some(failure.into()),
        }
    }

    const fn table_size(&self) -> usize {
        self.names as usize * WORKSPACE_PER_NAME
    }

    /// `chunk` starts at [`Self::offset`].
    fn read(&mut self, workspace: &mut [u8], chunk: &[u8]) -> Result<(), Failure> {
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', chunk) {
            let rest_of_line = chunk.get(start..end).or_empty();
            self.end_line(workspace, rest_of_line, self.offset + start as u64)?;
            let is_line_feed = chunk.get(end) == Some(&b'\n');
            let completes_crlf = self.after_carriage_return && is_line_feed && start == end;
            self.line += u32::from(!completes_crlf);
            (self.after_carriage_return, start) = (!is_line_feed, end + 1);
        }
        self.after_carriage_return &= start == chunk.len();
        self.gather(workspace, chunk.get(start..).or_empty(), self.offset + start as u64)
    }

    /// Keeps a part of the open line, which stands at `offset`.
    fn gather(&mut self, workspace: &mut [u8], part: &[u8], offset: u64) -> Result<(), Failure> {
        self.ensure_line_fits(part, offset)?;
        let end = self.table_size() + self.gathered;
        workspace.get_mut(end..end + part.len()).ok_or(Reason::WorkspaceTooSmall)?.copy_from_slice(part);
        self.gathered += part.len();
        self.gathered_quotes += memchr::memchr_iter(b'"', part).count();
        Ok(())
    }

    const fn ensure_line_fits(&self, part: &[u8], offset: u64) -> Result<(), Failure> {
        if self.gathered + part.len() > MAX_LINE_BYTES {
            return Err(Failure::new(Reason::LineTooLong).at(offset - self.gathered as u64));
        }
        Ok(())
    }

    /// Checks the open line, given its last part, which stands at `offset`.
    fn end_line(&mut self, workspace: &mut [u8], last_part: &[u8], offset: u64) -> Result<(), Failure> {
        let line_start = offset - self.gathered as u64;
        let (workspace, line) = if self.gathered == 0 {
            self.ensure_line_fits(last_part, offset)?;
            (workspace, last_part)
        } else {
            self.gather(workspace, last_part, offset)?;
            let (from, to) = (self.table_size(), workspace.len() - self.gathered);
            workspace.copy_within(from..from + self.gathered, to);
            (self.gathered, self.gathered_quotes) = (0, 0);
            let (rest, line) = workspace.split_at_mut_checked(to).or_empty();
            (rest, &*line)
        };
        if saved::trim(line).is_empty() {
            return Ok(());
        }
        let added = self.chain.add(line, workspace, &mut self.names);
        added.map_err(|failure| failure.at(line_start + failure.offset.unwrap_or(0)))
    }

    fn judge(&mut self, workspace: &mut [u8]) -> Result<Registry, Failure> {
        self.end_line(workspace, &[], self.offset)?;
        let table = Table::open(workspace, &mut self.names)?;
        anchor::check(&table)?;
        let is_covered =
            anchor::covered_parties(&table).any(|name| self.party.is_none_or(|party| party == name));
        let settled = self.party.map(|party| table.settled(party));
        let Chain { head, entries, parties, grants } = self.chain;
        Ok(Registry(Findings {
            entries,
            parties,
            grants,
            head,
            anchored_parties: anchor::covered_parties(&table).count() as u32,
            settled,
            unchecked: Unchecked::NOTHING
                .with(Caveat::RegistryAnchor, !is_covered)
                .with(Caveat::Party, settled == Some(0.0)),
        }))
    }
}

/// Enough for so many names beside a line of this length, of which at most `line_names` are on that line.
fn room_for(names: usize, line_names: usize, line_len: usize) -> usize {
    let sorting = line_names.min(MAX_NAMES as usize) * SORTING_PER_ID;
    names.min(MAX_NAMES as usize) * WORKSPACE_PER_NAME + sorting + line_len.min(MAX_LINE_BYTES)
}

impl Streaming for Stream {
    type Verified = Registry;

    fn workspace_wanted(&self, chunk_len: usize) -> usize {
        let new_names = self.gathered_quotes / 2 + chunk_len / SHORTEST_NAME + 2;
        let names = new_names.saturating_add(self.names as usize);
        // Doubling keeps a caller who copies its workspace from doing so at every update.
        let doubled = room_for(names, new_names, self.gathered.saturating_add(chunk_len)).next_power_of_two();
        doubled.min(room_for(usize::MAX, usize::MAX, usize::MAX))
    }

    fn update(&mut self, workspace: &mut [u8], chunk: &[u8]) -> bool {
        // What lies below the limit is checked first, so that it cannot matter where the caller cuts.
        let room = usize::try_from(MAX_BYTES - self.offset).unwrap_or(usize::MAX);
        let (chunk, excess) = chunk.split_at_checked(room).unwrap_or((chunk, &[]));
        if self.stopped.is_none() && !self.ran_short {
            let read = self.read(workspace, chunk);
            self.note(read);
        }
        self.offset += chunk.len() as u64;
        if self.stopped.is_none() && !excess.is_empty() {
            self.note(Err(Failure::new(Reason::RegistryTooLarge).at(MAX_BYTES)));
        }
        self.stopped.is_none()
    }

    fn finish(&mut self, workspace: &mut [u8]) -> Result<Registry, Failure> {
        let verdict = match self.stopped.replace(Failure::new(Reason::BadState).into()) {
            Some(failure) => Err(failure.into()),
            None if self.ran_short => Err(Reason::WorkspaceTooSmall.into()),
            None => self.judge(workspace),
        };
        verdict.map_err(|failure| match failure.reason {
            Reason::WorkspaceTooSmall => {
                let (len, names) = (self.offset as usize, self.offset as usize / SHORTEST_NAME + 1);
                Failure::needs_workspace(
                    room_for(names, names, len).saturating_add(self.workspace_for_options),
                )
            }
            _ => failure,
        })
    }

    fn rewind(&mut self) -> bool {
        false
    }
}
