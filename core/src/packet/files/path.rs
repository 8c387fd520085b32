//! The paths in `command_inputs`, resolved without a file system.

use super::Fault;
use crate::Reason;
use crate::json::Value;

/// The most bytes that an input's path may have.
pub const MAX_PATH_LEN: usize = 512;

/// A path inside the packet with no `.`, `..` or repeated `/`. The empty path is the packet itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Path {
    name: heapless::String<MAX_PATH_LEN>,
    /// It was written with `..`, which leads elsewhere if it follows a symlink.
    pub climbs: bool,
}

impl Path {
    pub fn resolve(written: Value) -> Result<Self, Fault> {
        let refuse = |hint| Fault::from(Reason::BadInputPath).with_hint(hint);
        let too_long = || Fault::from(Reason::InputTooLarge).with_hint("A path may have 512 bytes");

        let mut buffer = [0; MAX_PATH_LEN];
        let written = written.as_str().filter(|text| !text.is_empty());
        let text = match written.ok_or_else(|| refuse("A path is text, or null"))?.unescape(&mut buffer) {
            Err(failure) if failure.reason == Reason::WorkspaceTooSmall => return Err(too_long()),
            Ok(text) if !text.contains('\0') => text,
            _ => return Err(refuse("No file can have this name")),
        };
        if text.starts_with('/') {
            return Err(refuse("The path is absolute"));
        }
        let mut path = Self::default();
        for component in text.split('/') {
            match component {
                "" | "." => {}
                ".." if path.name.is_empty() => return Err(refuse("The path leaves the packet's directory")),
                ".." => {
                    path.climbs = true;
                    path.name.truncate(path.name.rfind('/').unwrap_or(0));
                }
                _ => {
                    let separator = if path.name.is_empty() { "" } else { "/" };
                    path.name
                        .push_str(separator)
                        .and(path.name.push_str(component))
                        .map_err(|_| too_long())?;
                }
            }
        }
        if path.name.is_empty() { Err(refuse("The path names the packet's directory")) } else { Ok(path) }
    }

    pub fn name(&self) -> &[u8] {
        self.name.as_bytes()
    }
}

/// Whether the path `name` passes through the directory `parent`.
pub(super) fn is_beneath(name: &[u8], parent: &[u8]) -> bool {
    name.strip_prefix(parent).is_some_and(|rest| rest.starts_with(b"/"))
}
