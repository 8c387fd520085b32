//! Putting the members of an open object in canonical order.

use super::{Str, Value, runs};
use crate::sort::sort_by;

/// Stands before each open object and each of its members, and links them from the last to the first.
pub(super) struct Header {
    /// The header before this one. An object's own header names the member that holds the object.
    pub previous: usize,
    /// The length of `"key":`, or 0 in an object's own header.
    pub key_len: usize,
}

impl Header {
    pub const SIZE: usize = 8;

    #[inline]
    pub const fn to_bytes(&self) -> [u8; Self::SIZE] {
        (self.previous as u64 | (self.key_len as u64) << 32).to_le_bytes()
    }

    /// The header that `bytes` starts with, and what follows it.
    #[inline]
    fn split(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let (previous, rest) = bytes.split_first_chunk()?;
        let (key_len, rest) = rest.split_first_chunk()?;
        let [previous, key_len] = [previous, key_len].map(|field| u32::from_le_bytes(*field) as usize);
        Some((Self { previous, key_len }, rest))
    }

    /// Completes the header of a member that so far consists of its key.
    #[inline]
    pub fn record_key_len(member: &mut [u8]) {
        if let Some(([_, _, _, _, key_len @ ..], key)) = member.split_first_chunk_mut::<{ Self::SIZE }>() {
            *key_len = (key.len() as u32).to_le_bytes();
        }
    }
}

/// The string in `"key":`.
#[inline]
pub(super) const fn key_of(text: &[u8]) -> Str<'_> {
    match text {
        [_, spelling @ .., _, _] => Str::new(spelling),
        _ => Str::new(b""),
    }
}

/// One member in canonical spelling.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    /// `"key":value`.
    pub text: &'a [u8],
    key_len: usize,
}

impl<'a> Member<'a> {
    #[inline]
    pub fn key(self) -> Str<'a> {
        key_of(self.text.get(..self.key_len).unwrap_or_default())
    }

    #[inline]
    pub fn value(self) -> Value<'a> {
        Value::new(self.text.get(self.key_len..).unwrap_or_default())
    }
}

/// What is sorted in a member's place: its key's [`rank`], then its start and end in the buffer.
type Entry = [u8; 16];

/// Stands for a member whose key comes again later.
const OVERRIDDEN: Entry = [0; 16];

#[inline]
fn entry(rank: u64, start: usize, end: usize) -> Entry {
    let mut entry = [0; 16];
    let [ranked @ .., s0, s1, s2, s3, e0, e1, e2, e3] = &mut entry;
    *ranked = rank.to_le_bytes();
    [[*s0, *s1, *s2, *s3], [*e0, *e1, *e2, *e3]] = [(start as u32).to_le_bytes(), (end as u32).to_le_bytes()];
    entry
}

#[inline]
const fn unpack(entry: &Entry) -> (u64, usize, usize) {
    let [rank @ .., s0, s1, s2, s3, e0, e1, e2, e3] = *entry;
    let [start, end] = [u32::from_le_bytes([s0, s1, s2, s3]), u32::from_le_bytes([e0, e1, e2, e3])];
    (u64::from_le_bytes(rank), start as usize, end as usize)
}

#[inline]
fn member_at<'a>(text: &'a [u8], entry: &Entry) -> Member<'a> {
    let (_, start, end) = unpack(entry);
    match text.get(start..end).and_then(Header::split) {
        Some((header, text)) => Member { text, key_len: header.key_len },
        None => Member { text: b"", key_len: 0 },
    }
}

/// A number that orders most keys without reading them again: a lower rank means a lower key.
#[inline]
fn rank(member: Member) -> u64 {
    let key = member.key();
    // Where the key is short, the bytes after it are read and masked off.
    let Some(start) = member.text.get(1..).and_then(<[u8]>::first_chunk) else { return rank_unescaped(key) };
    let beyond_key = u64::MAX.checked_shr(8 * key.spelling().len().min(8) as u32).unwrap_or(0);
    if runs::has_backslash(*start) { rank_unescaped(key) } else { u64::from_be_bytes(*start) & !beyond_key }
}

#[cold]
fn rank_unescaped(key: Str) -> u64 {
    let mut start = [0; 8];
    for (byte, code_point) in start.iter_mut().zip(key.code_points()) {
        *byte = code_point.min(0x7F) as u8;
        if code_point >= 0x7F {
            break;
        }
    }
    u64::from_be_bytes(start)
}

