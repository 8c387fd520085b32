//! Packets held in memory.

use kryverify::packet::{self, Entry, Options, Packet, Rejection, Require};
use kryverify_vectors::mint::packet::Files;
use std::path::Path;

/// The files of a folder that has no subfolder.
pub fn read_folder(folder: &Path) -> Files {
    let entries = folder.read_dir().unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap()))
        .collect()
}

/// The files as the library takes them.
pub fn entries(files: &Files) -> Vec<Entry<'_>> {
    files.iter().map(|(name, bytes)| Entry::file(name.as_bytes(), bytes)).collect()
}

/// Whether the artifact is truthful, whatever its scope. The first workspace size that is asked for must be enough.
#[expect(clippy::result_large_err, reason = "it is the library's own result")]
pub fn verify(entries: &[Entry], now: i64) -> Result<Packet, Rejection> {
    let attempt = |size| {
        packet::verify_requiring(
            entries.iter().copied(),
            &Options::at(now),
            Require::None,
            &mut vec![0; size],
        )
    };
    attempt(packet::workspace_size(entries.iter().copied()))
        .or_else(|rejection| rejection.failure.workspace_needed.map_or(Err(rejection), attempt))
}
