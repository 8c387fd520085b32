//! The reader's place in the document, kept between chunks.

use crate::Failure;
use crate::json::{Cursor, Str};

/// The root members that a failure can name.
#[rustfmt::skip]
const PLACED_MEMBERS: [&str; 13] = [
    "action_count", "action_hash_version", "attestation_hash", "chain_head", "chain_tip", "chain_valid",
    "event_type_counts", "kind", "links", "receipts", "total_kry", "usd_equivalent", "veracity",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Keep,
    /// Only the syntax matters here.
    Skip,
    /// A skipped number is kept until it ends, since one out of range is a syntax error.
    SkipNumber,
}

/// Where the reader is, and what it has passed.
#[derive(Clone, Debug)]
pub(super) struct Progress {
    pub mode: Mode,
    pub root_is_object: bool,
    /// Where the current stretch of the envelope began. `None` outside the root and inside the links.
    pub envelope_start: Option<u64>,
    /// The offset of the last `links` array so far.
    pub last_links: Option<u64>,
    /// In a second pass: where the first found that array.
    pub expected_links: Option<u64>,
    pub in_links: bool,
    /// The last `links` member is not an array.
    pub links_malformed: bool,
    /// The offset of the open link.
    pub link_start: Option<u64>,
    pub before_link: Cursor,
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

    pub fn leave_envelope(&mut self, offset: u64) {
        self.envelope_bytes = self.envelope_bytes(offset);
        self.envelope_start = None;
    }

    #[inline]
    pub fn pass_link(&mut self, end: u64) {
        self.longest_link = self.longest_link.max(self.link_start.take().map_or(0, |start| end - start));
        self.links_seen += 1;
    }

    pub fn note_member(&mut self, key: Str, offset: u64) {
        let mut members = PLACED_MEMBERS.iter().zip(&mut self.member_offsets);
        if let Some((_, known)) = members.find(|(name, _)| name.as_bytes() == key.spelling()) {
            *known = offset;
        }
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
