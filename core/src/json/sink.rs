//! What the scanner tells whoever follows it.

use super::Kind;
use super::plain::PlainMember;
use crate::Reason;

/// Where a value begins or ends.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// How many containers hold the value: 0 for the root.
    pub depth: u8,
    /// The offset of the value's first byte, or of the byte after its last.
    pub offset: u64,
}

/// Receives what the scanner reads. Whitespace and the punctuation of objects are not passed on.
pub(crate) trait Sink {
    /// Members of at least this depth may come through `member`, in place of all other calls.
    fn whole_members_from() -> u8
    where
        Self: Sized,
    {
        0
    }
    fn member(&mut self, member: PlainMember)
    where
        Self: Sized;
    /// Offers the rest of the chunk, which starts with an object. A sink that has read all of that object and found
    /// it well formed returns its length, and gets no other call for it.
    fn whole_object(&mut self, _text: &[u8], _place: Place) -> Option<usize>
    where
        Self: Sized,
    {
        None
    }
    /// A value begins. A number is announced as an integer, and `end` tells what it turned out to be.
    fn begin(&mut self, _kind: Kind, _place: Place) {}
    /// A value ends. Only a number can be refused.
    fn end(&mut self, _kind: Kind, _place: Place) -> Result<(), Reason> {
        Ok(())
    }
    fn begin_key(&mut self) {}
    fn end_key(&mut self) {}
    /// ASCII that stands for itself: part of a number, a literal, a string with its quotes, or `[,]`.
    fn text(&mut self, _text: &[u8]) {}
    /// A character of a string that was escaped or is not printable ASCII. It may be a surrogate.
    fn character(&mut self, _code_point: u32) {}
}

/// The sink that wants nothing.
impl Sink for () {
    fn member(&mut self, _: PlainMember) {}
}

/// Any sink, without its fast paths. Firmware scans only into this, and so holds one copy of the scanner.
impl Sink for &mut dyn Sink {
    fn whole_members_from() -> u8 {
        u8::MAX
    }
    fn member(&mut self, _: PlainMember) {}
    fn begin(&mut self, kind: Kind, place: Place) {
        (**self).begin(kind, place);
    }
    fn end(&mut self, kind: Kind, place: Place) -> Result<(), Reason> {
        (**self).end(kind, place)
    }
    fn begin_key(&mut self) {
        (**self).begin_key();
    }
    fn end_key(&mut self) {
        (**self).end_key();
    }
    fn text(&mut self, text: &[u8]) {
        (**self).text(text);
    }
    fn character(&mut self, code_point: u32) {
        (**self).character(code_point);
    }
}
