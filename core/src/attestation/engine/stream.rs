//! The life of one verification: its limits, its workspace and its passes over the input.

use super::anchor::{Anchor, Malformed};
use super::ids::ENTRY_SIZE;
use super::progress::Progress;
use super::reader::Reader;
use super::rules::Rules;
use super::savings::magnitude::Multipliers;
use super::savings::{NODE_SIZE, Policy};
use super::{Attestation, MIN_WORKSPACE, Options};
use crate::json::{Canonical, Cursor, MAX_EXPANSION, Scanner};
use crate::{Failure, Reason};

/// A link of up to this many bytes is always checked. A real one has about 600.
pub const MAX_LINK_BYTES: u64 = 16 << 20;

/// The same for all of the root value outside its links.
pub const MAX_ENVELOPE_BYTES: u64 = 16 << 20;

/// Limits are checked at multiples of this offset only, so that it cannot matter where the caller cuts.
const CHECKPOINT: u64 = 64 << 10;

/// The most that a link leaves behind: an id, a promotion, a tier and an event type.
const MAX_KEPT_PER_LINK: usize = 2 * ENTRY_SIZE + 2 * NODE_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Reading,
    /// A root member came too late, and [`Stream::rewind`] may follow.
    Interval,
    Finished,
}

/// Verifies an attestation that arrives in pieces, holding one link at a time.
///
/// Every call takes the same workspace. It holds no pointers, so between calls it may be moved, or enlarged
/// if its contents stay at its start. At most 4 GiB of it are used.
///
/// ```
/// use kryverify::attestation::{MIN_WORKSPACE, Options, Stream};
///
/// let mut workspace = [0; MIN_WORKSPACE];
/// let mut stream = Stream::new(&Options::default(), &mut workspace);
/// for chunk in include_bytes!("../../../examples/records/action.json").chunks(255) {
///     stream.update(&mut workspace, chunk);
/// }
/// assert!(stream.finish(&mut workspace)?.links > 0);
/// # Ok::<(), kryverify::Failure>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stream {
    phase: Phase,
    /// Bytes taken in this pass.
    offset: u64,
    scanner: Scanner,
    cursor: Cursor,
    progress: Progress,
    rules: Rules,
    workspace_len: usize,
    bad_anchor: Option<Malformed>,
    /// The verdict, if no further input can change it.
    stopped: Option<Failure>,
}

impl Stream {
    /// Starts a verification. Nothing that `options` points to is needed afterwards, so the workspace must hold its
    /// multipliers already.
    pub fn new(options: &Options, workspace: &mut [u8]) -> Self {
        let mut text = Canonical::resume(Cursor::at(0), workspace);
        let multipliers = options.multipliers.map(|multipliers| Multipliers::store(multipliers, &mut text));
        let anchor = options.anchor.map(Anchor::parse);
        let policy = Policy {
            allow_legacy: options.allow_legacy,
            multipliers: multipliers.and_then(Result::ok).unwrap_or(Multipliers::Published),
        };
        Self {
            phase: Phase::Reading,
            offset: 0,
            scanner: Scanner::new(),
            cursor: text.cursor,
            progress: Progress::new(None),
            rules: Rules::new(options.profile, policy, anchor.and_then(Result::ok)),
            workspace_len: text.buffer.len(),
            bad_anchor: anchor.and_then(Result::err),
            stopped: multipliers.and_then(Result::err),
        }
    }

    /// A workspace size with which no input can run short in the next `chunk_len` bytes, or in [`Self::finish`].
    ///
    /// A caller with a heap enlarges its workspace to this before each update. Most of it stays untouched.
    /// It is 0 once the workspace has run short, since enlarging it comes too late then.
    pub fn workspace_wanted(&self, chunk_len: usize) -> usize {
        if self.cursor.is_full() {
            return 0;
        }
        // A link that leaves something behind is over 100 bytes long, so two bytes for each cover that.
        let for_chunk = chunk_len.saturating_mul(MAX_EXPANSION + 2);
        let for_text = self.cursor.len().saturating_mul(3).max(self.cursor.peak());
        let for_ids = self.rules.chain.ids.size();
        let size = for_chunk.saturating_add(for_text).saturating_add(for_ids).saturating_add(MIN_WORKSPACE);
        // Each enlargement moves the ids, so the size grows in steps that keep the total work linear.
        size | usize::MAX.unbounded_shr(size.leading_zeros() + 4)
    }

    /// The links that have passed so far in this pass. It measures progress, and is no verdict on them.
    pub const fn links_passed(&self) -> u32 {
        self.rules.chain.links
    }

    /// The links that have been read so far in this pass, whether they passed, failed or were skipped.
    pub const fn links_read(&self) -> u64 {
        self.progress.links_seen
    }

    /// Reads the next piece, of any length. Returns false once more input cannot change the verdict, which
    /// only [`Self::finish`] gives.
    pub fn update(&mut self, workspace: &mut [u8], chunk: &[u8]) -> bool {
        if self.stopped.is_none() {
            self.stopped = self.resume(workspace).and_then(|text| self.read(text, chunk)).err();
        }
        self.stopped.is_none()
    }

