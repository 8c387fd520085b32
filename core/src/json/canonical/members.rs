//! Putting the members of an open object in canonical order.

use crate::json::{Field, Str, Value, runs};
use crate::sort::{move_to_front, sort_by, sort_often_by};
use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Stands before each open object and each of its members, and links them from the last to the first.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct Header {
    /// Where the header before this one starts. An object's own header names the member that holds the object.
    previous: U32,
    /// The length of `"key":`, or 0 in an object's own header.
    key_len: U32,
}

impl Header {
    pub const SIZE: usize = size_of::<Self>();

    #[inline]
    pub const fn new(previous: usize, key_len: usize) -> Self {
        Self { previous: U32::new(previous as u32), key_len: U32::new(key_len as u32) }
    }

    /// Completes the header of a member that so far consists of its key.
    #[inline]
    pub fn record_key_len(member: &mut [u8]) {
        if let Ok((header, key)) = Self::mut_from_prefix(member) {
            header.key_len.set(key.len() as u32);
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
    /// Read from the workspace, which the caller may have damaged, so it is not trusted to be within the text.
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

/// Stands for a member while the members are sorted, so that their text need not move.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Handle {
    /// See [`rank`].
    rank: U64,
    /// Where the member's header starts in the buffer, and where its value ends.
    start: U32,
    end: U32,
}

impl Handle {
    /// Replaces the handle of a member whose key comes again later.
    const OVERRIDDEN: Self = Self { rank: U64::ZERO, start: U32::ZERO, end: U32::ZERO };

    #[inline]
    fn member<'a>(&self, text: &'a [u8]) -> Member<'a> {
        match text.get(self.start.get() as usize..self.end.get() as usize).map(Header::ref_from_prefix) {
            Some(Ok((header, text))) => Member { text, key_len: header.key_len.get() as usize },
            _ => Member { text: b"", key_len: 0 },
        }
    }
}

/// A number that orders most keys without reading them again: a lower rank means a lower key.
#[inline]
fn rank(member: Member) -> u64 {
    let key = member.key();
    // Where the key is short, the bytes after it are read and masked off.
    let Some(start) = member.text.get(1..).and_then(<[u8]>::first_chunk) else { return rank_unescaped(key) };
    let beyond_key = u64::MAX.checked_shr(8 * key.spelling().len().min(8) as u32).unwrap_or(0);
    if runs::has_backslash(start) { rank_unescaped(key) } else { u64::from_be_bytes(*start) & !beyond_key }
}

/// The key's first eight bytes, with ASCII as it is and any other character as three bytes that sort after it.
#[cold]
fn rank_unescaped(key: Str) -> u64 {
    let (mut rank, mut free_bits) = (0, u64::BITS);
    for code_point in key.code_points() {
        let (code, bits) =
            if code_point < 0x80 { (code_point << 24, 8) } else { (1 << 31 | code_point << 8, 24) };
        rank |= (u64::from(code) << 32) >> (u64::BITS - free_bits);
        free_bits = free_bits.saturating_sub(bits);
        if free_bits == 0 {
            break;
        }
    }
    rank
}

/// Orders handles of equal rank by their whole keys, and overrides all but the last of each repeated key. Returns
/// whether there was such a key.
fn order_ties(text: &[u8], tied: &mut [Handle]) -> bool {
    let key = |handle: &Handle| handle.member(text).key();
    let compare = |left: &Handle, right: &Handle| key(left).cmp(&key(right));
    if crate::FAVOURS_SPEED && tied.is_sorted_by(|left, right| compare(left, right).is_lt()) {
        return false;
    }
    sort_by(tied, |left, right| compare(left, right).then(left.start.cmp(&right.start)).is_lt());
    let mut has_repeats = false;
    let mut rest = tied;
    while let [earlier, later @ ..] = rest {
        if later.first().is_some_and(|next| compare(earlier, next).is_eq()) {
            (*earlier, has_repeats) = (Handle::OVERRIDDEN, true);
        }
        rest = later;
    }
    has_repeats
}

/// The members of an object by key, with only the last of each repeated key.
pub(crate) struct Sorted<'a> {
    /// The buffer up to the object's end.
    pub text: &'a [u8],
    handles: &'a [Handle],
    free: &'a mut [u8],
    /// Bytes of the buffer that the text and the handles take.
    pub(super) used: usize,
    /// Where the object begins.
    pub(super) start: usize,
    /// The header of the member that holds the object.
    pub(super) parent: usize,
    /// Whether this object repeats a key, or any that was sorted before it did.
    pub saw_repeated_key: bool,
}

/// Sorts the object whose last header is at `last` and which runs to the end of `text`. `None` if the handles do not
/// fit in `free`.
pub(super) fn sort<'a>(text: &'a [u8], last: usize, free: &'a mut [u8]) -> Option<Sorted<'a>> {
    let (mut start, mut end, mut count) = (last, text.len(), 0);
    let (room, _) = <[Handle]>::mut_from_prefix(free).ok()?;
    let parent = loop {
        let (header, member) = Header::ref_from_prefix(text.get(start..end)?).ok()?;
        let (previous, key_len) = (header.previous.get() as usize, header.key_len.get() as usize);
        if key_len == 0 {
            break previous;
        }
        let rank = rank(Member { text: member, key_len }).into();
        *room.get_mut(count)? = Handle { rank, start: (start as u32).into(), end: (end as u32).into() };
        (start, end, count) = (previous, start, count + 1);
    };
    let (handles, free) = <[Handle]>::mut_from_prefix_with_elems(free, count).ok()?;
    let used = text.len() + size_of_val(handles);
    handles.reverse();
    sort_often_by(handles, |left, right| left.rank < right.rank);
    let mut had_repeats = false;
    for tied in handles.chunk_by_mut(|left, right| left.rank == right.rank) {
        had_repeats |= tied.len() > 1 && order_ties(text, tied);
    }
    let kept =
        if had_repeats { move_to_front(handles, |handle| *handle != Handle::OVERRIDDEN) } else { count };
    Some(Sorted {
        text,
        handles: handles.get(..kept)?,
        free,
        used,
        start,
        parent,
        saw_repeated_key: had_repeats,
    })
}

impl<'a> Sorted<'a> {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Member<'a>> + use<'a> {
        let text = self.text;
        self.handles.iter().map(move |handle| handle.member(text))
    }

    /// The member with this name, which needs no escapes.
    pub fn field(&self, name: &'static str) -> Field<'a> {
        let member = self.iter().find(|member| member.key().spelling() == name.as_bytes());
        Field { name, value: member.map(Member::value) }
    }

    /// Sets each of `values` to the member with the name at the same index. The names need no escapes.
    pub fn pick(&self, names: &[&str], values: &mut [Option<Value<'a>>]) {
        for member in self.iter() {
            let key = member.key().spelling();
            if let Some((_, value)) = names.iter().zip(&mut *values).find(|(name, _)| name.as_bytes() == key)
            {
                *value = Some(member.value());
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

    /// Writes the object after the handles, and returns its length.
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
