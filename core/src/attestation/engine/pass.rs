//! Why a document may have to be read twice.
//!
//! `attestation_hash` is taken over the root members in sorted order, and `kind` decides which rules the links are held
//! to. So the members that sort before `links` must be known before the first link. In the producer's order and in
//! sorted order they are, and one pass is enough. If one comes after the links, the first pass only learns what those
//! members are. The second starts from them and checks everything, including that they are still the same.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    /// Links are checked as they come.
    First,
    /// Still the first pass, but the root member at this offset came too late, so no link is checked any more.
    Learning {
        late_member: u64,
    },
    /// The first pass has ended, and the caller may rewind for the second.
    Between(Learned),
    Second(Learned),
    /// The verdict has been given.
    Finished,
}

/// What the first pass tells the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Learned {
    /// The offset of the last `links` array, which is the one that counts if the key is repeated.
    pub links_at: Option<u64>,
    /// A digest of the root members that sort before `links`.
    pub early_members: [u8; 32],
}

impl Pass {
    /// Whether the links of the array at this offset are checked, or only scanned.
    #[inline]
    pub fn checks_links_at(&self, offset: Option<u64>) -> bool {
        match self {
            Self::First => true,
            Self::Second(learned) => learned.links_at == offset,
            Self::Learning { .. } | Self::Between(_) | Self::Finished => false,
        }
    }
}
