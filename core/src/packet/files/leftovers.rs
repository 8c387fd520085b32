//! What Finder, Explorer, an archiver or Git leaves in a directory that a person has merely opened or sent.

use super::listing::{Entry, EntryKind};
use crate::invariant::OrEmpty;
use crate::packet::base::Excerpt;

const FILES: [&[u8]; 4] = [b".DS_Store", b"Thumbs.db", b"desktop.ini", b".gitattributes"];
/// Where a file system has no room for a file's attributes, macOS keeps them in `._` and the file's name.
const ATTRIBUTES_PREFIX: &[u8] = b"._";
/// In a zip archive it keeps those files in this folder.
const ATTRIBUTES_FOLDER: &[u8] = b"__MACOSX";

/// A symlink or a special file is never one, whatever its name.
pub fn is_leftover(entry: &Entry) -> bool {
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
        let next_after = |last: &&[u8]| names.clone().filter(|name| name > last).min();
        for name in core::iter::successors(names.clone().min(), next_after).map(Excerpt::<255>::of_name) {
            let name = name.get().unwrap_or("");
            if ignored.names.len() + name.len() >= Self::MAX_NAMES_LEN {
                break;
            }
            ignored.names.push_str(name).and(ignored.names.push('\0')).or_empty();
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
