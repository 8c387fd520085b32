//! The life of one verification: its passes over the input, its limits, and the order in which faults count.

use super::fast_link::{LinkPattern, MAX_WORKSPACE_SAVED};
use super::held_failure::HeldFailure;
use super::pass::{Learned, Pass};
use super::position::Position;
use super::reader::Reader;
use super::rules::{Rules, profile_of};
use crate::attestation::figures::{Attestation, Findings};
use crate::attestation::options::{HAS_SAVINGS, Options};
use crate::attestation::savings;
use crate::attestation::workspace::{Layout, MAX_KEPT_PER_LINK, MIN_WORKSPACE, Workspace};
use crate::json::{MAX_EXPANSION, Scanner};
use crate::{Failure, Reason, Streaming};

/// A link of up to this many bytes is always checked. A real one has about 600.
pub const MAX_LINK_BYTES: u64 = 16 << 20;

/// The same for all of the root value outside its links.
pub const MAX_ENVELOPE_BYTES: u64 = 16 << 20;

/// Limits are checked at multiples of this offset only, so that it cannot matter where the caller cuts.
const CHECKPOINT: u64 = 64 << 10;

/// Verifies a whole document, with its members in any order.
pub fn verify(document: &[u8], options: &Options, workspace: &mut [u8]) -> Result<Attestation, Failure> {
    let mut stream = Stream::default();
    stream.restart(options, workspace);
    stream.verify_whole(workspace, document)
}

/// Verifies an attestation that arrives in pieces, holding one link at a time.
///
/// Every call takes the same workspace. Between calls it may be moved, or enlarged if its contents stay at its start.
/// At most 4 GiB of it are used. Where the input is cut never turns one verdict into another, though in a workspace
/// that is nearly too small it can decide whether there is a verdict at all.
///
/// This loop takes any ledger. With the feature `std`, `host::verify_reader` is the same in one call.
///
/// ```
/// use kryverify::attestation::{Options, Stream};
///
/// let document = include_bytes!("../../../../examples/records/savings.json");
/// let mut workspace = Vec::new();
/// let mut stream = Stream::new(&Options::default(), &mut workspace);
/// let verified = loop {
///     for chunk in document.chunks(255) {
///         workspace.resize(stream.workspace_wanted(chunk.len()).max(workspace.len()), 0);
///         stream.update(&mut workspace, chunk);
///     }
///     let verdict = stream.finish(&mut workspace);
///     if !stream.rewind() {
///         break verdict?;
///     }
/// };
/// assert_eq!(verified.links, 8);
/// # Ok::<(), kryverify::Failure>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stream {
    pass: Pass,
    scanner: Scanner,
    position: Position,
    layout: Layout,
    rules: Rules,
    /// It is reported only at the end, since a syntax error in the document outranks it.
    bad_anchor: Option<HeldFailure>,
    /// The verdict, if no further input can change it.
    stopped: Option<HeldFailure>,
}

/// A stream that has not started. It gives [`Reason::BadState`] until [`Stream::restart`].
impl Default for Stream {
    #[inline(never)]
    fn default() -> Self {
        Self {
            pass: Pass::Finished,
            scanner: Scanner::new(),
            position: Position::START,
            layout: Layout::EMPTY,
            rules: Rules::new(),
            bad_anchor: None,
            stopped: None,
        }
    }
}

impl Stream {
    /// Starts a verification. Nothing that `options` points to is needed afterwards, so the workspace must have room
    /// for its multipliers already.
    pub fn new(options: &Options, workspace: &mut [u8]) -> Self {
        let mut stream = Self::default();
        stream.restart(options, workspace);
        stream
    }

    /// Forgets everything, and starts as [`Self::new`] does. Firmware that keeps its stream in static memory saves a
    /// kilobyte of stack this way.
    #[inline(never)]
    pub fn restart(&mut self, options: &Options, workspace: &mut [u8]) {
        self.forget_all();
        let multipliers = options.multipliers.filter(|_| HAS_SAVINGS);
        (self.pass, self.layout) = (Pass::First, Layout::new(multipliers.unwrap_or_default(), workspace));
        if let Err(failure) = self.rules.set_options(options) {
            self.bad_anchor = Some(failure.into());
        }
        if let Some(Err(failure)) = multipliers.map(|list| savings::ensure_usable(list.iter().copied())) {
            self.stopped = Some(failure.into());
        }
    }

    /// In a frame of its own, so that the new state is off the stack again before the anchor is read.
    #[inline(never)]
    fn forget_all(&mut self) {
        *self = Self::default();
    }

