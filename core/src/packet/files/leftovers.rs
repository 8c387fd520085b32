//! What Finder, Explorer, an archiver or Git leaves in a directory that a person has merely opened or sent.

use super::directory::{Entry, EntryKind};
use super::fault::Excerpt;

const FILES: [&[u8]; 4] = [b".DS_Store", b"Thumbs.db", b"desktop.ini", b".gitattributes"];
/// Where a file system has no room for a file's attributes, macOS keeps them in `._` and the file's name.
const ATTRIBUTES_PREFIX: &[u8] = b"._";
/// In a zip archive it keeps those files in this folder.
const ATTRIBUTES_FOLDER: &[u8] = b"__MACOSX";

/// A symlink or a special file is never one, whatever its name.
pub(super) fn is_leftover(entry: &Entry) -> bool {
    let mut parts = entry.name.rsplit(|&byte| byte == b'/');
    let has_leftover_name = match entry.kind {
        EntryKind::Symlink | EntryKind::Special => return false,
        EntryKind::Directory => false,
        EntryKind::File(_) | EntryKind::Unread { .. } => {
            parts.next().is_some_and(|name| FILES.contains(&name) || name.starts_with(ATTRIBUTES_PREFIX))
        }
    };
    has_leftover_name || parts.any(|folder| folder == ATTRIBUTES_FOLDER)
}

/// The entries that were passed over as leftovers, such as `.DS_Store`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ignored {
    count: usize,
    /// Each ends in a NUL.
    names: heapless::String<{ Self::MAX_NAMES_LEN }>,
}

impl Ignored {
    /// The most bytes that [`Self::names`] gives in all, counting one more for each name.
    pub const MAX_NAMES_LEN: usize = 1023;

    pub(super) fn of<'a>(names: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        let mut ignored = Self { count: names.clone().count(), ..Self::default() };
        let first = names.clone().take(ignored.count).min();
        for name in core::iter::successors(first, |last| names.clone().filter(|name| name > last).min()) {
            let name = Excerpt::<255>::of_name(name);
            if ignored.names.push_str(name.as_str()).is_err() || ignored.names.push('\0').is_err() {
                ignored.names.truncate(ignored.names.rfind('\0').map_or(0, |end| end + 1));
                break;
            }
        }
        ignored
    }

    /// How many there are.
    pub const fn count(&self) -> usize {
        self.count
    }

    /// Their names in order, as many as fit. They come from the packet: escape them before they reach a terminal.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.split_terminator('\0')
    }
}
