//! Lists a packet's directory, and reads the files that the verifier asks for.
//!
//! Each entry is opened by its bare name in a handle to its folder, never by a path. So a folder that is swapped for
//! a symlink during the run leads nowhere.

use crate::Reason;
use crate::host::text::as_text;
use crate::packet::{ARTIFACT, Entry, EntryKind, MAX_DATA_LEN, MAX_ENTRIES, MAX_LEVELS, ReadPlan};
use alloc::vec::Vec;
use alloc::{format, vec};
use cap_fs_ext::{DirExt, FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::fs::{Dir, OpenOptions};
use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::Path;

/// Every entry at every depth.
pub(super) struct Listing {
    artifact: Listed,
    others: Vec<Listed>,
}

struct Listed {
    name: Vec<u8>,
    contents: io::Result<Contents>,
}

enum Contents {
    Read(Vec<u8>),
    NotRead(EntryKind<'static>),
}

/// Why the listing stopped, and at which entry.
pub(super) struct Unlisted {
    pub reason: Reason,
    pub name: Vec<u8>,
    pub error: io::Error,
}

fn unreadable(name: &[u8]) -> impl Fn(io::Error) -> Unlisted {
    move |error| Unlisted { reason: Reason::Unreadable, name: name.into(), error }
}

impl Listing {
    /// `path` is the directory, or the artifact in it.
    pub fn of(path: &Path) -> Result<Self, Unlisted> {
        // The artifact is the packet's own entry, so as a symlink it must not lead to another packet.
        let is_folder = !path.ends_with(ARTIFACT) && path.is_dir();
        let artifact_path = if is_folder { path.join(ARTIFACT) } else { Path::new(".").join(path) };
        let (Some(root), Some(name)) = (artifact_path.parent(), artifact_path.file_name()) else {
            return Err(unreadable(b"")(io::ErrorKind::NotFound.into()));
        };
        let root = Dir::open_ambient_dir(root, cap_std::ambient_authority()).map_err(unreadable(b""))?;
        let contents = Contents::of(&root, name, Some(MAX_DATA_LEN), false);
        let plan = match &contents {
            Ok(Contents::Read(artifact)) => Some(ReadPlan::new(artifact)),
            _ => None,
        };
        let mut listing =
            Self { artifact: Listed { name: name.as_encoded_bytes().into(), contents }, others: vec![] };
        // Any other file, such as a zip archive among the downloads, is refused without a walk through its neighbours.
        if let Some(plan) = plan.filter(|plan| plan.inputs().next().is_some()) {
            listing.add_folder(&root, b"", 1, &plan)?;
        }
        Ok(listing)
    }

    /// Adds all that a folder holds. Its entries' names have `level` parts, so this recurses to [`MAX_LEVELS`].
    fn add_folder(
        &mut self,
        folder: &Dir,
        path: &[u8],
        level: usize,
        plan: &ReadPlan,
    ) -> Result<(), Unlisted> {
        for child in folder.entries().map_err(unreadable(path))? {
            let child = child.map_err(unreadable(path))?.file_name();
            let separator: &[u8] = if path.is_empty() { b"" } else { b"/" };
            let name = [path, separator, child.as_encoded_bytes()].concat();
            if name == self.artifact.name {
                continue;
            }
            if 1 + self.others.len() == MAX_ENTRIES || level > MAX_LEVELS {
                let limits = format!("a packet may have {MAX_ENTRIES} entries, in {MAX_LEVELS} levels");
                return Err(Unlisted {
                    reason: Reason::InputTooLarge,
                    name,
                    error: io::Error::other(limits),
                });
            }
            let contents = Contents::of(folder, &child, plan.limit(&name), plan.hashes(&name));
            if plan.limit(&name).is_none()
                && let Err(error) = contents
            {
                return Err(unreadable(&name)(error));
            }
            let is_folder = matches!(contents, Ok(Contents::NotRead(EntryKind::Directory)));
            self.others.push(Listed { name: name.clone(), contents });
            if is_folder {
                let inner = folder.open_dir_nofollow(&child).map_err(unreadable(&name))?;
                self.add_folder(&inner, &name, level + 1, plan)?;
            }
        }
        Ok(())
    }

    pub fn artifact_name(&self) -> &[u8] {
        &self.artifact.name
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        self.others.iter().chain([&self.artifact]).map(|Listed { name, contents }| {
            let kind = match contents {
                Ok(Contents::Read(bytes)) => EntryKind::File(bytes),
                Ok(Contents::NotRead(kind)) => *kind,
                Err(_) => EntryKind::Unread { len: 0 },
            };
            Entry { name, kind }
        })
    }

    /// What the system said when this file was to be read.
    pub fn into_read_error(self, name: &[u8]) -> Option<io::Error> {
        self.others.into_iter().chain([self.artifact]).find(|listed| listed.name == name)?.contents.err()
    }
}

impl Contents {
    /// Only a regular file with a limit is opened. One that is not hashed may be UTF-16.
    fn of(folder: &Dir, name: &OsStr, limit: Option<usize>, is_hashed: bool) -> io::Result<Self> {
        let metadata = folder.symlink_metadata(name)?;
        Ok(Self::NotRead(match limit.map(|limit| limit as u64) {
            _ if metadata.is_dir() => EntryKind::Directory,
            _ if metadata.is_symlink() => EntryKind::Symlink,
            _ if !metadata.is_file() => EntryKind::Special,
            Some(limit) if metadata.len() <= limit => {
                // One byte past the limit shows a file that has grown meanwhile.
                let (mut stored, mut bytes) = (open_file(folder, name)?.take(limit + 1), Vec::new());
                bytes.try_reserve_exact(metadata.len() as usize)?;
                if is_hashed {
                    stored.read_to_end(&mut bytes)
                } else {
                    as_text(stored).read_to_end(&mut bytes)
                }?;
                return Ok(Self::Read(bytes));
            }
            _ => EntryKind::Unread { len: metadata.len() },
        }))
    }
}

/// Since it was listed, a symlink or a pipe may have taken the file's place.
fn open_file(folder: &Dir, name: &OsStr) -> io::Result<std::fs::File> {
    let file =
        folder.open_with(name, OpenOptions::new().read(true).follow(FollowSymlinks::No).nonblock(true))?;
    if file.metadata()?.is_file() {
        Ok(file.into_std())
    } else {
        Err(io::Error::other("it is no longer a file"))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::fs;
    use std::os::unix::fs::symlink;

    #[test]
    fn a_symlink_that_appears_during_the_run_is_not_followed() {
        let place = tempfile::tempdir().unwrap();
        let path = |name: &str| place.path().join(name);
        for folder in ["logs", "outside"] {
            fs::create_dir(path(folder)).unwrap();
            fs::write(path(folder).join("usage"), folder).unwrap();
        }
        let logs = Dir::open_ambient_dir(path("logs"), cap_std::ambient_authority()).unwrap();
        fs::rename(path("logs"), path("moved")).unwrap();
        symlink("outside", path("logs")).unwrap();
        let contents = Contents::of(&logs, "usage".as_ref(), Some(100), true);
        assert!(matches!(contents, Ok(Contents::Read(bytes)) if bytes == b"logs"));

        symlink("usage", path("moved/swapped")).unwrap();
        assert!(open_file(&logs, "swapped".as_ref()).is_err());
    }
}
