//! A JWKS with an index by `kid`, so that finding a key does not take longer as an issuer adds more.
//!
//! ```text
//! | mark | the number of keys | where each key and its kid stand, in the order of the kids | the JWKS's text |
//! ```

use crate::invariant::OrEmpty;
use crate::json::{Elements, Str, Value};
use crate::saved::offset_in;
use crate::sort::sort_by;
use crate::{Failure, Reason};
use core::cmp::Ordering;
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

const MARK: [u8; 8] = *b"kryJwks1";

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Head {
    mark: [u8; 8],
    keys: U32,
    text_len: U32,
}

/// Where something starts and ends in the text.
type Span = [U32; 2];

#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Place {
    kid: Span,
    key: Span,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Index<'a> {
    places: &'a [Place],
    text: &'a [u8],
}

/// Enough for any JWKS of this length: a key that is indexed takes at least as much as `{"kid":""}`.
pub(super) const fn size(text_len: usize) -> usize {
    (text_len / 10 * size_of::<Place>()).saturating_add(text_len).saturating_add(size_of::<Head>())
}

/// Writes the index of `keys`, which stand in `text`, and returns its length.
pub(super) fn write(text: &[u8], keys: Elements<'_>, memory: &mut [u8]) -> Result<usize, Failure> {
    let text_len = u32::try_from(text.len()).map_err(|_| Reason::InputTooLarge)?;
    let span = |part: &[u8]| [0, part.len()].map(|len| U32::new((offset_in(text, part) + len) as u32));
    let with_kids = keys.filter_map(|key| {
        Some(Place { kid: span(key.get("kid")?.as_str()?.spelling()), key: span(key.text()) })
    });
    let (count, too_small) = (with_kids.clone().count(), Failure::needs_workspace(size(text.len())));

    let (head, rest) = Head::mut_from_prefix(memory).map_err(|_| too_small)?;
    let (places, rest) = <[Place]>::mut_from_prefix_with_elems(rest, count).map_err(|_| too_small)?;
    rest.get_mut(..text.len()).ok_or(too_small)?.copy_from_slice(text);
    places.iter_mut().zip(with_kids).for_each(|(room, place)| *room = place);
    // Keys that share a kid keep their order, since the first that suits is the one that counts.
    let order = |place: &Place| (Str::new(at(text, &place.kid)), place.key[0].get());
    sort_by(places, |left, right| order(left) < order(right));
    *head = Head { mark: MARK, keys: U32::new(count as u32), text_len: text_len.into() };
    Ok(size_of::<Head>() + size_of_val(places) + text.len())
}

fn at<'a>(text: &'a [u8], [start, end]: &Span) -> &'a [u8] {
    text.get(start.get() as usize..end.get() as usize).or_empty()
}

impl<'a> Index<'a> {
    /// What [`write`] left in `memory`.
    pub fn open(memory: &'a [u8]) -> Option<Self> {
        let (head, rest) = Head::ref_from_prefix(memory).ok().filter(|(head, _)| head.mark == MARK)?;
        let (places, rest) = <[Place]>::ref_from_prefix_with_elems(rest, head.keys.get() as usize).ok()?;
        Some(Self { places, text: rest.get(..head.text_len.get() as usize)? })
    }

    /// The keys with one kid, in the JWKS's order. `compare` tells how a kid sorts beside that one.
    pub fn keys_with(self, compare: &dyn Fn(Str<'_>) -> Ordering) -> impl Iterator<Item = Value<'a>> {
        let order = move |place: &Place| compare(Str::new(at(self.text, &place.kid)));
        let first = self.places.partition_point(|place| order(place).is_lt());
        let places = self.places.iter().skip(first).take_while(move |place| order(place).is_eq());
        places.map(move |place| Value::new(at(self.text, &place.key)))
    }
}