    /// A workspace size with which no input can run short in the next `chunk_len` bytes, or in [`Self::finish`].
    ///
    /// A caller with a heap enlarges its workspace to this before each update. Most of it stays untouched.
    /// It is 0 once the workspace has run short, since enlarging it comes too late then.
    pub fn workspace_wanted(&self, chunk_len: usize) -> usize {
        self.layout.size_wanted(chunk_len)
    }

    /// The links that have passed so far in this pass. It measures progress, and is no verdict on them.
    pub const fn links_passed(&self) -> u32 {
        self.rules.links_passed()
    }

    /// The links that have been read so far in this pass, whether they passed, failed or were skipped.
    pub const fn links_read(&self) -> u64 {
        self.position.links_read
    }

    /// Reads the next piece, of any length. Returns false once more input cannot change the verdict, which
    /// only [`Self::finish`] gives.
    pub fn update(&mut self, workspace: &mut [u8], chunk: &[u8]) -> bool {
        if self.stopped.is_none() {
            let read = if crate::FAVOURS_SPEED {
                self.read(workspace, chunk, Some(&mut None))
            } else {
                self.read(workspace, chunk, None)
            };
            self.stopped = read.err().map(Into::into);
        }
        self.stopped.is_none()
    }

    /// The verdict on everything read. A syntax error outranks a failed check, wherever the two stand.
    ///
    /// Two refusals can be overcome by another pass: see [`Self::rewind`].
    pub fn finish(&mut self, workspace: &mut [u8]) -> Result<Attestation, Failure> {
        let ended =
            self.stopped.take().map_or_else(|| self.read_end(workspace), |failure| Err(failure.into()));
        if let Err(failure) = ended {
            self.pass = Pass::Finished;
            return Err(failure);
        }
        self.verdict(workspace)
    }

    /// Prepares to read the document again from its first byte, if that can give the verdict that [`Self::finish`] could
    /// not. Returns false at any other time. It can after:
    ///
    /// - [`Reason::MemberOrder`], when the root members are in neither the producer's nor sorted order.
    /// - [`Reason::WorkspaceTooSmall`], when the ids ascend and the workspace has room for the promotions and the
    ///   receipts that they name, though not for all ids. The workspace must keep its contents.
    ///
    /// Each happens at most once. The verdict is then on the bytes of the last pass alone. The earlier ones only told
    /// what to expect, and a document that turns out otherwise gets [`Reason::ChangedBetweenPasses`].
    pub fn rewind(&mut self) -> bool {
        let Pass::Between(learned) = self.pass else { return false };
        (self.pass, self.scanner, self.position) = (Pass::Again(learned), Scanner::new(), Position::START);
        self.layout.clear();
        true
    }

