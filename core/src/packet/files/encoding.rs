//! Telling a person that a file was saved again in another form.

use super::Fault;
use crate::Failure;

const fn is_utf16(file: &[u8]) -> bool {
    matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// For an input whose digest is not the recorded one.
pub(super) fn hint(file: &[u8]) -> &'static str {
    if is_utf16(file) {
        "Every byte of an input is hashed, and this one has been saved as UTF-16"
    } else if file.starts_with("\u{FEFF}".as_bytes()) {
        "Every byte of an input is hashed, and this one starts with a byte-order mark (BOM)"
    } else if file.contains(&b'\r') {
        "Every byte of an input is hashed, and this one has CRLF or CR line endings"
    } else {
        "Every byte of an input is hashed, its indentation and final newline too"
    }
}

/// For the artifact, the checklist or the report.
pub(super) fn unparsable(failure: Failure, file: &[u8]) -> Fault {
    let fault = Fault::from(failure);
    if is_utf16(file) { fault.with_hint("The file is UTF-16, and must be UTF-8") } else { fault }
}
