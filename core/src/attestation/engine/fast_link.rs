//! Reads a link without the scanner, if it is laid out like the link before it.
//!
//! The links of a chain differ only in their values. So the keys of one are read and sorted once, and in the next, the
//! text between the values is only compared. This accepts a subset of JSON and refuses nothing: whatever it does not
//! recognise is left to the scanner, from the link's first byte. Either way the link goes to the same rules.

use crate::invariant::OrEmpty;
use crate::json::{Kind, Spelling, Value, float_spelling, is_lower_hex, plain, plain_text_len};
use crate::sort::sort_by;
use heapless::Vec;

// A link beyond any of these is left to the scanner.
const MAX_MEMBERS: usize = 24;
const MAX_GAP: usize = 48;
const MAX_LABEL: usize = 32;
const MAX_CANONICAL: usize = 2048;

/// A link that is read here takes no workspace. Through the scanner it would take its text, and for each member less
/// than 32 bytes to sort it.
pub(super) const MAX_WORKSPACE_SAVED: usize = MAX_CANONICAL + 32 * MAX_MEMBERS;

/// Values are copied in a block of this length, which takes no loop. The next member overwrites the excess.
const BLOCK: usize = 80;

/// The keys, their order and their spacing, as one link had them.
pub(super) struct LinkPattern {
    /// The text before each value, from the opening brace or the value before.
    gaps: Vec<Gap, MAX_MEMBERS>,
    /// The text after the last value, through the closing brace.
    tail: Gap,
    sorted: Vec<SortedMember, MAX_MEMBERS>,
    canonical: [u8; MAX_CANONICAL],
}

/// The text between two values, which must recur exactly. It is padded, so that comparing it takes no loop.
struct Gap {
    bytes: [u8; MAX_GAP],
    mask: [u8; MAX_GAP],
    len: usize,
}

impl Gap {
    /// The start of `text`, up to its suffix `rest`.
    fn between(text: &[u8], rest: &[u8]) -> Option<Self> {
        let mut gap = Self { bytes: *text.first_chunk()?, mask: [0; MAX_GAP], len: text.len() - rest.len() };
        gap.mask.get_mut(..gap.len)?.fill(0xFF);
        Some(gap)
    }

    #[inline(always)]
    fn strip<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let pairs = text.first_chunk::<MAX_GAP>()?.iter().zip(&self.bytes);
        let difference =
            pairs.zip(&self.mask).fold(0, |sum, ((found, expected), mask)| sum | (found ^ expected) & mask);
        if difference == 0 { text.get(self.len..) } else { mismatch() }
    }
}

/// A cold call makes the comparison a branch, which the processor predicts. It then reads on without waiting for the
/// comparison's result.
#[cold]
#[inline(never)]
const fn mismatch<T>() -> Option<T> {
    None
}

/// A member's place in the canonical form.
#[derive(Clone, Copy)]
struct SortedMember {
    /// `,"key":`, and padding.
    label: [u8; MAX_LABEL],
    label_len: usize,
    /// The member's position as written.
    written_at: usize,
    /// Its position among the names that the caller wants.
    wanted_at: Option<usize>,
}

impl SortedMember {
    /// The key has no escapes, so its bytes sort as the canonical form requires.
    fn key(&self) -> &[u8] {
        self.label.get(",\"".len()..self.label_len - "\":".len()).or_empty()
    }
}

/// The values of a link that has the pattern.
pub(super) struct FoundValues<'a> {
    /// The length of the link as it is written.
    pub link_len: usize,
    /// Each value's kind, its length, and the text from its start on.
    values: Vec<(Kind, usize, &'a [u8]), MAX_MEMBERS>,
}

/// A link in canonical form, with the wanted members picked out.
pub(super) struct CanonicalLink<'a, const N: usize> {
    pub text: &'a [u8],
    pub values: [Option<Value<'a>>; N],
    /// The value of each float that had to be converted to confirm its spelling.
    pub floats: [Option<f64>; N],
}

impl LinkPattern {
    /// The pattern of the link that `text` starts with, if its keys are distinct and its values plain.
    #[inline(never)]
    pub fn learn(text: &[u8], wanted: &[&str]) -> Option<Self> {
        let (mut gaps, mut sorted) = (Vec::new(), Vec::<_, MAX_MEMBERS>::new());
        let (mut gap, mut rest) = (text, text.strip_prefix(b"{")?);
        loop {
            let (key, at_value) = plain::key(rest)?;
            let (mut label, label_len) = ([b':'; MAX_LABEL], key.len() + ",:".len());
            let [comma, name @ .., _] = label.get_mut(..label_len)? else { return None };
            *comma = b',';
            name.copy_from_slice(key);
            let mut member = SortedMember { label, label_len, written_at: gaps.len(), wanted_at: None };
            member.wanted_at = wanted.iter().position(|name| name.as_bytes() == member.key());
            sorted.push(member).ok()?;
            gaps.push(Gap::between(gap, at_value)?).ok()?;
            gap = value(at_value)?.1;
            match plain::after_indent(gap).split_first()? {
                (b',', next) => rest = next,
                (b'}', after) => {
                    sort_by(&mut sorted, |left, right| left.key() < right.key());
                    let is_distinct = sorted.is_sorted_by(|left, right| left.key() < right.key());
                    let tail = Gap::between(gap, after)?;
                    return is_distinct.then_some(Self { gaps, tail, sorted, canonical: [0; MAX_CANONICAL] });
                }
                _ => return None,
            }
        }
    }

