//! What saving, pasting or sending a record does to it.

use crate::Reason;

/// How each kind of compressed file starts. No record starts like that.
pub(crate) const GZIP_START: &[u8] = b"\x1F\x8B";
pub(crate) const ZIP_START: &[u8] = b"PK\x03\x04";

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Text without the byte-order mark and the white space around it.
pub(crate) fn trim(text: &[u8]) -> &[u8] {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii()
}

/// Names the cause if `input` is a compressed file, which would otherwise be refused as if it were damaged.
pub fn refuse_compressed(input: &[u8]) -> Result<(), Reason> {
    match input {
        _ if input.starts_with(GZIP_START) => Err(Reason::GzipInput),
        _ if input.starts_with(ZIP_START) => Err(Reason::ZipInput),
        _ => Ok(()),
    }
}

/// Where `part` starts in `whole`, which it is a slice of. The C ABI shares this, and knows only where `whole` starts.
#[doc(hidden)]
pub fn offset_in<T: ?Sized>(whole: *const T, part: &[u8]) -> usize {
    part.as_ptr().addr().wrapping_sub(whole.addr())
}
