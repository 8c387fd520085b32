//! The caller's buffer, handed out as text, canonical JSON and tables.

use crate::json::{self, Str, Value};
use crate::sort::sort_by;
use crate::{Failure, Reason};
use core::cell::Cell;
use core::mem::take;

/// What is left of the buffer.
///
/// Running out is recorded, and overrules whatever verdict follows. So a rule can ask for text and get an
/// empty string, with no error to pass on.
pub(super) struct Workspace<'w> {
    free: &'w mut [u8],
    ran_out: &'w Cell<bool>,
}

impl<'w> Workspace<'w> {
    pub const fn new(free: &'w mut [u8], ran_out: &'w Cell<bool>) -> Self {
        Self { free, ran_out }
    }

    /// A workspace that gives back what it has handed out when it ends.
    pub const fn scope(&mut self) -> Workspace<'_> {
        Workspace { free: self.free, ran_out: self.ran_out }
    }

    /// Lends all that is free to a function that may find it too small.
    pub fn lend<T>(&mut self, work: impl FnOnce(&mut [u8]) -> Result<T, Failure>) -> Result<T, Failure> {
        work(self.free).inspect_err(|failure| {
            self.ran_out.set(self.ran_out.get() || failure.reason == Reason::WorkspaceTooSmall);
        })
    }

    /// `len` bytes with whatever they held.
    pub fn bytes(&mut self, len: usize) -> Result<&'w mut [u8], Failure> {
        let Some((taken, free)) = take(&mut self.free).split_at_mut_checked(len) else {
            self.ran_out.set(true);
            return Err(Reason::WorkspaceTooSmall.into());
        };
        self.free = free;
        Ok(taken)
    }

    /// The canonical form of a document.
    pub fn canonical(&mut self, document: &[u8]) -> Result<Value<'w>, Failure> {
        let len = self.lend(|free| json::canonicalize(document, free).map(<[u8]>::len))?;
        self.bytes(len).map(|text| Value::new(text))
    }

    /// An empty table with room for `capacity` rows.
    pub fn table<const N: usize>(&mut self, capacity: usize) -> Result<Table<'w, N>, Failure> {
        let bytes = self.bytes(capacity.saturating_mul(size_of::<StoredRow<N>>()))?;
        Ok(Table::over(bytes, self.ran_out))
    }

    /// A table of these rows, which takes no more room than they need. The first error ends it.
    pub fn gather<const N: usize, E>(
        &mut self,
        rows: impl Iterator<Item = Result<[u64; N], E>>,
    ) -> Result<Table<'w, N>, E> {
        let mut table = Table::<N>::over(self.free, self.ran_out);
        for row in rows {
            table.push(row?);
        }
        let len = table.len;
        let filled = self.bytes(len * size_of::<StoredRow<N>>()).unwrap_or_default();
        Ok(Table { len, ..Table::over(filled, self.ran_out) })
    }

    /// The characters as one string.
    pub fn collect(&mut self, characters: impl Iterator<Item = char>) -> &str {
        let mut len = 0;
        for character in characters {
            let Some(room) = self.free.get_mut(len..len + character.len_utf8()) else {
                self.ran_out.set(true);
                return "";
            };
            len += character.encode_utf8(room).len();
        }
        self.free.get(..len).and_then(|text| str::from_utf8(text).ok()).unwrap_or_default()
    }

    /// The text that a JSON string stands for.
    pub fn unescaped<'t>(&'t mut self, text: Str<'t>) -> &'t str {
        text.as_plain().unwrap_or_else(|| self.collect(text.chars()))
    }

    /// The text that a JSON string stands for, in lower case.
    pub fn lower_cased<'t>(&'t mut self, text: Str<'t>) -> &'t str {
        match text.as_plain() {
            Some(plain) if plain.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) => plain,
            _ => self.collect(text.chars().flat_map(char::to_lowercase)),
        }
    }
}

/// The buffer has no alignment, so words are kept as bytes.
type StoredRow<const N: usize> = [[u8; 8]; N];

fn load<const N: usize>(row: &StoredRow<N>) -> [u64; N] {
    row.map(u64::from_ne_bytes)
}

/// Rows of `N` words.
pub(super) struct Table<'w, const N: usize> {
    rows: &'w mut [StoredRow<N>],
    len: usize,
    ran_out: &'w Cell<bool>,
}

impl<'w, const N: usize> Table<'w, N> {
    const fn over(bytes: &'w mut [u8], ran_out: &'w Cell<bool>) -> Self {
        Self { rows: bytes.as_chunks_mut().0.as_chunks_mut().0, len: 0, ran_out }
    }

    fn filled(&self) -> &[StoredRow<N>] {
        self.rows.get(..self.len).unwrap_or_default()
    }

    pub fn push(&mut self, row: [u64; N]) {
        if self.len == self.rows.len() {
            return self.ran_out.set(true);
        }
        self.set(self.len, row);
        self.len += 1;
    }

    pub fn get(&self, at: usize) -> Option<[u64; N]> {
        self.filled().get(at).map(load)
    }

    pub fn set(&mut self, at: usize, row: [u64; N]) {
        if let Some(stored) = self.rows.get_mut(at) {
            *stored = row.map(u64::to_ne_bytes);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = [u64; N]> {
        self.filled().iter().map(load)
    }

    /// Sorts by the first word, then by the second, and so on.
    pub fn sort(&mut self) {
        sort_by(self.rows.get_mut(..self.len).unwrap_or_default(), |left, right| load(left) < load(right));
    }

    /// The position of the first row of a sorted table for which `is_before` is false.
    pub fn partition_point(&self, is_before: impl Fn([u64; N]) -> bool) -> usize {
        self.filled().partition_point(|row| is_before(load(row)))
    }
}

/// Where a part of `whole` starts and ends, to be kept in a table.
pub(super) fn span(whole: &[u8], part: &[u8]) -> [u64; 2] {
    let start = part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
    [start, start.wrapping_add(part.len())].map(|offset| offset as u64)
}

/// The part of `whole` that [`span`] has measured.
pub(super) fn spanned(whole: &[u8], [start, end]: [u64; 2]) -> &[u8] {
    whole.get(start as usize..end as usize).unwrap_or_default()
}

/// Where a part of `whole` starts.
pub(super) fn offset_in(whole: &[u8], part: &[u8]) -> u64 {
    let [start, _] = span(whole, part);
    start
}
