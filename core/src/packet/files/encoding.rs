//! Telling a person that an editor or Git has saved a file again in another form.

use crate::{Failure, packet::base::Fault};

const fn is_utf16(file: &[u8]) -> bool {
    matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// For an input whose digest is not the recorded one.
pub fn why_changed(file: &[u8]) -> &'static str {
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

/// For the artifact, the checklist or the report, which are not hashed as bytes.
pub fn unparsable(failure: Failure, file: &[u8]) -> Fault {
    if is_utf16(file) { Fault::new(failure, "The file is UTF-16, and must be UTF-8") } else { failure.into() }
}
