//! Reading the JSON that a verified record holds.

use super::arguments;
use crate::call;
use crate::report::kry_report;
use kryverify::Reason;
use kryverify::json::{self, Str};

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
        Self { offset: (part.as_ptr().addr() - start.addr()) as u64, len: part.len() as u64 }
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
    // SAFETY: the header's rules.
    unsafe {
        arguments::attempt(report, value, || {
            let object = json::parse(call::input(json, json_len)?)?;
            object.members().ok_or(Reason::NotAnObject)?;
            let value = object.get(arguments::text(name, name_len, "name")?).ok_or(Reason::MissingField)?;
            Ok(kry_span::of(value.text(), json))
        })
    }
}

/// Writes the UTF-8 text of the JSON string `json`, quotes included, to `text`, with no NUL, and its length to
/// `written`. `json_len` bytes are always enough. Returns false, with the cause in `report`, for any other value,
/// a lone surrogate or too little room. The text may hold NULs and terminal codes.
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
    // SAFETY: the header's rules, of which `call::input` checks those for `text`.
    unsafe {
        arguments::attempt(report, written, || {
            let string = json::parse(call::input(json, json_len)?)?.as_str().ok_or(Reason::NotAString)?;
            let room = match call::input(text, text_len)?.len() {
                0 => &mut [],
                len => core::slice::from_raw_parts_mut(text, len),
            };
            string.unescape(room).map(str::len)
        })
    }
}
