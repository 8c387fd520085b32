//! The canonical form, built in a caller's buffer as the scanner reads.
//!
//! Scalars are written in canonical spelling at once. The members of an open object stay in the order read,
//! each behind a [`Header`], and are put in order when the object closes.

use super::members::{self, Header, Sorted};
use crate::Reason;
use crate::invariant::OrEmpty;
use crate::json::hex_text::hex_digits;
use crate::json::plain::PlainMember;
use crate::json::sink::{Place, Sink};
use crate::json::{Kind, Str, number};
use zerocopy::IntoBytes;

/// One input byte grows to at most six (`\u007f`), and closing an object takes at most twice its size again.
pub(crate) const MAX_EXPANSION: usize = 6 * 3;

/// All that a [`Canonical`] knows besides its buffer, so that it can be kept between chunks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    /// Bytes written, or [`Self::FULL`].
    len: usize,
    /// The header of the innermost open object's latest member, or that object's own if it has none yet.
    member: usize,
    number_start: usize,
    /// The most bytes that were in use at any time before the last shortening.
    peak: usize,
    repeated_key: bool,
}

impl Cursor {
    /// A length beyond any buffer, so that once a write has failed all later ones do. It can still be added to.
    const FULL: usize = isize::MAX as usize + 1;

    pub const START: Self = Self { len: 0, member: 0, number_start: 0, peak: 0, repeated_key: false };
    pub const FULL_BUFFER: Self = Self { len: Self::FULL, ..Self::START };

    pub const fn len(&self) -> usize {
        self.len
    }

    pub const fn is_full(&self) -> bool {
        self.len == Self::FULL
    }

    /// The most bytes of the buffer that have been in use.
    pub fn peak(&self) -> usize {
        self.peak.max(self.len)
    }
}

/// The sink that writes the canonical form.
pub(crate) struct Canonical<'w> {
    pub cursor: Cursor,
    pub buffer: &'w mut [u8],
}

impl<'w> Canonical<'w> {
    /// No more than 4 GiB of a buffer are used, since headers hold 32-bit offsets.
    pub fn usable_len(len: usize) -> usize {
        u32::try_from(len).unwrap_or(u32::MAX) as usize
    }

    pub fn resume(cursor: Cursor, buffer: &'w mut [u8]) -> Self {
        let usable = Self::usable_len(buffer.len());
        Self { cursor, buffer: buffer.get_mut(..usable).or_empty() }
    }

    /// The next `len` bytes, to be filled. `None` once the buffer is full.
    #[inline]
    fn take(&mut self, len: usize) -> Option<&mut [u8]> {
        let room = self.buffer.get_mut(self.cursor.len..).and_then(|free| free.get_mut(..len));
        self.cursor.len = if room.is_some() { self.cursor.len + len } else { Cursor::FULL };
        room
    }

    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        if let Some(room) = self.take(bytes.len()) {
            room.copy_from_slice(bytes);
        }
    }

    /// Forgets all but the first `len` bytes. A full buffer stays full.
    #[inline]
    fn truncate(&mut self, len: usize) {
        if !self.cursor.is_full() {
            self.cursor.peak = self.cursor.peak();
            self.cursor.len = len;
        }
    }

    /// What has been written from `start` on, or nothing if the buffer is full.
    #[inline]
    fn since(&self, start: usize) -> &[u8] {
        self.buffer.get(start..self.cursor.len).unwrap_or_default()
    }

    /// The key that has just ended.
    pub fn last_key(&self) -> Str<'_> {
        members::key_of(self.since(self.cursor.member.saturating_add(Header::SIZE)))
    }

    #[inline]
    fn push_header(&mut self) {
        let header = Header::new(self.cursor.member, 0);
        self.cursor.member = self.cursor.len;
        self.push(header.as_bytes());
    }

    /// The members so far of the innermost open object, which stays open. `None` if the buffer is full.
    #[inline]
    pub fn members(&mut self) -> Option<Sorted<'_>> {
        let sorted = self.buffer.split_at_mut_checked(self.cursor.len);
        let mut sorted = sorted.and_then(|(text, free)| members::sort(text, self.cursor.member, free));
        match &mut sorted {
            Some(sorted) => {
                self.cursor.peak = self.cursor.peak.max(sorted.used);
                self.cursor.repeated_key |= sorted.saw_repeated_key;
                sorted.saw_repeated_key = self.cursor.repeated_key;
            }
            None => self.cursor.len = Cursor::FULL,
        }
        sorted
    }

    /// Rewrites the innermost open object as canonical text.
    fn close_object(&mut self) -> Option<()> {
        let mut sorted = self.members()?;
        let Sorted { start, parent, used: copy_start, .. } = sorted;
        let copy_end = copy_start + sorted.write_object()?;
        self.buffer.copy_within(copy_start..copy_end, start);
        self.cursor.len = copy_end;
        self.truncate(start + (copy_end - copy_start));
        self.cursor.member = parent;
        Some(())
    }

    /// Forgets the innermost open object, given the cursor from before it began.
    #[inline]
    pub fn discard_since(&mut self, earlier: &Cursor) {
        self.truncate(earlier.len);
        self.cursor.member = earlier.member;
    }

    /// Refuses the number that has just ended if it has no canonical form.
    #[inline]
    fn check_number(&self, kind: Kind) -> Result<(), Reason> {
        number::check_range(kind, self.since(self.cursor.number_start))
    }

    /// Ends a number that is only to be checked, and forgets it.
    #[inline]
    pub fn discard_number(&mut self, kind: Kind) -> Result<(), Reason> {
        self.check_number(kind)?;
        self.truncate(self.cursor.number_start);
        Ok(())
    }

    #[inline]
    fn respell_number(&mut self, kind: Kind) -> Result<(), Reason> {
        let start = self.cursor.number_start;
        match (kind, self.since(start)) {
            (Kind::Integer, b"-0") => {
                self.truncate(start);
                self.push(b"0");
            }
            (Kind::Float, literal @ [_, ..])
                if number::has_exponent(literal) || !number::is_plainly_canonical(literal) =>
            {
                self.respell_float(start)?;
            }
            (Kind::Integer, _) => self.check_number(kind)?,
            _ => {}
        }
        Ok(())
    }

    #[inline(never)]
    fn respell_float(&mut self, start: usize) -> Result<(), Reason> {
        let value = number::to_f64(self.since(start)).ok_or(Reason::NumberOverflow)?;
        self.truncate(start);
        number::write_float(value, |piece| self.push(piece));
        Ok(())
    }

    fn push_unicode_escape(&mut self, unit: u16) {
        let [a, b, c, d] = hex_digits(&unit.to_be_bytes());
        self.push(&[b'\\', b'u', a, b, c, d]);
    }
}

