//! Gathers the short pieces of a preimage, since each update of a hasher costs more than copying one.

use crate::invariant::OrEmpty;
use crate::sha256::Sha256;

/// Room for a whole link. Firmware gathers nothing, since it has no stack to spare and copies slowly.
const ROOM: usize = if crate::FAVOURS_SPEED { 512 } else { 0 };

/// What SHA-256 takes in at a time.
const BLOCK: usize = 64;

/// A SHA-256 digest in lower-case hex, as it stands in documents and preimages.
pub(super) type HexHash = [u8; 64];

/// The bytes that a hash is taken over, on their way to the hasher.
pub(super) struct Pieces<'a> {
    hasher: &'a mut Sha256,
    waiting: &'a mut [u8; ROOM],
    len: usize,
}

impl Pieces<'_> {
    #[inline]
    pub fn push(&mut self, piece: &[u8]) {
        if !crate::FAVOURS_SPEED {
            return self.hasher.update(piece);
        }
        match self.waiting.get_mut(self.len..).and_then(|free| free.get_mut(..piece.len())) {
            Some(room) => {
                room.copy_from_slice(piece);
                self.len += piece.len();
            }
            None => flush(self.hasher, self.waiting, core::mem::take(&mut self.len), piece),
        }
    }

    /// A label such as `,"key":`, and a value in canonical spelling.
    #[inline]
    pub fn member(&mut self, label: &[u8], value: &[u8]) {
        self.push(label);
        self.push(value);
    }

    /// A label, and a string that stands between quotes.
    #[inline]
    pub fn string(&mut self, label: &[u8], spelling: &[u8]) {
        self.member(label, b"\"");
        self.member(spelling, b"\"");
    }
}

#[inline(never)]
fn flush(hasher: &mut Sha256, waiting: &[u8], len: usize, piece: &[u8]) {
    hasher.update(waiting.get(..len).or_empty());
    hasher.update(piece);
}

/// Adds to `hasher` all that `write` pushes.
#[inline]
pub(super) fn absorb(hasher: &mut Sha256, write: impl FnOnce(&mut Pieces)) {
    let mut pieces = Pieces { hasher, waiting: &mut [0; ROOM], len: 0 };
    write(&mut pieces);
    if crate::FAVOURS_SPEED {
        flush(pieces.hasher, pieces.waiting, pieces.len, b"");
    }
}

/// Text for another hash, which does not depend on the one that is being taken.
pub(super) struct Beside<'a> {
    pub hasher: &'a mut Sha256,
    pub text: &'a [u8],
}

/// The hash of all that `write` pushes.
///
/// Each block of a hash must wait for the one before, which leaves the processor idle. So the blocks of `beside` are
/// taken in turns with these, and it works on both at once.
#[inline]
pub(super) fn hex_hash_beside(beside: Option<Beside>, write: impl FnOnce(&mut Pieces)) -> HexHash {
    let Some(Beside { hasher: other, text }) = beside else {
        return hex_hash(Sha256::new(), write);
    };
    let mut hasher = Sha256::new();
    let mut pieces = Pieces { hasher: &mut hasher, waiting: &mut [0; ROOM], len: 0 };
    let (start, text) = text.split_at_checked(other.to_next_block()).unwrap_or((text, &[]));
    other.update(start);
    write(&mut pieces);
    let (mut own, mut text) = (pieces.waiting.get(..pieces.len).or_empty(), text);
    while let (Some((own_block, own_rest)), Some((block, rest))) =
        (own.split_first_chunk::<BLOCK>(), text.split_first_chunk::<BLOCK>())
    {
        other.update(block);
        pieces.hasher.update(own_block);
        (own, text) = (own_rest, rest);
    }
    pieces.hasher.update(own);
    other.update(text);
    crate::json::hex_digits(&hasher.finalize())
}

/// The hash of all that `write` pushes after what `hasher` holds.
#[inline]
pub(super) fn hex_hash(mut hasher: Sha256, write: impl FnOnce(&mut Pieces)) -> HexHash {
    absorb(&mut hasher, write);
    crate::json::hex_digits(&hasher.finalize())
}
