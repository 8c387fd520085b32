//! Refuses repeated members, by sorting each object's names so that no input makes the work quadratic.

use crate::Reason;
use crate::invariant::OrEmpty;
use crate::json::{Str, Value};
use crate::sort::sort_by;

/// Scratch bytes for each member of the largest object: its name's offset and length, 32 bits each.
pub const BYTES_PER_MEMBER: usize = 8;

/// Checks every object in `value`, at any depth. Names are compared after unescaping.
pub fn refuse_repeats(value: Value<'_>, scratch: &mut [u8]) -> Result<(), Reason> {
    let text = value.text();
    u32::try_from(text.len()).map_err(|_| Reason::InputTooLarge)?;
    let name = |span: &[u8; BYTES_PER_MEMBER]| {
        let span = u64::from_le_bytes(*span);
        let (offset, len) = ((span >> 32) as usize, span as u32 as usize);
        Str::new(text.get(offset..offset + len).or_empty())
    };
    let (spans, _) = scratch.as_chunks_mut();
    for object in value.objects() {
        let mut count = 0;
        for (name, _) in object.members().into_iter().flatten() {
            let offset = name.spelling().as_ptr().addr() - text.as_ptr().addr();
            let span = (offset as u64) << 32 | name.spelling().len() as u64;
            *spans.get_mut(count).ok_or(Reason::WorkspaceTooSmall)? = span.to_le_bytes();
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
