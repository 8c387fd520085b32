//! Where in the document the reader is. The *envelope* is all of the root value outside its links.

use crate::Failure;
use crate::json::{Cursor, Str};

/// The root members that a failure can name.
#[rustfmt::skip]
pub(super) const ROOT_MEMBERS: [&str; 13] = [
    "action_count", "action_hash_version", "attestation_hash", "chain_head", "chain_tip", "chain_valid",
    "event_type_counts", "kind", "links", "receipts", "total_kry", "usd_equivalent", "veracity",
];

/// What the reader does with the text that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// Only the syntax matters here.
    Skip,
    Keep,
    /// A skipped number is kept until it ends, since one out of range is a syntax error.
    SkipNumber,
}

#[derive(Clone, Debug)]
pub(super) struct Position {
    pub mode: Mode,
    pub root_is_object: bool,
    /// Where the current stretch of the envelope began. `None` outside the root and inside the links.
    pub envelope_start: Option<u64>,
    /// The envelope's bytes before that stretch.
    envelope_bytes: u64,
    /// The offset of the latest `links` array.
    pub links_at: Option<u64>,
    pub in_links: bool,
    /// The latest `links` member is not an array.
    pub links_malformed: bool,
    /// The offset of the open link.
    pub link_start: Option<u64>,
    /// Where the text ended before the open link, to which it returns once the link is checked.
    pub before_link: Cursor,
    pub longest_link: u64,
    pub links_read: u64,
    /// The offset of the value of each of [`ROOT_MEMBERS`], or 0 if it has not come.
    member_offsets: [u64; ROOT_MEMBERS.len()],
}

impl Position {
    pub const START: Self = Self {
        mode: Mode::Skip,
        root_is_object: false,
        envelope_start: None,
        envelope_bytes: 0,
        links_at: None,
        in_links: false,
        links_malformed: false,
        link_start: None,
        before_link: Cursor::START,
        longest_link: 0,
        links_read: 0,
        member_offsets: [0; ROOT_MEMBERS.len()],
    };

    /// Bytes of the envelope up to `offset`.
    #[inline(never)]
    pub fn envelope_bytes(&self, offset: u64) -> u64 {
        self.envelope_bytes + self.envelope_start.map_or(0, |start| offset - start)
    }

    pub fn leave_envelope(&mut self, offset: u64) {
        self.envelope_bytes = self.envelope_bytes(offset);
        self.envelope_start = None;
    }

    #[inline]
    pub fn leave_link(&mut self, offset: u64) {
        self.longest_link = self.longest_link.max(self.link_start.take().map_or(0, |start| offset - start));
        self.links_read += 1;
    }

    pub fn note_member(&mut self, key: Str, offset: u64) {
        let mut members = ROOT_MEMBERS.iter().zip(&mut self.member_offsets);
        if let Some((_, known)) = members.find(|(name, _)| name.as_bytes() == key.spelling()) {
            *known = offset;
        }
    }

    /// Gives a failure in the envelope the offset of the root member that holds it.
    pub fn place(&self, mut failure: Failure) -> Failure {
        if let (None, Some(field)) = (failure.link, failure.field) {
            let mut members = ROOT_MEMBERS.iter().zip(&self.member_offsets);
            if let Some((_, &offset)) = members.find(|&(name, &offset)| offset > 0 && field.starts_with(name))
            {
                failure.offset = Some(offset);
            }
        }
        failure
    }
}
