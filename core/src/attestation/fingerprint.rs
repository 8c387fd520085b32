//! Ids and names of any length, in a fixed size, so that they can be kept after their link is gone.

use crate::invariant::OrEmpty;
use crate::sha256::Sha256;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Stands for a text: two fingerprints are equal only if their texts are.
///
/// A text of up to 24 bytes is kept as it is, after its length. Such fingerprints order by length and then by bytes,
/// which is how a producer's ids ascend. Of a longer text, 192 bits of the SHA-256 are kept, after the byte 255.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, FromBytes, IntoBytes, Immutable, KnownLayout,
)]
#[repr(transparent)]
pub(super) struct Fingerprint([u8; 25]);

impl Fingerprint {
    #[inline]
    pub fn of(text: &[u8]) -> Self {
        let mut bytes = [0; size_of::<Self>()];
        let [len, body @ ..] = &mut bytes;
        if let Some(room) = body.get_mut(..text.len()) {
            room.copy_from_slice(text);
            *len = text.len() as u8;
        } else {
            *body = Sha256::digest_parts(&[text]).first_chunk().copied().or_empty();
            *len = u8::MAX;
        }
        Self(bytes)
    }

    /// The text, unless it was too long to keep.
    pub fn text(&self) -> Option<&[u8]> {
        let [len, body @ ..] = &self.0;
        body.get(..usize::from(*len))
    }
}