    /// The values of the link that `text` starts with, if it has this pattern and they are plain.
    #[inline]
    pub fn find_values<'a>(&self, text: &'a [u8]) -> Option<FoundValues<'a>> {
        let (mut values, mut rest) = (Vec::new(), text);
        for gap in &self.gaps {
            let at_value = gap.strip(rest)?;
            let kind;
            (kind, rest) = value(at_value)?;
            values.push((kind, at_value.len() - rest.len(), at_value)).ok()?;
        }
        Some(FoundValues { link_len: text.len() - self.tail.strip(rest)?.len(), values })
    }

    /// The link in canonical form, unless it is too long or has a float in another spelling.
    #[inline]
    pub fn canonical_link<const N: usize>(&mut self, found: &FoundValues) -> Option<CanonicalLink<'_, N>> {
        let canonical = &mut self.canonical;
        let (mut len, mut wanted, mut floats) = (0, [const { 0..0 }; N], [None; N]);
        for member in &self.sorted {
            let &(kind, value_len, from_value) = found.values.get(member.written_at)?;
            *canonical.get_mut(len..)?.first_chunk_mut()? = member.label;
            let (start, value) = (len + member.label_len, from_value.get(..value_len)?);
            let room = canonical.get_mut(start..)?;
            len = start + value_len;
            if kind == Kind::Array {
                len = start + copy_without_whitespace(value, room)?;
            } else {
                *room.first_chunk_mut::<BLOCK>()? = *from_value.first_chunk()?;
                if let Some(beyond @ [_, ..]) = value.get(BLOCK..) {
                    room.get_mut(BLOCK..value_len)?.copy_from_slice(beyond);
                }
            }
            let float = match (kind == Kind::Float).then(|| float_spelling(value)) {
                Some(Spelling::Other) => return None,
                Some(Spelling::Canonical(float)) => float,
                None => None,
            };
            if let Some(at) = member.wanted_at {
                (*wanted.get_mut(at)?, *floats.get_mut(at)?) = (start..len, float);
            }
        }
        let [open, .., close] = canonical.get_mut(..=len)? else { return None };
        (*open, *close) = (b'{', b'}');
        let text = canonical.get(..=len)?;
        Some(CanonicalLink {
            text,
            values: wanted.map(|range| text.get(range).filter(|value| !value.is_empty()).map(Value::new)),
            floats,
        })
    }
}

/// The kind of the string, plain scalar or array of counts that `text` starts with, and the text after it.
#[inline(always)]
fn value(text: &[u8]) -> Option<(Kind, &[u8])> {
    match text {
        [b'[', inside @ ..] => Some((Kind::Array, after_counts(inside)?)),
        [b'"', inside @ ..] => Some((Kind::String, after_canonical_string(inside)?)),
        _ => plain::scalar(text).map(|(kind, (_, rest))| (kind, rest)),
    }
}

/// Takes the escapes that Python writes for text beyond ASCII, which are canonical as they stand.
#[inline(always)]
fn after_canonical_string(mut text: &[u8]) -> Option<&[u8]> {
    // Hashes make up half of a link, and their fixed length takes no loop.
    if let Some((hash, [b'"', after @ ..])) = text.split_first_chunk::<64>()
        && is_lower_hex(hash)
    {
        return Some(after);
    }
    loop {
        text = match text.get(plain_text_len(text)..)? {
            [b'"', after @ ..] => return Some(after),
            escape => {
                let (digits, rest) = escape.strip_prefix(b"\\u")?.split_first_chunk::<4>()?;
                (is_lower_hex(digits) && digits >= b"0080").then_some(rest)?
            }
        };
    }
}

fn after_counts(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        let (Kind::Integer, (_, rest)) = plain::number(plain::after_indent(text))? else { return None };
        match plain::after_indent(rest).split_first()? {
            (b',', next) => text = next,
            (b']', after) => return Some(after),
            _ => return None,
        }
    }
}

/// Returns the length of the copy.
fn copy_without_whitespace(text: &[u8], room: &mut [u8]) -> Option<usize> {
    let mut len = 0;
    for &byte in text.iter().filter(|&&byte| byte > b' ') {
        *room.get_mut(len)? = byte;
        len += 1;
    }
    Some(len)
}
