//! The rules on which entries a packet's directory may hold.

use super::leftovers::{Ignored, is_leftover};
use super::listing::{Entry, EntryKind, MAX_DATA_LEN};
use crate::Reason;
use crate::packet::base::{Checked, Fault};

/// Every entry at every depth, in any order.
pub struct Directory<I>(pub I);

impl<'a, I: Iterator<Item = Entry<'a>> + Clone> Directory<I> {
    /// Names the first entry at fault in the order of names, so that the order of the listing changes nothing.
    pub fn refuse(&self, fault: impl Into<Fault>, is_at_fault: impl Fn(&Entry) -> bool) -> Checked {
        let first = self.0.clone().filter(is_at_fault).map(|entry| entry.name).min();
        first.map_or(Ok(()), |name| Err(fault.into().in_file(name)))
    }

    /// The bytes of a regular file, or `None` if nothing has this name.
    pub fn file(&self, name: &[u8], max_len: usize) -> Result<Option<&'a [u8]>, Fault> {
        self.refuse(Reason::NotAFile, |entry| {
            entry.kind == EntryKind::Symlink && is_beneath(name, entry.name)
        })?;
        let mut found = self.0.clone().filter(|entry| entry.name == name).map(|entry| entry.kind);
        let limit = if max_len == MAX_DATA_LEN { "The limit is 256 MiB" } else { "The limit is 4 MiB" };
        let fault = match found.next() {
            None => return Ok(None),
            _ if found.next().is_some() => Fault::new(Reason::BadArgument, "Two entries have this name"),
            Some(EntryKind::File(bytes)) if bytes.len() <= max_len => return Ok(Some(bytes)),
            Some(EntryKind::Unread { len }) if len <= max_len as u64 => Reason::Unreadable.into(),
            Some(EntryKind::File(_) | EntryKind::Unread { .. }) => Fault::new(Reason::InputTooLarge, limit),
            Some(EntryKind::Directory | EntryKind::Symlink | EntryKind::Special) => Reason::NotAFile.into(),
        };
        Err(fault.in_file(name))
    }

    pub fn refuse_private_files(&self) -> Checked {
        self.refuse(Reason::PrivateFile, |entry| entry.name.split(|&byte| byte == b'/').any(is_private_name))
    }

    /// An external packet holds only its own `files`, the directories that lead to them, and leftovers.
    pub fn refuse_unbound_entries<'f>(&self, files: impl Iterator<Item = &'f [u8]> + Clone) -> Checked {
        self.refuse(Reason::NotAFile, |entry| matches!(entry.kind, EntryKind::Symlink | EntryKind::Special))?;
        self.refuse(Reason::UnboundEntry, |entry| !is_bound(entry, files.clone()) && !is_leftover(entry))
    }

    /// The leftovers that are not among the packet's own `files`.
    pub fn ignored<'f>(&self, files: impl Iterator<Item = &'f [u8]> + Clone) -> Ignored {
        let ignored = self.0.clone().filter(|entry| is_leftover(entry) && !is_bound(entry, files.clone()));
        Ignored::of(ignored.map(|entry| entry.name))
    }
}

fn is_bound<'f>(entry: &Entry, mut files: impl Iterator<Item = &'f [u8]>) -> bool {
    files.any(|file| {
        if entry.kind == EntryKind::Directory { is_beneath(file, entry.name) } else { file == entry.name }
    })
}

/// Whether the path `name` passes through the directory `parent`.
fn is_beneath(name: &[u8], parent: &[u8]) -> bool {
    name.strip_prefix(parent).is_some_and(|rest| rest.starts_with(b"/"))
}

/// The builder's own ledger and mint log, which hold what the attestation leaves out.
fn is_private_name(name: &[u8]) -> bool {
    const PRIVATE: [&str; 4] = ["kry_data", "mint.jsonl", "ledger.json", "decay.json"];
    const PRIVATE_PART: &[u8] = b"mint_log";
    let is_named = |text: &str, private: &str| text.chars().flat_map(char::to_lowercase).eq(private.chars());
    name.windows(PRIVATE_PART.len()).any(|part| part.eq_ignore_ascii_case(PRIVATE_PART))
        || str::from_utf8(name).is_ok_and(|text| PRIVATE.iter().any(|private| is_named(text, private)))
}
