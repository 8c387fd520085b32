//! The caller's buffer, handed out from its front as rows and as canonical JSON.
//!
//! Whatever asks for more than is left gets [`Reason::WorkspaceTooSmall`], which ends the verification.

use crate::invariant::OrEmpty;
use crate::json::{self, Value};
use crate::{Failure, Reason, saved::offset_in};
use core::marker::PhantomData;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// No row needs a stricter alignment than this.
const ALIGNMENT: usize = align_of::<u64>();

/// What is left of the buffer. It always starts where a row can.
pub struct Workspace<'w>(&'w mut [u8]);

impl<'w> Workspace<'w> {
    pub fn new(buffer: &'w mut [u8]) -> Self {
        let padding = buffer.as_ptr().align_offset(ALIGNMENT);
        Self(buffer.get_mut(padding..).unwrap_or(&mut []))
    }

    /// A workspace that gives back what it has handed out when it ends.
    pub const fn scope(&mut self) -> Workspace<'_> {
        Workspace(self.0)
    }

    /// All that is left, for a call that keeps none of it.
    pub const fn free(&mut self) -> &mut [u8] {
        self.0
    }

    /// `len` rows, with whatever their bytes held.
    pub fn take<T: FromBytes + IntoBytes + Immutable>(&mut self, len: usize) -> Result<&'w mut [T], Failure> {
        let split = <[T]>::mut_from_prefix_with_elems(core::mem::take(&mut self.0), len);
        let (rows, rest) = split.map_err(|_| Reason::WorkspaceTooSmall)?;
        *self = Self::new(rest);
        Ok(rows)
    }

    /// The canonical form of a document.
    pub fn canonical(&mut self, document: &[u8]) -> Result<Value<'w>, Failure> {
        let len = json::canonicalize(document, self.0)?.len();
        self.take(len).map(|text| Value::new(text))
    }

    /// Starts a table whose length is not known yet.
    pub const fn table<T>(&mut self) -> Table<'_, 'w, T> {
        Table { workspace: self, len: 0, row: PhantomData }
    }
}

/// Rows that are being written to the front of a workspace. They take no room unless the table is finished.
pub struct Table<'t, 'w, T> {
    workspace: &'t mut Workspace<'w>,
    len: usize,
    row: PhantomData<T>,
}

impl<'w, T: FromBytes + IntoBytes + Immutable> Table<'_, 'w, T> {
    pub fn push(&mut self, row: T) -> Result<(), Reason> {
        let room = self.workspace.0.get_mut(self.len * size_of::<T>()..).or_empty();
        row.write_to_prefix(room).map(|()| self.len += 1).map_err(|_| Reason::WorkspaceTooSmall)
    }

    pub fn finish(self) -> Result<&'w mut [T], Failure> {
        self.workspace.take(self.len)
    }
}

/// Where a part of a file lies, for a row to hold in place of a reference. No file or canonical form reaches 4 GiB.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn of(part: &[u8], whole: &[u8]) -> Self {
        let start = offset_in(whole, part) as u32;
        Self { start, end: start.wrapping_add(part.len() as u32) }
    }

    pub fn within(self, whole: &[u8]) -> &[u8] {
        whole.get(self.start as usize..self.end as usize).or_empty()
    }
}
