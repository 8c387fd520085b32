//! A running total for each distinct tier and event type, in order of first appearance.
//!
//! The nodes form a digital search tree: the bit of the key at each depth picks the child. No choice of names
//! makes it deeper than a key has bits, and it needs neither balancing nor randomness.

use crate::Reason;
use crate::attestation::ids::MAX_TIERS;
use crate::attestation::key::Key;
use crate::json::Canonical;

pub(in crate::attestation) const NODE_SIZE: usize = 42;

type Packed = [u8; NODE_SIZE];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    Tier,
    Event,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub name: Key,
    pub group: Group,
    /// KRY for a tier, links for an event type.
    pub total: f64,
    /// Places of later nodes. The root is nobody's child, so 0 means none.
    children: [u32; 2],
}

impl Node {
    #[inline]
    fn pack(&self) -> Packed {
        let mut packed = [0; NODE_SIZE];
        let [name @ .., group, l0, l1, l2, l3, r0, r1, r2, r3, t0, t1, t2, t3, t4, t5, t6, t7] = &mut packed;
        (*name, *group) = (self.name, self.group as u8);
        [[*l0, *l1, *l2, *l3], [*r0, *r1, *r2, *r3]] = self.children.map(u32::to_le_bytes);
        [*t0, *t1, *t2, *t3, *t4, *t5, *t6, *t7] = self.total.to_le_bytes();
        packed
    }

    #[inline]
    fn unpack(packed: &Packed) -> Self {
        let [name @ .., group, l0, l1, l2, l3, r0, r1, r2, r3, t0, t1, t2, t3, t4, t5, t6, t7] = *packed;
        Self {
            name,
            group: if group == Group::Tier as u8 { Group::Tier } else { Group::Event },
            total: f64::from_le_bytes([t0, t1, t2, t3, t4, t5, t6, t7]),
            children: [[l0, l1, l2, l3], [r0, r1, r2, r3]].map(u32::from_le_bytes),
        }
    }
}

/// Where a search ends.
enum Search {
    Found(u32),
    /// The node whose child the name would be, and which child.
    Absent(u32, usize),
}

/// The nodes stand side by side in the text part of the workspace.
#[derive(Clone, Debug)]
pub(super) struct Names {
    start: usize,
    count: u32,
}

impl Names {
    pub const fn new(start: usize) -> Self {
        Self { start, count: 0 }
    }

    #[inline]
    fn nodes<'a>(&self, text: &'a [u8]) -> &'a [Packed] {
        text.get(self.start..)
            .and_then(|nodes| nodes.as_chunks().0.get(..self.count as usize))
            .unwrap_or_default()
    }

    #[inline]
    fn node_mut<'a>(&self, place: u32, text: &'a mut [u8]) -> Option<&'a mut Packed> {
        text.get_mut(self.start..)?.as_chunks_mut().0.get_mut(place as usize)
    }

    #[inline]
    fn search(&self, group: Group, name: &Key, text: &[u8]) -> Search {
        let (nodes, mut place, mut depth) = (self.nodes(text), 0, 0);
        while let Some(packed) = nodes.get(place as usize) {
            if packed.starts_with(name) && packed.get(name.len()) == Some(&(group as u8)) {
                return Search::Found(place);
            }
            let side = name.get(depth / 8).map_or(0, |byte| usize::from(byte >> (depth % 8) & 1));
            match Node::unpack(packed).children.get(side) {
                Some(&child) if child > place => (place, depth) = (child, depth + 1),
                _ => return Search::Absent(place, side),
            }
        }
        Search::Absent(0, 0)
    }

    /// Adds to a name's total, and returns its place. The text must end with the last node.
    #[inline]
    pub fn add(
        &mut self,
        group: Group,
        name: &Key,
        amount: f64,
        text: &mut Canonical,
    ) -> Result<u32, Reason> {
        let place = match self.search(group, name, text.buffer) {
            Search::Found(place) => place,
            Search::Absent(..) if self.count == MAX_TIERS => return Err(Reason::InputTooLarge),
            Search::Absent(parent, side) => {
                let place = self.count;
                text.push(&Node { name: *name, group, total: 0.0, children: [0; 2] }.pack());
                self.count += 1;
                if let Some(packed) = self.node_mut(parent, text.buffer) {
                    let mut node = Node::unpack(packed);
                    node.children.iter_mut().skip(side).take(1).for_each(|child| *child = place);
                    *packed = node.pack();
                }
                place
            }
        };
        self.add_at(place, amount, text.buffer);
        Ok(place)
    }

    #[inline]
    pub fn add_at(&self, place: u32, amount: f64, text: &mut [u8]) {
        if let Some(total) = self.node_mut(place, text).and_then(|packed| packed.last_chunk_mut()) {
            *total = (f64::from_le_bytes(*total) + amount).to_le_bytes();
        }
    }

    pub fn total(&self, group: Group, name: &Key, text: &[u8]) -> Option<f64> {
        match self.search(group, name, text) {
            Search::Found(place) => {
                self.nodes(text).get(place as usize).map(|packed| Node::unpack(packed).total)
            }
            Search::Absent(..) => None,
        }
    }

    pub fn iter<'a>(&self, group: Group, text: &'a [u8]) -> impl Iterator<Item = Node> + Clone + use<'a> {
        self.nodes(text).iter().map(Node::unpack).filter(move |node| node.group == group)
    }
}
