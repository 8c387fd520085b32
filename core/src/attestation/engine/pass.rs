//! Why a document may have to be read again.
//!
//! **Member order.** `attestation_hash` is taken over the root members in sorted order, and `kind` decides which rules
//! the links are held to. So the members that sort before `links` must be known before the first link. In the producer's
//! order and in sorted order they are, and one pass is enough. If one comes after the links, the first pass only learns
//! what those members are. The next starts from them and checks everything, including that they are still the same.
//!
//! **Promotions.** A promotion names an earlier receipt. If the workspace could not hold every receipt, the pass ends
//! knowing only the promotions, and the next keeps just the receipts that they name. It relies on those promotions, so
//! it checks that the whole document is still the same.
//!
//! A document that has both causes is read three times.

use crate::attestation::preimage::HexHash;
use crate::attestation::savings;
use crate::json::Sorted;
use crate::sha256::Sha256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    /// Links are checked as they come.
    First,
    /// Still the first pass, but the root member at this offset came too late, so no link is checked any more.
    Learning {
        late_member: u64,
    },
    /// A pass has ended, and the caller may rewind for the next.
    Between(Learned),
    Again(Learned),
    /// The verdict has been given.
    Finished,
}

/// What one pass tells the next, which must find the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Learned {
    /// The offset of the last `links` array, which is the one that counts if the key is repeated.
    links_at: Option<u64>,
    digest: [u8; 32],
}

impl Learned {
    /// Covers the root members that sort before `links`, and with `seal` the links and the later members too.
    #[inline(never)]
    pub fn new(links_at: Option<u64>, root: &Sorted, seal: Option<&HexHash>) -> Self {
        let mut hasher = Sha256::new();
        for member in root.iter().filter(|member| savings::is_sealed_before_links(member.key())) {
            hasher.update(member.text);
        }
        if let Some(seal) = seal {
            hasher.update(seal.as_slice());
        }
        Self { links_at, digest: hasher.finalize() }
    }
}

impl Pass {
    /// Whether the links of the array at this offset are checked, or only scanned.
    #[inline]
    pub fn checks_links_at(&self, offset: Option<u64>) -> bool {
        match self {
            Self::First => true,
            Self::Again(learned) => learned.links_at == offset,
            Self::Learning { .. } | Self::Between(_) | Self::Finished => false,
        }
    }
}
