//! What both profiles keep from one link to the next.

use super::anchor::Anchor;
use super::field::{Fault, Field};
use super::ids::Ids;
use super::preimage::{HexHash, Pieces, hex_hash};
use crate::Reason;
use sha2::{Digest, Sha256};

pub(super) const GENESIS: HexHash = [b'0'; 64];

#[derive(Clone, Debug)]
pub(super) struct Chain {
    /// The links before the current one.
    pub links: u32,
    /// The hash derived for the last of them. A declared hash is never carried forward.
    pub head: HexHash,
    pub anchor: Option<Anchor>,
    pub ids: Ids,
}

impl Chain {
    pub const fn new(anchor: Option<Anchor>) -> Self {
        Self { links: 0, head: GENESIS, anchor, ids: Ids::new() }
    }

    /// Moves the head on by the link that `write` pushes. `chain_hash` must declare the new one.
    #[inline]
    pub fn advance(&mut self, chain_hash: Field, write: impl FnOnce(&mut Pieces)) -> Result<(), Fault> {
        self.head = hex_hash(Sha256::new(), |preimage| {
            preimage.push(&self.head);
            preimage.push(b":");
            write(preimage);
        });
        chain_hash.ensure_hash(&self.head, Reason::ChainHashMismatch)
    }
}
