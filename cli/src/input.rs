//! Opening and reading files, within limits.

use crate::problem::Problem;
use encoding_rs_io::DecodeReaderBytesBuilder;
use kryverify::Reason;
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

/// Turns UTF-16 that starts with a byte-order mark into UTF-8, and leaves all other bytes as they are.
pub fn as_text(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes)
}

pub fn read_all(source: impl Read, limit: u64) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(Problem::too_large(limit));
    }
    Ok(bytes)
}

pub fn read_text(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    read_all(as_text(open(path)?), limit)
}

/// The text of a file that the whole run depends on.
pub fn read_side_file(path: &Path) -> Result<Vec<u8>, Problem> {
    read_text(path, MAX_SIDE_FILE).map_err(|problem| problem.in_file(path))
}

/// A workspace. The system backs only the pages that get used.
pub fn zeroed(len: usize) -> Result<Vec<u8>, Problem> {
    let refused =
        |()| Problem::new(Reason::WorkspaceTooSmall, format!("the system refused {len} bytes of memory"));
    bytemuck::allocation::try_zeroed_vec(len).map_err(refused)
}
