//! Lists a packet's directory, and reads the files that the library asks for. No symlink in it is followed.

use crate::input;
use crate::problem::Problem;
use kryverify::Reason;
use kryverify::packet::{ARTIFACT, Entry, EntryKind, MAX_DATA_LEN, ReadPlan, Rejection};
use std::fs::{File, FileType};
use std::io::{self, Read};
use std::path::Path;
use walkdir::WalkDir;

/// A packet has a dozen entries. These bound the work on a directory that is something else.
const MAX_ENTRIES: usize = 50_000;
const MAX_DEPTH: usize = 32;

/// The artifact comes first.
pub struct Folder(Vec<Listed>);

struct Listed {
    name: Vec<u8>,
    contents: Contents,
}

enum Contents {
    Bytes(Vec<u8>),
    Failed(io::Error),
    Other(EntryKind<'static>),
}

impl Folder {
    /// `path` is the directory, or the artifact in it.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        // The artifact is the packet's own entry, so as a symlink it must not lead to another packet.
        let is_folder = !path.ends_with(ARTIFACT) && path.is_dir();
        let artifact_path = if is_folder { path.join(ARTIFACT) } else { Path::new(".").join(path) };
        let (Some(root), Some(artifact_name)) = (artifact_path.parent(), artifact_path.file_name()) else {
            return Err(io::Error::from(io::ErrorKind::NotFound).into());
        };
        let file_type = artifact_path.symlink_metadata().map(|metadata| metadata.file_type());
        let artifact = Listed {
            name: artifact_name.as_encoded_bytes().into(),
            contents: file_type.map_or_else(Contents::Failed, |file_type| {
                Contents::read(&artifact_path, file_type, Some(MAX_DATA_LEN), false)
            }),
        };
        let Contents::Bytes(text) = &artifact.contents else { return Ok(Self(vec![artifact])) };
        let plan = ReadPlan::new(text);

        let mut entries = vec![artifact];
        for entry in WalkDir::new(root).min_depth(1) {
            let entry = entry.map_err(|error| Problem::new(Reason::Unreadable, error))?;
            if entries.len() > MAX_ENTRIES || entry.depth() > MAX_DEPTH {
                let limits = format!("a packet may have {MAX_ENTRIES} entries, in {MAX_DEPTH} levels");
                return Err(Problem::new(
                    Reason::InputTooLarge,
                    format!("{}: {limits}", entry.path().display()),
                ));
            }
            let parts = entry.path().strip_prefix(root).into_iter().flatten();
            let name = Vec::from_iter(parts.map(|part| part.as_encoded_bytes())).join(&b'/');
            if name != artifact_name.as_encoded_bytes() {
                let contents =
                    Contents::read(entry.path(), entry.file_type(), plan.limit(&name), plan.hashes(&name));
                entries.push(Listed { name, contents });
            }
        }
        Ok(Self(entries))
    }

    pub fn artifact_name(&self) -> &[u8] {
        &self.0[0].name
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        self.0.iter().map(|Listed { name, contents }| {
            let kind = match contents {
                Contents::Bytes(bytes) => EntryKind::File(bytes),
                Contents::Failed(_) => EntryKind::Unread { len: 0 },
                Contents::Other(kind) => *kind,
            };
            Entry { name, kind }
        })
    }

    /// What the system said of the file that a rejection names.
    pub fn read_error(&self, rejection: &Rejection) -> Option<&io::Error> {
        let name = rejection.file().filter(|_| rejection.failure.reason == Reason::Unreadable)?;
        self.0.iter().find_map(|listed| match &listed.contents {
            Contents::Failed(error) if listed.name == name.as_bytes() => Some(error),
            _ => None,
        })
    }
}

impl Contents {
    /// Only a regular file with a limit is opened.
    fn read(path: &Path, file_type: FileType, limit: Option<usize>, is_hashed: bool) -> Self {
        match limit {
            _ if file_type.is_dir() => Self::Other(EntryKind::Directory),
            _ if file_type.is_symlink() => Self::Other(EntryKind::Symlink),
            _ if !file_type.is_file() => Self::Other(EntryKind::Special),
            None => Self::Other(EntryKind::Unread { len: 0 }),
            Some(limit) => Self::read_file(path, limit as u64, is_hashed).unwrap_or_else(Self::Failed),
        }
    }

    fn read_file(path: &Path, limit: u64, is_hashed: bool) -> io::Result<Self> {
        let mut options = File::options();
        // In case the file has become a symlink or a pipe since it was listed.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NOFOLLOW | libc::O_NONBLOCK);
        let file = options.read(true).open(path)?;
        let len = file.metadata()?.len();
        if len > limit {
            return Ok(Self::Other(EntryKind::Unread { len }));
        }
        let (mut stored, mut bytes) = (file.take(limit + 1), Vec::new());
        bytes.try_reserve_exact(len as usize)?;
        if is_hashed {
            stored.read_to_end(&mut bytes)
        } else {
            input::as_text(stored).read_to_end(&mut bytes)
        }?;
        Ok(Self::Bytes(bytes))
    }
}
