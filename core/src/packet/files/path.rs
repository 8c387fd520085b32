//! The paths in `command_inputs`, resolved without a file system.

use crate::{Reason, invariant::OrEmpty, json::Value, packet::base::Fault};

/// The most bytes that an input's path may have.
pub const MAX_PATH_LEN: usize = 512;

/// A path inside the packet with no `.`, `..` or repeated `/`.
#[derive(Clone, Debug, Default)]
pub struct Path {
    name: heapless::String<MAX_PATH_LEN>,
    /// It was written with `..`, which on disk leads elsewhere if it follows a symlink.
    pub climbs: bool,
}

impl Path {
    pub fn resolve(written: Value) -> Result<Self, Fault> {
        let refuse = |hint| Err(Fault::new(Reason::BadInputPath, hint));
        let mut buffer = [0; MAX_PATH_LEN];
        let text = match written.as_str().map(|text| text.unescape(&mut buffer)) {
            None | Some(Ok("")) => return refuse("A path is text, or null"),
            Some(Err(failure)) if failure.reason == Reason::WorkspaceTooSmall => {
                return Err(Fault::new(Reason::InputTooLarge, "A path may have 512 bytes"));
            }
            Some(Ok(text)) if text.starts_with('/') => return refuse("The path is absolute"),
            Some(Ok(text)) if !text.contains('\0') => text,
            Some(_) => return refuse("No file can have this name"),
        };
        let mut path = Self::default();
        for part in text.split('/') {
            let separator = if path.name.is_empty() { "" } else { "/" };
            match part {
                "" | "." => {}
                ".." if path.name.is_empty() => return refuse("The path leaves the packet's directory"),
                ".." => path.name.truncate(path.name.rfind('/').unwrap_or(0)),
                // The name is never longer than the text that it is made from.
                _ => path.name.push_str(separator).and(path.name.push_str(part)).or_empty(),
            }
            path.climbs |= part == "..";
        }
        if path.name.is_empty() { refuse("The path names the packet's directory") } else { Ok(path) }
    }

    pub fn name(&self) -> &[u8] {
        self.name.as_bytes()
    }
}
