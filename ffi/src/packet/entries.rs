//! A packet's directory as C lists it.

use crate::call;
use kryverify::Reason;
use kryverify::packet::{Entry, EntryKind};

/// What an entry is, as `lstat` tells it: one of the `KRY_ENTRY_` numbers.
pub type kry_entry_kind = i32;
/// A regular file, with its bytes exactly as they are stored.
pub const KRY_ENTRY_FILE: kry_entry_kind = 0;
/// A regular file that was not read: it is not needed, is over its limit, or could not be.
pub const KRY_ENTRY_UNREAD: kry_entry_kind = 1;
/// A directory. What it holds must be listed too.
pub const KRY_ENTRY_DIRECTORY: kry_entry_kind = 2;
/// A symlink, wherever it leads. Do not follow it.
pub const KRY_ENTRY_SYMLINK: kry_entry_kind = 3;
/// A pipe, a socket or a device. Do not open it.
pub const KRY_ENTRY_SPECIAL: kry_entry_kind = 4;

/// One entry of a packet's directory, at any depth.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_packet_entry {
    /// The path from the packet's directory, with `/` between its parts: "evidence/usage.jsonl".
    pub name: *const u8,
    /// Its length, with no NUL.
    pub name_len: usize,
    /// What a `KRY_ENTRY_FILE` holds. Not used for any other kind.
    pub bytes: *const u8,
    /// The size of a file, read or not.
    pub len: usize,
    /// What it is.
    pub kind: kry_entry_kind,
    /// Zero.
    pub reserved: u32,
}

impl kry_packet_entry {
    /// # Safety
    ///
    /// `name`, and a file's `bytes`, lead to as many bytes as the entry states, which nothing changes during `'a`.
    unsafe fn read<'a>(&self) -> Result<Entry<'a>, Reason> {
        let kind = match self.kind {
            _ if self.reserved != 0 => return Err(Reason::BadArgument),
            // SAFETY: the entry is a file, so `bytes` leads to `len` bytes.
            KRY_ENTRY_FILE => EntryKind::File(unsafe { call::input(self.bytes, self.len) }?),
            KRY_ENTRY_UNREAD => EntryKind::Unread { len: self.len as u64 },
            KRY_ENTRY_DIRECTORY => EntryKind::Directory,
            KRY_ENTRY_SYMLINK => EntryKind::Symlink,
            KRY_ENTRY_SPECIAL => EntryKind::Special,
            _ => return Err(Reason::BadArgument),
        };
        // SAFETY: `name` leads to `name_len` bytes.
        Ok(Entry { name: unsafe { call::input(self.name, self.name_len) }?, kind })
    }
}

/// All of the entries, or the first reason why one cannot be used.
///
/// # Safety
///
/// `entries` is NULL or leads to `len` entries. Nothing changes them, or the bytes that they lead to, during `'a`.
pub(super) unsafe fn read_entries<'a>(
    entries: *const kry_packet_entry,
    len: usize,
) -> Result<impl Iterator<Item = Entry<'a>> + Clone, Reason> {
    // SAFETY: the array, and the name and bytes of each entry, are readable and stay as they are during `'a`.
    let entries = unsafe { call::input(entries, len)?.iter().map(|entry| entry.read()) };
    entries.clone().try_for_each(|entry| entry.map(drop))?;
    Ok(entries.flatten())
}