impl Sink for Canonical<'_> {
    #[inline(always)]
    fn member(&mut self, PlainMember { key, kind, value }: PlainMember) {
        let (start, key_len) = (self.cursor.len, key.len() + ":".len());
        let header = Header::new(core::mem::replace(&mut self.cursor.member, start), key_len);
        let Some(room) = self.take(Header::SIZE + key_len + value.len()) else { return };
        let (head, room) = room.split_at_mut(Header::SIZE);
        let (name, room) = room.split_at_mut(key.len());
        let (colon, room) = room.split_at_mut(1);
        head.copy_from_slice(header.as_bytes());
        name.copy_from_slice(key);
        colon.copy_from_slice(b":");
        room.copy_from_slice(value);
        if kind == Kind::Float && !number::is_plainly_canonical(value) {
            // A plain number is in range.
            let _ = self.respell_float(self.cursor.len - value.len());
        }
    }

    #[inline]
    fn begin(&mut self, kind: Kind, _: Place) {
        match kind {
            Kind::Object => self.push_header(),
            Kind::Integer => self.cursor.number_start = self.cursor.len,
            _ => {}
        }
    }

    #[inline]
    fn end(&mut self, kind: Kind, _: Place) -> Result<(), Reason> {
        match kind {
            Kind::Integer | Kind::Float => self.respell_number(kind)?,
            Kind::Object if self.close_object().is_none() => self.cursor.len = Cursor::FULL,
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn begin_key(&mut self) {
        self.push_header();
    }

    #[inline]
    fn end_key(&mut self) {
        self.push(b":");
        if let Some(member) = self.buffer.get_mut(self.cursor.member..self.cursor.len) {
            Header::record_key_len(member);
        }
    }

    #[inline]
    fn text(&mut self, text: &[u8]) {
        self.push(text);
    }

    fn character(&mut self, code_point: u32) {
        let letter = match code_point {
            0x08 => b'b',
            0x09 => b't',
            0x0A => b'n',
            0x0C => b'f',
            0x0D => b'r',
            0x22 | 0x5C => code_point as u8,
            0x20..0x7F => return self.push(&[code_point as u8]),
            ..0x10000 => return self.push_unicode_escape(code_point as u16),
            _ => {
                self.push_unicode_escape(0xD800 | ((code_point - 0x10000) >> 10) as u16);
                return self.push_unicode_escape(0xDC00 | (code_point & 0x3FF) as u16);
            }
        };
        self.push(&[b'\\', letter]);
    }
}
