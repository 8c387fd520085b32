//! Follows the scanner through the document. It keeps the envelope and one link at a time as canonical text,
//! and tells the rules when the links begin and when each one is complete.

use super::fast_link::LinkPattern;
use super::pass::Pass;
use super::position::{Mode, Position};
use super::rules::{CheckedLink, MAX_FIELDS, Rules};
use crate::attestation::link::{Link, LinkText};
use crate::attestation::workspace::Workspace;
use crate::json::{Kind, Place, PlainMember, Sink};
use crate::{Failure, Reason};

/// The depths at which the reader has something to do. Below them it only keeps or skips text.
const ROOT: u8 = 0;
const ROOT_MEMBER: u8 = 1;
const LINK: u8 = 2;

pub(super) struct Reader<'a> {
    pub pass: &'a mut Pass,
    pub position: &'a mut Position,
    pub rules: &'a mut Rules,
    pub workspace: Workspace<'a>,
    /// How the latest link was laid out. Firmware has no stack to spare for this, and gives `None`.
    pub pattern: Option<&'a mut Option<LinkPattern>>,
}

impl Reader<'_> {
    fn begin_root(&mut self, kind: Kind, offset: u64) {
        self.position.envelope_start = Some(offset);
        self.position.root_is_object = kind == Kind::Object;
        if self.position.root_is_object {
            self.position.mode = Mode::Keep;
        }
    }

    fn begin_root_member(&mut self, kind: Kind, offset: u64) {
        let key = self.workspace.text.last_key();
        self.position.note_member(key, offset);
        let is_links = key.spelling() == b"links";
        let is_late = self.position.links_at.is_some() && (is_links || self.rules.needed_before_links(key));
        if is_late && matches!(self.pass, Pass::First) {
            *self.pass = Pass::Learning { late_member: offset };
        }
        if is_links {
            self.position.links_malformed = kind != Kind::Array;
        }
        if is_links && kind == Kind::Array {
            self.begin_links(offset);
        }
    }

    fn begin_links(&mut self, offset: u64) {
        // For a later pass, the rules were started at the end of the one before.
        if matches!(self.pass, Pass::First)
            && let Some(root) = self.workspace.text.members()
        {
            self.rules.begin_links(&root);
        }
        if self.pass.checks_links_at(Some(offset)) {
            self.workspace.begin_totals();
        }
        let position = &mut self.position;
        position.leave_envelope(offset);
        (position.links_at, position.in_links, position.mode) = (Some(offset), true, Mode::Skip);
    }

    fn end_links(&mut self, offset: u64) {
        let position = &mut self.position;
        (position.envelope_start, position.in_links, position.mode) = (Some(offset), false, Mode::Keep);
    }

    /// Once a link has failed or the workspace is full, later links can change the verdict only by their syntax.
    #[inline]
    fn checks_links(&self) -> bool {
        self.rules.failure.is_none()
            && !self.workspace.is_full()
            && self.pass.checks_links_at(self.position.links_at)
    }

    #[inline]
    fn begin_link(&mut self, kind: Kind, offset: u64) {
        self.position.link_start = Some(offset);
        if !self.checks_links() {
            return;
        }
        if kind == Kind::Object {
            (self.position.before_link, self.position.mode) = (self.workspace.text.cursor, Mode::Keep);
        } else {
            self.fail_link(Reason::NotAnObject.into());
        }
    }

    /// Ends a link that the scanner has read.
    #[inline(never)]
    fn end_link(&mut self, offset: u64) {
        let Workspace { text, multipliers, .. } = &mut self.workspace;
        if core::mem::replace(&mut self.position.mode, Mode::Skip) == Mode::Keep
            && let Some(members) = text.members()
        {
            let mut values = [None; MAX_FIELDS];
            members.pick(self.rules.field_names(), &mut values);
            let link = Link { text: LinkText::InMembers(&members), values: &values, floats: &[] };
            let checked = self.rules.check_link(&link, multipliers);
            text.discard_since(&self.position.before_link);
            self.record(checked);
        }
        self.position.leave_link(offset);
    }

    /// Reads the link that `text` starts with, and returns its length. `None` leaves it to the scanner.
    #[inline(never)]
    fn fast_link(&mut self, text: &[u8], offset: u64) -> Option<usize> {
        let is_checked = self.checks_links();
        let pattern = self.pattern.as_deref_mut()?;
        let found = match pattern.as_ref().and_then(|pattern| pattern.find_values(text)) {
            Some(found) => found,
            None => pattern.insert(LinkPattern::learn(text, self.rules.field_names())?).find_values(text)?,
        };
        self.position.link_start = Some(offset);
        if is_checked {
            let whole = pattern.as_mut()?.canonical_link::<MAX_FIELDS>(&found)?;
            let link =
                Link { text: LinkText::Whole(whole.text), values: &whole.values, floats: &whole.floats };
            let checked = self.rules.check_link(&link, self.workspace.multipliers);
            self.record(checked);
        }
        self.position.leave_link(offset + found.link_len as u64);
        Some(found.link_len)
    }

    #[inline]
    fn record(&mut self, checked: Result<CheckedLink, Failure>) {
        if let Err(failure) =
            checked.and_then(|checked| Ok(self.rules.record(&checked, &mut self.workspace)?))
        {
            self.fail_link(failure);
        }
    }

    #[cold]
    fn fail_link(&mut self, failure: Failure) {
        let (link, offset) = (Some(self.rules.links_passed()), self.position.link_start);
        self.rules.failure = Some(Failure { link, offset, ..failure }.into());
    }

    #[inline(never)]
    fn begin_outer(&mut self, kind: Kind, Place { depth, offset }: Place) {
        match depth {
            ROOT => self.begin_root(kind, offset),
            ROOT_MEMBER if self.position.root_is_object => self.begin_root_member(kind, offset),
            LINK if self.position.in_links => self.begin_link(kind, offset),
            _ => {}
        }
    }

    #[inline(never)]
    fn end_outer(&mut self, kind: Kind, place: Place) -> Result<(), Reason> {
        let is_link = place.depth == LINK && self.position.in_links;
        // The root and a link are never closed as text, which would copy them: the rules read their members in place.
        if !(kind == Kind::Object && (is_link || place.depth == ROOT)) {
            self.end_inner(kind, place)?;
        }
        match place.depth {
            ROOT => self.position.leave_envelope(place.offset),
            ROOT_MEMBER if self.position.in_links => self.end_links(place.offset),
            _ if is_link => self.end_link(place.offset),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn end_inner(&mut self, kind: Kind, place: Place) -> Result<(), Reason> {
        match self.position.mode {
            Mode::Keep => self.workspace.text.end(kind, place),
            Mode::Skip => Ok(()),
            Mode::SkipNumber => {
                self.position.mode = Mode::Skip;
                self.workspace.text.discard_number(kind)
            }
        }
    }

    /// The sink for the text, unless it is being skipped.
    #[inline(always)]
    fn kept_text(&mut self) -> Option<&mut impl Sink> {
        (self.position.mode != Mode::Skip).then_some(&mut self.workspace.text)
    }
}

impl Sink for Reader<'_> {
    fn whole_members_from() -> u8 {
        LINK + 1
    }

    #[inline(always)]
    fn member(&mut self, member: PlainMember) {
        if let Some(text) = self.kept_text() {
            text.member(member);
        }
    }

    #[inline]
    fn whole_object(&mut self, text: &[u8], Place { depth, offset }: Place) -> Option<usize> {
        (depth == LINK && self.position.in_links).then(|| self.fast_link(text, offset))?
    }

    #[inline]
    fn begin(&mut self, kind: Kind, place: Place) {
        if place.depth <= LINK {
            self.begin_outer(kind, place);
        }
        if kind == Kind::Integer && self.position.mode == Mode::Skip {
            self.position.mode = Mode::SkipNumber;
        }
        if let Some(text) = self.kept_text() {
            text.begin(kind, place);
        }
    }

    #[inline]
    fn end(&mut self, kind: Kind, place: Place) -> Result<(), Reason> {
        if place.depth <= LINK { self.end_outer(kind, place) } else { self.end_inner(kind, place) }
    }

    #[inline]
    fn begin_key(&mut self) {
        if let Some(text) = self.kept_text() {
            text.begin_key();
        }
    }

    #[inline]
    fn end_key(&mut self) {
        if let Some(text) = self.kept_text() {
            text.end_key();
        }
    }

    #[inline]
    fn text(&mut self, piece: &[u8]) {
        if let Some(text) = self.kept_text() {
            text.text(piece);
        }
    }

    #[inline]
    fn character(&mut self, code_point: u32) {
        if let Some(text) = self.kept_text() {
            text.character(code_point);
        }
    }
}
