//! Opening and reading files, within limits.

use kryverify::host::{self, Error};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

/// The most that an anchor, a key set or another small file may hold.
pub const MAX_SIDE_FILE: u64 = 16 << 20;

/// The file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
    if !is_stdin(path) {
        Ok(Box::new(File::open(path)?))
    } else if STDIN_TAKEN.swap(true, Ordering::Relaxed) {
        Err(io::Error::other("standard input can stand for only one file"))
    } else {
        Ok(Box::new(io::stdin()))
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The length of a regular file. Anything else may be endless, and cannot be read twice.
pub fn regular_len(path: &Path) -> Option<u64> {
    path.metadata()
        .ok()
        .filter(|metadata| metadata.is_file() && !is_stdin(path))
        .map(|metadata| metadata.len())
}

pub fn read_text(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    host::read_all(host::as_text(open(path)?), limit)
}

/// Not read as a side file, since an anchor that is anything but well formed must give INVALID.
pub fn read_anchor(path: &Path) -> Result<Vec<u8>, Error> {
    read_text(path, MAX_SIDE_FILE).map_err(|error| error.in_file(path))
}

/// The text of a file that the whole run depends on.
pub fn read_side_file(path: &Path) -> Result<Vec<u8>, Error> {
    let text = read_text(path, MAX_SIDE_FILE).map_err(|error| error.in_file(path))?;
    // The record itself may be sound, so this is NOT_CHECKED, as for any other side file that cannot be read.
    match kryverify::refuse_compressed(&text) {
        Ok(()) => Ok(text),
        Err(packed) => Err(Error::new(kryverify::Reason::Unreadable, packed.sentence()).in_file(path)),
    }
}
