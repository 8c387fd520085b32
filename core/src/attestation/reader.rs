//! Follows the scanner through the document. It keeps the envelope and one link at a time as canonical text,
//! and tells the rules when the links begin and when each one is complete.

use super::rules::Rules;
use crate::json::{Canonical, Cursor, Kind, Pattern, Place, PlainMember, Sink};
use crate::{Failure, Reason};

const ROOT: u8 = 0;
const ROOT_MEMBER: u8 = 1;
const LINK: u8 = 2;

/// The root members that a failure can name.
#[rustfmt::skip]
const PLACED_MEMBERS: [&str; 13] = [
    "action_count", "action_hash_version", "attestation_hash", "chain_head", "chain_tip", "chain_valid",
    "event_type_counts", "kind", "links", "receipts", "total_kry", "usd_equivalent", "veracity",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Keep,
    /// Only the syntax matters here.
    Skip,
    /// A skipped number is kept until it ends, since one out of range is a syntax error.
    SkipNumber,
}

/// Where the reader is, and what it has passed.
#[derive(Clone, Debug)]
pub(super) struct Progress {
    mode: Mode,
    pub root_is_object: bool,
    /// Where the current stretch of the envelope began. `None` outside the root and inside the links.
    envelope_start: Option<u64>,
    /// The offset of the last `links` array so far.
    pub last_links: Option<u64>,
    /// In a second pass: where the first found that array.
    pub expected_links: Option<u64>,
    in_links: bool,
    /// The last `links` member is not an array.
    pub links_malformed: bool,
    /// The offset of the open link.
    pub link_start: Option<u64>,
    before_link: Cursor,
    /// The first root member that came too late for one pass.
    pub late_member: Option<u64>,
    member_offsets: [u64; PLACED_MEMBERS.len()],
    /// The envelope's bytes before `envelope_start`.
    envelope_bytes: u64,
    pub longest_link: u64,
    pub links_seen: u64,
}

impl Progress {
    pub const fn new(expected_links: Option<u64>) -> Self {
        Self {
            mode: Mode::Skip,
            root_is_object: false,
            envelope_start: None,
            last_links: None,
            expected_links,
            in_links: false,
            links_malformed: false,
            link_start: None,
            before_link: Cursor::at(0),
            late_member: None,
            member_offsets: [0; PLACED_MEMBERS.len()],
            envelope_bytes: 0,
            longest_link: 0,
            links_seen: 0,
        }
    }

    /// Bytes of the root value outside its links, up to `offset`.
    pub fn envelope_bytes(&self, offset: u64) -> u64 {
        self.envelope_bytes + self.envelope_start.map_or(0, |start| offset - start)
    }

    fn leave_envelope(&mut self, offset: u64) {
        self.envelope_bytes = self.envelope_bytes(offset);
        self.envelope_start = None;
    }

    #[inline]
    fn pass_link(&mut self, end: u64) {
        self.longest_link = self.longest_link.max(self.link_start.take().map_or(0, |start| end - start));
        self.links_seen += 1;
    }

    /// Gives a failure in the envelope the offset of the root member that holds it.
    pub fn place(&self, failure: Failure) -> Failure {
        let holds_it =
            |name: &str| failure.link.is_none() && failure.field.is_some_and(|field| field.starts_with(name));
        let mut members = PLACED_MEMBERS.into_iter().zip(self.member_offsets);
        members
            .find(|&(name, offset)| offset > 0 && holds_it(name))
            .map_or(failure, |(_, offset)| failure.at(offset))
    }
}

pub(super) struct Reader<'a, 'w> {
    pub progress: &'a mut Progress,
    pub rules: &'a mut Rules,
    pub text: Canonical<'w>,
    /// How the latest links were laid out. It takes no space where it is never used.
    pattern: [Option<Pattern>; crate::FAVOURS_SPEED as usize],
}

impl<'a, 'w> Reader<'a, 'w> {
    pub const fn new(progress: &'a mut Progress, rules: &'a mut Rules, text: Canonical<'w>) -> Self {
        Self { progress, rules, text, pattern: [const { None }; crate::FAVOURS_SPEED as usize] }
    }

    fn begin_root(&mut self, kind: Kind, offset: u64) {
        self.progress.envelope_start = Some(offset);
        self.progress.root_is_object = kind == Kind::Object;
        if self.progress.root_is_object {
            self.progress.mode = Mode::Keep;
        }
    }

    fn begin_root_member(&mut self, kind: Kind, offset: u64) {
        let Self { progress, rules, text, .. } = self;
        let key = text.last_key();
        if let Some((_, known)) = PLACED_MEMBERS
            .iter()
            .zip(&mut progress.member_offsets)
            .find(|(name, _)| name.as_bytes() == key.spelling())
        {
            *known = offset;
        }
        let is_links = key.spelling() == b"links";
        let is_late = progress.last_links.is_some() && (is_links || rules.is_too_late(key));
        if is_late && progress.expected_links.is_none() {
            progress.late_member.get_or_insert(offset);
        }
        if is_links {
            progress.links_malformed = kind != Kind::Array;
        }
        if is_links && kind == Kind::Array {
            match progress.expected_links {
                None if !is_late => rules.begin_links(text),
                Some(expected) if expected == offset => rules.begin_foreseen_links(text),
                _ => {}
            }
            progress.leave_envelope(offset);
            (progress.last_links, progress.in_links, progress.mode) = (Some(offset), true, Mode::Skip);
        }
    }

    fn end_links(&mut self, offset: u64) {
        let progress = &mut self.progress;
        (progress.envelope_start, progress.in_links, progress.mode) = (Some(offset), false, Mode::Keep);
    }

