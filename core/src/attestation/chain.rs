//! What both profiles keep from one link to the next.

use super::anchor::Anchor;
use super::field::{Fault, Field};
use super::ids::Ids;
use crate::Reason;
use sha2::{Digest, Sha256};

/// A SHA-256 digest in lower-case hex, as it stands in documents and preimages.
pub(super) type HexHash = [u8; 64];

pub(super) const GENESIS: HexHash = [b'0'; 64];

#[inline]
pub(super) fn hex_hash(hasher: Sha256) -> HexHash {
    let mut digits = GENESIS;
    // Cannot fail: the lengths match.
    let _ = hex::encode_to_slice(hasher.finalize(), &mut digits);
    digits
}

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

    /// A hasher that holds the start of the next link's preimage.
    #[inline]
    pub fn begin_link(&self) -> Sha256 {
        Sha256::new().chain_update(self.head).chain_update(b":")
    }

    /// Takes the hash of `preimage` as the new head, which `chain_hash` must declare.
    #[inline]
    pub fn advance(&mut self, preimage: Sha256, chain_hash: Field) -> Result<(), Fault> {
        self.head = hex_hash(preimage);
        chain_hash.ensure_hash(&self.head, Reason::ChainHashMismatch)
    }
}
