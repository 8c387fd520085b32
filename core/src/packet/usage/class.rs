//! A class of requests, and how far its cache hits are believed.

use crate::packet::base::Tier;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// With this many holdouts, a class's cache hits are discounted by measurement instead of taken on trust.
const MIN_HOLDOUTS: u64 = 30;
/// The two-sided 95% quantile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Class {
    pub records: u64,
    pub cache_hits: u64,
    pub displacements: u64,
    pub holdouts: u64,
    pub paid_holdouts: u64,
    pub saved: f64,
}

impl Class {
    /// The tier that the log earns it, which not every rule set grants.
    pub const fn tier(&self) -> Tier {
        match self {
            Self { cache_hits: 1.., holdouts: MIN_HOLDOUTS.., .. } => Tier::HoldoutValidated,
            Self { cache_hits: 0, displacements: 1.., .. } => Tier::ProviderMetered,
            _ => Tier::SelfReported,
        }
    }

    /// The share of the holdouts that had to be paid for.
    pub fn paid_share(&self) -> f64 {
        self.paid_holdouts as f64 / self.holdouts as f64
    }

    /// The lower end of Wilson's 95% interval around that share.
    pub fn paid_share_at_least(&self) -> f64 {
        if self.paid_holdouts == 0 {
            return 0.0;
        }
        let (p, m, q) = (self.paid_share(), self.holdouts as f64, Z * Z);
        let margin = Z * libm::sqrt(p * (1.0 - p) / m + q / (4.0 * m * m));
        (((p + q / (2.0 * m)) - margin) / (1.0 + q / m)).max(0.0)
    }
}