    #[inline]
    fn begin_link(&mut self, kind: Kind, offset: u64) {
        self.progress.link_start = Some(offset);
        if self.skips_links() {
            return;
        }
        if self.rules.chain.links == u32::MAX {
            self.fail_link(Reason::TooManyLinks.into());
        } else if kind != Kind::Object {
            self.fail_link(Reason::NotAnObject.into());
        } else {
            (self.progress.before_link, self.progress.mode) = (self.text.cursor, Mode::Keep);
        }
    }

    #[inline]
    fn end_link(&mut self, offset: u64) {
        if self.progress.mode == Mode::Keep {
            self.progress.mode = Mode::Skip;
            if let Err(failure) = self.rules.check_link(&mut self.text, &self.progress.before_link) {
                self.fail_link(failure);
            }
        }
        self.progress.pass_link(offset);
    }

    #[inline]
    fn skips_links(&self) -> bool {
        let Progress { late_member, expected_links, last_links, .. } = *self.progress;
        let is_overridden = expected_links.is_some() && expected_links != last_links;
        self.rules.failure.is_some() || late_member.is_some() || is_overridden
    }

    /// Reads the link that `text` starts with in one go, if it is plain enough, and returns its length. The outcome
    /// is that of `begin_link` and `end_link`, down to the workspace taken.
    #[inline(never)]
    fn whole_link(&mut self, text: &[u8], offset: u64) -> Option<usize> {
        let (is_skipped, pattern) = (self.skips_links(), self.pattern.first_mut()?);
        let fit = match pattern.as_ref().and_then(|pattern| pattern.fit(text)) {
            Some(fit) => fit,
            None => pattern.insert(Pattern::learn(text, self.rules.link_fields())?).fit(text)?,
        };
        self.progress.link_start = Some(offset);
        if !is_skipped {
            let link = pattern.as_mut()?.flatten(&fit)?;
            if self.rules.chain.links == u32::MAX || !self.text.touch(link.working_size) {
                return None;
            }
            if let Err(failure) = self.rules.check_flat_link(&link, &mut self.text) {
                self.fail_link(failure);
            }
        }
        self.progress.pass_link(offset + fit.len as u64);
        Some(fit.len)
    }

    #[cold]
    fn fail_link(&mut self, failure: Failure) {
        let (link, offset) = (Some(self.rules.chain.links), self.progress.link_start);
        self.rules.failure = Some(Failure { link, offset, ..failure });
    }

    #[inline(never)]
    fn begin_outer(&mut self, kind: Kind, Place { depth, offset }: Place) {
        match depth {
            ROOT => self.begin_root(kind, offset),
            ROOT_MEMBER if self.progress.root_is_object => self.begin_root_member(kind, offset),
            LINK if self.progress.in_links => self.begin_link(kind, offset),
            _ => {}
        }
    }

    /// The root and each link stay open as text: the rules read their members where they stand.
    #[inline(never)]
    fn end_outer(&mut self, kind: Kind, place: Place) -> Result<(), Reason> {
        let is_link = place.depth == LINK && self.progress.in_links;
        if !(kind == Kind::Object && (is_link || place.depth == ROOT)) {
            self.end_inner(kind, place)?;
        }
        match place.depth {
            ROOT => self.progress.leave_envelope(place.offset),
            ROOT_MEMBER if self.progress.in_links => self.end_links(place.offset),
            _ if is_link => self.end_link(place.offset),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn end_inner(&mut self, kind: Kind, place: Place) -> Result<(), Reason> {
        match self.progress.mode {
            Mode::Keep => self.text.end(kind, place),
            Mode::Skip => Ok(()),
            Mode::SkipNumber => {
                self.progress.mode = Mode::Skip;
                self.text.discard_number(kind)
            }
        }
    }
}

impl Sink for Reader<'_, '_> {
    fn whole_members_from() -> u8 {
        LINK + 1
    }

    #[inline(always)]
    fn member(&mut self, member: PlainMember) {
        if self.progress.mode != Mode::Skip {
            self.text.member(member);
        }
    }

    #[inline]
    fn whole_object(&mut self, text: &[u8], Place { depth, offset }: Place) -> Option<usize> {
        (depth == LINK && self.progress.in_links).then(|| self.whole_link(text, offset))?
    }

    #[inline]
    fn begin(&mut self, kind: Kind, place: Place) {
        if place.depth <= LINK {
            self.begin_outer(kind, place);
        }
        if kind == Kind::Integer && self.progress.mode == Mode::Skip {
            self.progress.mode = Mode::SkipNumber;
        }
        if self.progress.mode != Mode::Skip {
            self.text.begin(kind, place);
        }
    }

    #[inline]
    fn end(&mut self, kind: Kind, place: Place) -> Result<(), Reason> {
        if place.depth <= LINK { self.end_outer(kind, place) } else { self.end_inner(kind, place) }
    }

    #[inline]
    fn begin_key(&mut self) {
        if self.progress.mode != Mode::Skip {
            self.text.begin_key();
        }
    }

    #[inline]
    fn end_key(&mut self) {
        if self.progress.mode != Mode::Skip {
            self.text.end_key();
        }
    }

    #[inline]
    fn text(&mut self, text: &[u8]) {
        if self.progress.mode != Mode::Skip {
            self.text.text(text);
        }
    }

    #[inline]
    fn character(&mut self, code_point: u32) {
        if self.progress.mode != Mode::Skip {
            self.text.character(code_point);
        }
    }
}