    /// The verdict on everything read. A syntax error outranks a failed check, wherever the two stand.
    ///
    /// [`Reason::MemberOrder`] means that the root members are in neither the producer's nor sorted order.
    pub fn finish(&mut self, workspace: &mut [u8]) -> Result<Attestation, Failure> {
        let text = self.stopped.take().map_or_else(|| self.resume(workspace), Err);
        self.phase = Phase::Finished;
        self.judge(text?)
    }

    /// After [`Reason::MemberOrder`], prepares to read the document again from its first byte. Returns false at any
    /// other time.
    ///
    /// The verdict is then on the bytes of the second pass alone. The first only told what to expect, and a document
    /// that turns out otherwise gets [`Reason::BadArgument`].
    pub fn rewind(&mut self) -> bool {
        if self.phase != Phase::Interval {
            return false;
        }
        (self.phase, self.offset, self.scanner) = (Phase::Reading, 0, Scanner::new());
        self.cursor = Cursor::at(self.rules.policy.multipliers.size());
        self.progress = Progress::new(self.progress.last_links);
        true
    }

    fn resume<'w>(&mut self, workspace: &'w mut [u8]) -> Result<Canonical<'w>, Failure> {
        let mut text = Canonical::resume(self.cursor, workspace);
        if self.phase != Phase::Reading {
            return Err(Reason::BadState.into());
        } else if text.buffer.len() < self.workspace_len {
            return Err(Reason::WorkspaceShrank.into());
        } else if text.buffer.len() > self.workspace_len {
            self.rules.chain.ids.relocate(&mut text, self.workspace_len);
            self.workspace_len = text.buffer.len();
        }
        Ok(text)
    }

    fn read(&mut self, text: Canonical, mut chunk: &[u8]) -> Result<(), Failure> {
        let mut reader = Reader::new(&mut self.progress, &mut self.rules, text);
        while !chunk.is_empty() {
            let room = CHECKPOINT - self.offset % CHECKPOINT;
            let (piece, rest) = chunk.split_at_checked(room as usize).unwrap_or((chunk, &[]));
            (chunk, self.offset) = (rest, self.offset + piece.len() as u64);
            self.scanner.scan(piece, &mut reader)?;
            if self.offset.is_multiple_of(CHECKPOINT) {
                check_limits(&reader, self.offset)?;
            }
        }
        self.cursor = reader.text.cursor;
        Ok(())
    }

    fn judge(&mut self, text: Canonical) -> Result<Attestation, Failure> {
        let mut reader = Reader::new(&mut self.progress, &mut self.rules, text);
        self.scanner.scan_end(&mut reader)?;
        let Reader { mut text, .. } = reader;
        if self.progress.root_is_object
            && let Some(envelope) = text.members()
        {
            self.rules.repeated_key |= envelope.had_repeats;
        }
        if text.cursor.is_full() {
            return Err(Failure::needs_workspace(self.ample_workspace()));
        }
        if !self.progress.root_is_object {
            return Err(Reason::NotAnObject.into());
        }
        if let Some(malformed) = self.bad_anchor {
            return Err(malformed.into());
        }
        if self.progress.links_malformed {
            return Err(self.progress.place(Reason::NotAnArray.in_field("links")));
        }
        if self.progress.expected_links.is_some_and(|expected| self.progress.last_links != Some(expected)) {
            return Err(Reason::BadArgument.into());
        }
        if let Some(offset) = self.progress.late_member {
            self.rules.foresee(&mut text);
            self.phase = Phase::Interval;
            return Err(Failure::new(Reason::MemberOrder).at(offset));
        }
        self.rules.finish(&mut text).map_err(|failure| self.progress.place(failure))
    }

    /// Enough for the document just read, whatever its text grows to.
    fn ample_workspace(&self) -> usize {
        let text = self.progress.envelope_bytes(self.offset) + self.progress.longest_link;
        let size = text * MAX_EXPANSION as u64 + self.progress.links_seen * MAX_KEPT_PER_LINK as u64;
        let fixed = MIN_WORKSPACE + self.rules.policy.multipliers.size();
        usize::try_from(size).unwrap_or(usize::MAX).saturating_add(fixed)
    }
}

fn check_limits(reader: &Reader, offset: u64) -> Result<(), Failure> {
    let progress = &reader.progress;
    if let Some(start) = progress.link_start.filter(|start| offset - start > MAX_LINK_BYTES) {
        return Err(Failure {
            link: progress.links_seen.try_into().ok(),
            ..Failure::new(Reason::LinkTooLarge).at(start)
        });
    }
    // With a full workspace the links may have gone unrecognised, and the verdict is NOT_CHECKED anyway.
    if progress.envelope_bytes(offset) > MAX_ENVELOPE_BYTES && !reader.text.cursor.is_full() {
        return Err(Failure::new(Reason::EnvelopeTooLarge).at(offset));
    }
    Ok(())
}
