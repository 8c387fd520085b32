//! Reading the JSON that a verified record holds.

use super::arguments;
use crate::call;
use crate::report::kry_report;
use kryverify::json::{self, Str};
use kryverify::{Failure, Reason, offset_in};

/// Where a JSON value lies in a buffer. A string's span includes its quotes. An absent value has length 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct kry_span {
    /// Bytes from the start of the buffer.
    pub offset: u64,
    /// The value's length in bytes.
    pub len: u64,
}

impl kry_span {
    /// `part` lies in the buffer that starts at `start`.
    pub(super) fn of(part: &[u8], start: *const u8) -> Self {
        Self { offset: offset_in(start, part) as u64, len: part.len() as u64 }
    }

    pub(super) fn of_string(string: Str<'_>, start: *const u8) -> Self {
        let inside = Self::of(string.spelling(), start);
        Self { offset: inside.offset - 1, len: inside.len + 2 }
    }
}

/// Finds the member `name` of the object `json`, such as a receipt's claims, and writes its span in `json`.
/// Of a repeated name the last counts. Returns false, with the cause in `report`, if there is no such member.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_json_member(
    report: *mut kry_report,
    value: *mut kry_span,
    json: *const u8,
    json_len: usize,
    name: *const u8,
    name_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `json` and `name`, and write `report` and `value`, each for its stated size.
    // What is written overlaps no other argument.
    unsafe {
        arguments::attempt(report, value, || {
            let object = json::parse(call::input(json, json_len)?)?;
            object.members().ok_or(Reason::NotAnObject)?;
            let value = object.get(arguments::text(name, name_len, "name")?).ok_or(Reason::MissingField)?;
            Ok(kry_span::of(value.text(), json))
        })
    }
}

/// Writes the UTF-8 text of the JSON string `json` (given with its quotes) to `text`, with no NUL, and its length
/// to `written`. `json_len` bytes are always enough. With that many, `text` may overlap `json`. Returns false, and
/// zeroes `text`, for any other value, a lone surrogate or too little room. The text may hold NULs and terminal codes.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_json_unescape(
    text: *mut u8,
    text_len: usize,
    report: *mut kry_report,
    written: *mut usize,
    json: *const u8,
    json_len: usize,
) -> bool {
    let overlap = text.addr() < json.addr().saturating_add(json_len)
        && json.addr() < text.addr().saturating_add(text_len);
    if !overlap {
        // SAFETY: `json` is readable and `text` is writable for their lengths, and they are apart.
        return unsafe {
            arguments::attempt_text((text, text_len), json_len, report, written, |room| {
                string_in(call::input(json, json_len)?)?.unescape(room).map(str::len)
            })
        };
    }
    // SAFETY: the same lengths hold. The slice over `json` is dropped before `text` is written, `ptr::copy` allows an
    // overlap, and from then on the bytes are reached only through `text`.
    unsafe {
        let succeeded = arguments::attempt(report, written, || {
            let spelling = string_in(call::input(json, json_len)?)?.spelling();
            let (start, len) = (offset_in(json, spelling), spelling.len());
            call::usable(text)?;
            if text_len < len {
                return Err(Failure::needs_workspace(len));
            }
            core::ptr::copy(json.add(start), text, len);
            unescape_in_place(core::slice::from_raw_parts_mut(text, len))
        });
        if !succeeded {
            _ = call::output(text, text_len);
        }
        succeeded
    }
}

fn string_in(json: &[u8]) -> Result<Str<'_>, Failure> {
    Ok(json::parse(json)?.as_str().ok_or(Reason::NotAString)?)
}

/// Unescapes the inside of a well-formed string. An escape is longer than what it stands for, so the text that is
/// written never catches up with the text that is still to be read.
fn unescape_in_place(text: &mut [u8]) -> Result<usize, Failure> {
    const SURROGATE_PAIR: usize = 12;
    let (mut read, mut written) = (0, 0);
    while read < text.len() {
        let len = match text[read..] {
            [b'\\', b'u', b'd' | b'D', b'8' | b'9' | b'a' | b'b' | b'A' | b'B', _, _, b'\\', b'u', ..] => {
                SURROGATE_PAIR
            }
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => {
                text[written] = text[read];
                (read, written) = (read + 1, written + 1);
                continue;
            }
        };
        let mut quoted = [b'"'; SURROGATE_PAIR + 2];
        quoted[1..=len].copy_from_slice(&text[read..read + len]);
        written += string_in(&quoted[..len + 2])?.unescape(&mut text[written..])?.len();
        read += len;
    }
    Ok(written)
}
