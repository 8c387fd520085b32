//! Refuses repeated members, by sorting each object's names so that no input makes the work quadratic.

use crate::invariant::OrEmpty;
use crate::json::{Str, Value};
use crate::sort::sort_by;
use crate::{Reason, saved};
use zerocopy::{FromBytes, IntoBytes, KnownLayout, native_endian::U32};

/// Where a member's name lies in the text.
#[derive(Clone, Copy, FromBytes, IntoBytes, KnownLayout)]
#[repr(C)]
struct NameSpan {
    offset: U32,
    len: U32,
}

/// Scratch bytes for each member of the largest object.
pub const BYTES_PER_MEMBER: usize = size_of::<NameSpan>();

/// Checks every object in `value`, at any depth. Names are compared after unescaping.
pub fn refuse_repeats(value: Value<'_>, scratch: &mut [u8]) -> Result<(), Reason> {
    let text = value.text();
    u32::try_from(text.len()).map_err(|_| Reason::InputTooLarge)?;
    let name = |span: &NameSpan| {
        let (offset, len) = (span.offset.get() as usize, span.len.get() as usize);
        Str::new(text.get(offset..offset + len).or_empty())
    };
    let spans = <[NameSpan]>::mut_from_prefix(scratch).map(|(spans, _)| spans).or_empty();
    for object in value.objects() {
        let mut count = 0;
        for (name, _) in object.members().into_iter().flatten() {
            let (offset, len) =
                (saved::offset_in(text, name.spelling()) as u32, name.spelling().len() as u32);
            *spans.get_mut(count).ok_or(Reason::WorkspaceTooSmall)? =
                NameSpan { offset: offset.into(), len: len.into() };
            count += 1;
        }
        let spans = spans.get_mut(..count).or_empty();
        sort_by(spans, |left, right| name(left) < name(right));
        if !spans.is_sorted_by(|left, right| name(left) < name(right)) {
            return Err(Reason::RepeatedMember);
        }
    }
    Ok(())
}