/// Orders entries of equal rank by their whole keys, and marks all but the last of each repeated key.
fn settle_ties(text: &[u8], tied: &mut [Entry]) -> bool {
    let compare =
        |left: &Entry, right: &Entry| member_at(text, left).key().cmp(&member_at(text, right).key());
    if tied.is_sorted_by(|left, right| compare(left, right).is_lt()) {
        return false;
    }
    sort_by(tied, |left, right| compare(left, right).then(unpack(left).1.cmp(&unpack(right).1)).is_lt());
    let mut has_repeats = false;
    for same_key in tied.chunk_by_mut(|left, right| compare(left, right).is_eq()) {
        if let [earlier @ .., _] = same_key {
            has_repeats |= !earlier.is_empty();
            earlier.fill(OVERRIDDEN);
        }
    }
    has_repeats
}

/// The members of an object by key, with only the last of each repeated key.
pub(crate) struct Sorted<'a> {
    /// The buffer up to the object's end.
    pub text: &'a [u8],
    entries: &'a [Entry],
    free: &'a mut [u8],
    /// Bytes of the buffer that the text and the entries take.
    pub(super) used: usize,
    /// Where the object begins.
    pub(super) start: usize,
    /// The header of the member that holds the object.
    pub(super) parent: usize,
    pub had_repeats: bool,
}

/// The bytes that [`sort`] uses, with the text, for an object of this canonical length and so many members.
pub(super) const fn working_size(canonical_len: usize, members: usize) -> usize {
    let punctuation = members + 1;
    canonical_len - punctuation + (members + 1) * Header::SIZE + members * size_of::<Entry>()
}

/// Sorts the object whose last header is at `last` and which runs to the end of `text`.
pub(super) fn sort<'a>(text: &'a [u8], last: usize, free: &'a mut [u8]) -> Option<Sorted<'a>> {
    let (mut start, mut end, mut count) = (last, text.len(), 0);
    let parent = loop {
        let (header, member) = Header::split(text.get(start..end)?)?;
        if header.key_len == 0 {
            break header.previous;
        }
        let rank = rank(Member { text: member, key_len: header.key_len });
        *free.as_chunks_mut().0.get_mut(count)? = entry(rank, start, end);
        (start, end, count) = (header.previous, start, count + 1);
    };
    let (entries, free) = free.split_at_mut_checked(count * size_of::<Entry>())?;
    let used = text.len() + entries.len();
    let entries = entries.as_chunks_mut().0;
    entries.reverse();
    sort_by(entries, |left, right| unpack(left).0 < unpack(right).0);
    let mut had_repeats = false;
    for tied in entries.chunk_by_mut(|left, right| unpack(left).0 == unpack(right).0) {
        had_repeats |= tied.len() > 1 && settle_ties(text, tied);
    }
    let entries = if had_repeats { without_overridden(entries) } else { entries };
    Some(Sorted { text, entries, free, used, start, parent, had_repeats })
}

#[cold]
fn without_overridden(entries: &mut [Entry]) -> &[Entry] {
    let mut kept = 0;
    for at in 0..entries.len() {
        if entries.get(at) != Some(&OVERRIDDEN) {
            entries.swap(kept, at);
            kept += 1;
        }
    }
    entries.get(..kept).unwrap_or_default()
}

impl<'a> Sorted<'a> {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Member<'a>> + use<'a> {
        let text = self.text;
        self.entries.iter().map(move |entry| member_at(text, entry))
    }

    /// The values of the first `N` of `names`, which need no escapes and are in ascending order.
    #[inline]
    pub fn pick<const N: usize>(&self, names: &[&str]) -> [Option<Value<'a>>; N] {
        let mut values = [None; N];
        self.pick_into(names, &mut values);
        values
    }

    fn pick_into(&self, names: &[&str], values: &mut [Option<Value<'a>>]) {
        debug_assert!(names.is_sorted());
        let mut next = 0;
        for member in self.iter() {
            let (key, mut later) = (member.key().spelling(), names.iter().skip(next));
            if let Some(passed) = later.position(|name| name.as_bytes() == key)
                && let Some(value) = values.get_mut(next + passed)
            {
                (*value, next) = (Some(member.value()), next + passed + 1);
            }
        }
    }

    /// Passes the object's canonical text to `write`, in pieces.
    #[inline]
    pub fn write(&self, mut write: impl FnMut(&[u8])) {
        write(b"{");
        for (position, member) in self.iter().enumerate() {
            if position > 0 {
                write(b",");
            }
            write(member.text);
        }
        write(b"}");
    }

    /// Writes the object after the entries, and returns its length.
    pub(super) fn write_object(&mut self) -> Option<usize> {
        let (free, mut len) = (core::mem::take(&mut self.free), 0);
        self.write(|piece| {
            if let Some(room) = free.get_mut(len..len + piece.len()) {
                room.copy_from_slice(piece);
            }
            len += piece.len();
        });
        (len <= free.len()).then_some(len)
    }
}
