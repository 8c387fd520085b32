//! The parties and grant ids seen so far: the only memory that grows with a registry.
//!
//! They form a digital search tree, in which two bits of a name's hash pick the child at each depth. It needs neither
//! balancing nor randomness, and to make a path one step longer takes a forger four times the work.

use crate::json::Str;
use crate::sha256::Sha256;
use crate::{Failure, Reason};
use zerocopy::little_endian::{F64, U32};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

/// The most names in a registry: its parties, its grant ids and the parties of its anchor together.
pub const MAX_NAMES: u32 = 1 << 22;

/// Workspace for each of those names.
pub const WORKSPACE_PER_NAME: usize = size_of::<Row>();

/// What a name stands for. The same text in two roles is two names.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Party,
    Grant,
    AnchoredParty,
}

/// A text of any length as 184 bits of its SHA-256, and its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub(super) struct Name([u8; 24]);

impl Name {
    pub fn of(text: &str, role: Role) -> Self {
        Self::from_hash(Sha256::new_with_prefix(text), role)
    }

    /// Fails at a lone surrogate.
    pub fn of_json(text: Str, role: Role) -> Result<Self, Reason> {
        let mut hash = Sha256::new();
        text.write_utf8(|piece| hash.update(piece))?;
        Ok(Self::from_hash(hash, role))
    }

    fn from_hash(hash: Sha256, role: Role) -> Self {
        let [kept @ .., _, _, _, _, _, _, _, _] = hash.finalize();
        Self(kept).as_role(role)
    }

    /// The same text in another role.
    pub const fn as_role(mut self, role: Role) -> Self {
        self.0[23] = role as u8;
        self
    }

    pub const fn has_role(&self, role: Role) -> bool {
        self.0[23] == role as u8
    }

    fn child_at(&self, depth: usize) -> usize {
        self.0.get(depth / 4).map_or(0, |byte| usize::from(byte >> (depth % 4 * 2) & 3))
    }
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct Row {
    pub name: Name,
    /// What a party has settled, or what the anchor says that it had.
    pub kry: F64,
    /// Where an anchored party stands in the anchor.
    pub offset: U32,
    /// Indices of later rows. The first is nobody's child, so 0 means none.
    children: [U32; 4],
}

/// The rows at the start of a workspace, and room for more.
pub(super) struct Table<'a> {
    rows: &'a mut [Row],
    len: &'a mut u32,
}

impl<'a> Table<'a> {
    pub fn open(workspace: &'a mut [u8], len: &'a mut u32) -> Result<Self, Failure> {
        let rows = <[Row]>::mut_from_prefix(workspace).map(|(rows, _)| rows).unwrap_or_default();
        if rows.len() < *len as usize {
            Err(Reason::WorkspaceTooSmall.into())
        } else {
            Ok(Self { rows, len })
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().take(*self.len as usize)
    }

    /// What a party has settled.
    pub fn settled(&self, party: Name) -> f64 {
        let index = self.search(&party.as_role(Role::Party)).ok();
        index.and_then(|index| self.rows.get(index)).map_or(0.0, |row| row.kry.get())
    }

    /// The row of this name, and whether it is new, in which case its figures are 0.
    #[inline]
    pub fn find_or_add(&mut self, name: Name) -> Result<(&mut Row, bool), Reason> {
        let (index, is_new) = match self.search(&name) {
            Ok(index) => (index, false),
            Err(_) if *self.len == MAX_NAMES => return Err(Reason::TooManyNames),
            Err((parent, child)) => {
                let index = *self.len;
                *self.rows.get_mut(index as usize).ok_or(Reason::WorkspaceTooSmall)? =
                    Row { name, ..Row::new_zeroed() };
                if let Some(link) = self.rows.get_mut(parent).and_then(|row| row.children.get_mut(child)) {
                    link.set(index);
                }
                *self.len += 1;
                (index as usize, true)
            }
        };
        Ok((self.rows.get_mut(index).ok_or(Reason::WorkspaceTooSmall)?, is_new))
    }

    /// The index of the name's row, or else the row and the child that would lead to it.
    #[inline]
    fn search(&self, name: &Name) -> Result<usize, (usize, usize)> {
        let (mut index, mut depth, mut child) = (0, 0, 0);
        while let Some(row) = self.rows.get(index).filter(|_| index < *self.len as usize) {
            if row.name == *name {
                return Ok(index);
            }
            child = name.child_at(depth);
            // A child comes after its parent, so even a damaged workspace cannot make this loop for ever.
            match row.children.get(child).map(|link| link.get() as usize) {
                Some(next) if next > index => (index, depth) = (next, depth + 1),
                _ => break,
            }
        }
        Err((index, child))
    }
}