    /// After a refusal, the tier or event type whose declared total is wrong, if KRY does not define that name.
    #[cfg(feature = "alloc")]
    pub(crate) fn name_at_fault(&self) -> Option<crate::json::Str<'_>> {
        self.rules.name_at_fault()
    }

    fn reader<'a>(&'a mut self, workspace: &'a mut [u8]) -> Result<(&'a mut Scanner, Reader<'a>), Reason> {
        let Self { pass, scanner, position, layout, rules, .. } = self;
        if matches!(pass, Pass::Between(_) | Pass::Finished) {
            return Err(Reason::BadState);
        }
        Ok((
            scanner,
            Reader { pass, position, rules, workspace: Workspace::open(layout, workspace)?, pattern: None },
        ))
    }

    fn read(
        &mut self,
        workspace: &mut [u8],
        mut chunk: &[u8],
        pattern: Option<&mut Option<LinkPattern>>,
    ) -> Result<(), Failure> {
        let (scanner, mut reader) = self.reader(workspace)?;
        reader.pattern = pattern;
        while !chunk.is_empty() {
            let to_checkpoint = CHECKPOINT - scanner.offset() % CHECKPOINT;
            let piece;
            (piece, chunk) = chunk.split_at_checked(to_checkpoint as usize).unwrap_or((chunk, &[]));
            scanner.scan(piece, &mut reader)?;
            if scanner.offset().is_multiple_of(CHECKPOINT) {
                check_limits(&reader, scanner.offset())?;
            }
        }
        reader.workspace.close();
        Ok(())
    }

    /// Tells the scanner that the input has ended.
    #[inline(never)]
    fn read_end(&mut self, workspace: &mut [u8]) -> Result<(), Failure> {
        let (scanner, mut reader) = self.reader(workspace)?;
        scanner.scan_end(&mut reader)?;
        if !reader.position.root_is_object && !reader.workspace.is_full() {
            return Err(Reason::NotAnObject.into());
        }
        reader.workspace.close();
        Ok(())
    }

    /// Filling the findings in place spares firmware's stack a copy at each level of the rules.
    #[inline(never)]
    fn verdict(&mut self, workspace: &mut [u8]) -> Result<Attestation, Failure> {
        let mut findings = Findings::blank();
        match self.judge(workspace, &mut findings) {
            Ok(()) => Ok(Attestation(findings)),
            Err(failure) => Err(self.position.place(failure)),
        }
    }

    /// Judges the pass that has just ended. Of several faults, the first that this comes to is reported.
    #[inline(never)]
    fn judge(&mut self, workspace: &mut [u8], findings: &mut Findings) -> Result<(), Failure> {
        let (pass, ample_workspace) =
            (core::mem::replace(&mut self.pass, Pass::Finished), self.ample_workspace());
        let Self { position, layout, rules, .. } = self;
        let mut workspace = Workspace::open(layout, workspace)?;

        // This comes before the root members are sorted, since sorting them may overwrite the ids.
        let links = rules.resolve_ids(&mut workspace).map_err(with_room_for_any_cut);
        let seeks_targets = workspace.seeks_targets();
        let (root, totals) = workspace.root().ok_or(Failure::needs_workspace(ample_workspace))?;
        let profile = profile_of(&root)?;
        if let Some(failure) = self.bad_anchor {
            return Err(failure.into());
        }
        if position.links_malformed {
            return Err(Reason::NotAnArray.in_field("links"));
        }

        let learn = |rules: &Rules, with_links: bool| {
            let seal = if with_links { rules.seal(&root) } else { None };
            Learned::new(position.links_at, &root, seal.as_ref())
        };
        match pass {
            Pass::Learning { late_member } => {
                self.pass = Pass::Between(learn(rules, false));
                rules.begin_links(&root);
                return Err(Failure::new(Reason::MemberOrder).at(late_member));
            }
            Pass::Again(learned) if learned != learn(rules, seeks_targets) => {
                return Err(Reason::ChangedBetweenPasses.into());
            }
            _ => rules.check_profile(profile, &root)?,
        }
        if HAS_SAVINGS && matches!(links, Err(Failure { reason: Reason::WorkspaceTooSmall, .. })) {
            let learned = learn(rules, true);
            rules.begin_links(&root);
            if workspace.seek_targets() {
                self.pass = Pass::Between(learned);
            }
            return links;
        }
        links?;
        rules.judge(profile, &root, totals, findings)
    }

    /// Enough for the document just read, whatever its text grows to.
    fn ample_workspace(&self) -> usize {
        let text = self.position.envelope_bytes(self.scanner.offset()) + self.position.longest_link;
        let size = text * MAX_EXPANSION as u64 + self.position.links_read * MAX_KEPT_PER_LINK as u64;
        usize::try_from(size)
            .unwrap_or(usize::MAX)
            .saturating_add(MIN_WORKSPACE + self.layout.multipliers_size())
    }
}

impl Streaming for Stream {
    type Verified = Attestation;

    fn workspace_wanted(&self, chunk_len: usize) -> usize {
        self.workspace_wanted(chunk_len)
    }

    fn update(&mut self, workspace: &mut [u8], chunk: &[u8]) -> bool {
        self.update(workspace, chunk)
    }

    fn finish(&mut self, workspace: &mut [u8]) -> Result<Attestation, Failure> {
        self.finish(workspace)
    }

    fn rewind(&mut self) -> bool {
        self.rewind()
    }
}

/// A link that `fast_link` reads takes no workspace. If the caller's next try cuts it across two chunks, it goes through
/// the scanner and takes some, so the size that is named allows for that.
fn with_room_for_any_cut(failure: Failure) -> Failure {
    let room = if crate::FAVOURS_SPEED { MAX_WORKSPACE_SAVED } else { 0 };
    Failure { workspace_needed: failure.workspace_needed.map(|size| size.saturating_add(room)), ..failure }
}

fn check_limits(reader: &Reader, offset: u64) -> Result<(), Failure> {
    let position = &reader.position;
    if let Some(start) = position.link_start.filter(|start| offset - start > MAX_LINK_BYTES) {
        return Err(Failure {
            link: position.links_read.try_into().ok(),
            ..Failure::new(Reason::LinkTooLarge).at(start)
        });
    }
    // With a full workspace the links may have gone unrecognised, and the verdict is NOT_CHECKED anyway.
    if position.envelope_bytes(offset) > MAX_ENVELOPE_BYTES && !reader.workspace.is_full() {
        return Err(Failure::new(Reason::EnvelopeTooLarge).at(offset));
    }
    Ok(())
}
