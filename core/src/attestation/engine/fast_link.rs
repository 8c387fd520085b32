//! Objects that differ only in their values, as the links of a chain do.
//!
//! The keys of one such object are read and sorted once. In the next, the text between the values is only compared.
//! Like [`plain`], this refuses nothing: an object that does not fit is left to the scanner.

use super::hex_text::is_lower_hex;
use super::members::{self, key_of};
use super::runs::plain_text_len;
use super::{Kind, Str, Value, number, plain};
use crate::sort::sort_by;
use heapless::Vec;

const MAX_MEMBERS: usize = 24;
const MAX_LEAD: usize = 48;
const MAX_LABEL: usize = 32;
const MAX_CANONICAL: usize = 2048;

/// Values are copied in a block of this length, which takes no loop. The next member overwrites the excess.
const BLOCK: usize = 80;

/// The keys, their order and their spacing, as one object had them.
pub(crate) struct Pattern {
    /// The text before each value, from the opening brace or the value before.
    leads: Vec<Lead, MAX_MEMBERS>,
    /// The text after the last value, through the closing brace.
    tail: Lead,
    sorted: Vec<Slot, MAX_MEMBERS>,
    canonical: [u8; MAX_CANONICAL],
}

/// Text that must recur exactly. It is padded, so that comparing it takes no loop.
struct Lead {
    bytes: [u8; MAX_LEAD],
    mask: [u8; MAX_LEAD],
    len: usize,
}

impl Lead {
    /// The start of `text`, up to its suffix `rest`.
    fn between(text: &[u8], rest: &[u8]) -> Option<Self> {
        let mut lead =
            Self { bytes: *text.first_chunk()?, mask: [0; MAX_LEAD], len: text.len() - rest.len() };
        lead.mask.get_mut(..lead.len)?.fill(0xFF);
        Some(lead)
    }

    #[inline(always)]
    fn strip<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let pairs = text.first_chunk::<MAX_LEAD>()?.iter().zip(&self.bytes);
        let difference =
            pairs.zip(&self.mask).fold(0, |sum, ((found, expected), mask)| sum | (found ^ expected) & mask);
        if difference == 0 { text.get(self.len..) } else { mismatch() }
    }
}

/// Being cold keeps the comparison a branch, so that reading on does not wait for it.
#[cold]
#[inline(never)]
const fn mismatch<T>() -> Option<T> {
    None
}

/// A member's place in the canonical form.
#[derive(Clone, Copy)]
struct Slot {
    /// `,"key":`, and padding.
    label: [u8; MAX_LABEL],
    label_len: usize,
    /// The member's position as written.
    written_at: usize,
    /// Its position among the names that the caller wants.
    wanted_at: Option<usize>,
}

impl Slot {
    fn key(&self) -> Str<'_> {
        key_of(self.label.get(1..self.label_len).unwrap_or_default())
    }
}

/// An object that fits a pattern.
pub(crate) struct Fit<'a> {
    /// Its length as written.
    pub len: usize,
    /// Each value's kind, its length, and the text from its start on.
    values: Vec<(Kind, usize, &'a [u8]), MAX_MEMBERS>,
}

/// An object in canonical form.
pub(crate) struct Flat<'a, const N: usize> {
    pub text: &'a [u8],
    pub wanted: [Option<Value<'a>>; N],
    /// The workspace that the scanner would have taken for it.
    pub working_size: usize,
}

impl Pattern {
    /// The pattern of the object that `text` starts with, if its keys are distinct and its values plain.
    #[inline(never)]
    pub fn learn(text: &[u8], wanted: &[&str]) -> Option<Self> {
        let (mut leads, mut sorted) = (Vec::new(), Vec::<_, MAX_MEMBERS>::new());
        let (mut lead, mut rest) = (text, text.strip_prefix(b"{")?);
        loop {
            let (key, at_value) = plain::key(rest)?;
            let (mut label, label_len) = ([b':'; MAX_LABEL], key.len() + ",:".len());
            let [comma, name @ .., _] = label.get_mut(..label_len)? else { return None };
            *comma = b',';
            name.copy_from_slice(key);
            let mut slot = Slot { label, label_len, written_at: leads.len(), wanted_at: None };
            slot.wanted_at = wanted.iter().position(|name| name.as_bytes() == slot.key().spelling());
            sorted.push(slot).ok()?;
            leads.push(Lead::between(lead, at_value)?).ok()?;
            lead = value(at_value)?.1;
            match plain::after_indent(lead).split_first()? {
                (b',', next) => rest = next,
                (b'}', after) => {
                    sort_by(&mut sorted, |left, right| left.key() < right.key());
                    let is_distinct = sorted.is_sorted_by(|left, right| left.key() < right.key());
                    let tail = Lead::between(lead, after)?;
                    return is_distinct.then_some(Self {
                        leads,
                        tail,
                        sorted,
                        canonical: [0; MAX_CANONICAL],
                    });
                }
                _ => return None,
            }
        }
    }

    /// The object that `text` starts with, if it has this pattern and plain values.
    #[inline]
    pub fn fit<'a>(&self, text: &'a [u8]) -> Option<Fit<'a>> {
        let (mut values, mut rest) = (Vec::new(), text);
        for lead in &self.leads {
            let at_value = lead.strip(rest)?;
            let kind;
            (kind, rest) = value(at_value)?;
            values.push((kind, at_value.len() - rest.len(), at_value)).ok()?;
        }
        Some(Fit { len: text.len() - self.tail.strip(rest)?.len(), values })
    }

    /// The canonical form of `fit`, unless it is too long or has a float in another spelling.
    #[inline]
    pub fn flatten<const N: usize>(&mut self, fit: &Fit) -> Option<Flat<'_, N>> {
        let canonical = &mut self.canonical;
        let (mut len, mut wanted) = (0, [const { 0..0 }; N]);
        for slot in &self.sorted {
            let &(kind, value_len, from_value) = fit.values.get(slot.written_at)?;
            *canonical.get_mut(len..)?.first_chunk_mut()? = slot.label;
            let (start, value) = (len + slot.label_len, from_value.get(..value_len)?);
            let room = canonical.get_mut(start..)?;
            len = start + value_len;
            if kind == Kind::Array {
                len = start + copy_without_whitespace(value, room)?;
            } else if kind == Kind::Float && !number::is_canonical_float(value) {
                return None;
            } else {
                *room.first_chunk_mut::<BLOCK>()? = *from_value.first_chunk()?;
                if let Some(beyond @ [_, ..]) = value.get(BLOCK..) {
                    room.get_mut(BLOCK..value_len)?.copy_from_slice(beyond);
                }
            }
            if let Some(range) = slot.wanted_at.and_then(|at| wanted.get_mut(at)) {
                *range = start..len;
            }
        }
        let [open, .., close] = canonical.get_mut(..=len)? else { return None };
        (*open, *close) = (b'{', b'}');
        let text = canonical.get(..=len)?;
        Some(Flat {
            text,
            wanted: wanted.map(|range| text.get(range).filter(|value| !value.is_empty()).map(Value::new)),
            working_size: members::working_size(text.len(), self.sorted.len()),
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
