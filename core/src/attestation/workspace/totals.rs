//! A running total for each distinct tier and event type, in order of first appearance.
//!
//! A chain may use any number of names, so they form a digital search tree: the bit of the fingerprint at each depth
//! picks the child. No choice of names makes it deeper than a fingerprint has bits, and it needs neither balancing nor
//! randomness.

use crate::attestation::fingerprint::Fingerprint;
use zerocopy::little_endian::{F64, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::attestation) enum Group {
    /// Its totals are KRY.
    Tier,
    /// Its totals are numbers of links.
    Event,
}

/// A sum over all links, and over those that the anchor covers.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(in crate::attestation) struct Sum {
    all: F64,
    covered: F64,
}

impl Sum {
    #[inline]
    pub fn add(&mut self, amount: f64, is_covered: bool) {
        self.all += amount;
        if is_covered {
            self.covered += amount;
        }
    }

    pub fn all(&self) -> f64 {
        self.all.get()
    }

    pub fn covered(&self) -> f64 {
        self.covered.get()
    }
}

/// One node of the tree.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(in crate::attestation) struct Total {
    pub name: Fingerprint,
    group: u8,
    pub sum: Sum,
    /// Indices of later nodes. The root is nobody's child, so 0 means none.
    children: [U32; 2],
}

impl Total {
    pub(super) fn new(group: Group, name: Fingerprint) -> Self {
        Self { name, group: group as u8, sum: Sum::default(), children: [U32::ZERO; 2] }
    }

    pub(super) fn adopt(&mut self, side: bool, child: u32) {
        let [left, right] = &mut self.children;
        if side { right } else { left }.set(child);
    }
}

/// Where a search ends.
pub(super) enum Search {
    Found(u32),
    /// The name would be this child of this node.
    Absent {
        parent: u32,
        side: bool,
    },
}

/// All nodes, with the root first.
#[derive(Clone, Copy)]
pub(in crate::attestation) struct Totals<'a>(pub(super) &'a [Total]);

impl<'a> Totals<'a> {
    #[inline]
    pub(super) fn search(self, group: Group, name: &Fingerprint) -> Search {
        let (mut index, mut depth, mut side) = (0, 0, false);
        while let Some(total) = self.0.get(index as usize) {
            if total.name == *name && total.group == group as u8 {
                return Search::Found(index);
            }
            side = name.as_bytes().get(depth / 8).is_some_and(|byte| byte >> (depth % 8) & 1 == 1);
            let [left, right] = total.children;
            // A child comes after its parent, so even a damaged workspace cannot make this loop for ever.
            match if side { right } else { left }.get() {
                child if child > index => (index, depth) = (child, depth + 1),
                _ => break,
            }
        }
        Search::Absent { parent: index, side }
    }

    pub fn find(self, group: Group, name: &Fingerprint) -> Option<&'a Total> {
        let Search::Found(index) = self.search(group, name) else { return None };
        self.0.get(index as usize)
    }

    pub fn of(self, group: Group) -> impl Iterator<Item = &'a Total> {
        self.0.iter().filter(move |total| total.group == group as u8)
    }
}
