//! The hash chain, which both profiles share: each link's hash is taken over the hash of the link before it.

use super::preimage::{HexHash, Pieces, hex_hash};
use crate::Reason;
use crate::json::{Field, FieldFault};
use crate::sha256::Sha256;

/// What stands before the first link.
pub(super) const GENESIS: HexHash = [b'0'; 64];

#[derive(Clone, Debug)]
pub(super) struct Chain {
    /// The links that have passed, and so the position of the one that is being checked.
    pub links: u32,
    /// The hash derived for the latest link. A declared hash is never carried forward.
    pub head: HexHash,
}

impl Chain {
    pub const EMPTY: Self = Self { links: 0, head: GENESIS };

    /// Moves the head on by the link that `write` pushes. `chain_hash` must declare the new one.
    #[inline]
    pub fn advance(&mut self, chain_hash: Field, write: impl FnOnce(&mut Pieces)) -> Result<(), FieldFault> {
        self.head = hex_hash(Sha256::new(), |preimage| {
            preimage.push(&self.head);
            preimage.push(b":");
            write(preimage);
        });
        chain_hash.ensure_hash(&self.head, Reason::ChainHashMismatch)
    }
}
