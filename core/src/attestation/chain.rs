//! The hash chain, which both profiles share: each link's hash is taken over the hash of the link before it.

use super::preimage::{Beside, HexHash, Pieces, hex_hash_beside};
use crate::Reason;
use crate::json::{Field, FieldFault};

/// What stands before the first link.
pub(super) static GENESIS: HexHash = [b'0'; 64];

#[derive(Clone, Debug)]
pub(super) struct Chain {
    /// The links that have passed, and so the position of the one that is being checked.
    pub links: u32,
    /// The hash derived for the latest link. A declared hash is never carried forward.
    pub head: HexHash,
}

impl Chain {
    pub const fn new() -> Self {
        Self { links: 0, head: GENESIS }
    }

    /// Moves the head on by the link that `write` pushes. `chain_hash` must declare the new one. `beside` is hashed at the
    /// same time.
    #[inline]
    pub fn advance(
        &mut self,
        chain_hash: Field,
        beside: Option<Beside>,
        write: impl FnOnce(&mut Pieces),
    ) -> Result<(), FieldFault> {
        self.head = hex_hash_beside(beside, |preimage| {
            preimage.push(&self.head);
            preimage.push(b":");
            write(preimage);
        });
        chain_hash.ensure_hash(&self.head, Reason::ChainHashMismatch)
    }
}
