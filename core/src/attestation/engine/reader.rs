//! Follows the scanner through the document. It keeps the envelope and one link at a time as canonical text,
//! and tells the rules when the links begin and when each one is complete.

use super::progress::{Mode, Progress};
use super::rules::Rules;
use crate::json::{Canonical, Kind, LONGEST_NUMBER, Pattern, Place, PlainMember, Sink};
use crate::{Failure, Reason};

const ROOT: u8 = 0;
const ROOT_MEMBER: u8 = 1;
const LINK: u8 = 2;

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
        progress.note_member(key, offset);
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
        } else if !self.text.touch(LONGEST_NUMBER) {
            return None;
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
        } else if matches!(member.kind, Kind::Integer | Kind::Float) && !self.text.touch(member.value.len()) {
            // Cut across chunks, this number would have filled the workspace.
            self.text.push(member.value);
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
