//! What no gate looks at, and a reviewer should.

use super::derivation::Findings;
use super::receipts::Receipts;

/// Ways in which a packet can pass and still be weak. Each is zero where it does not apply.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Weaknesses {
    /// The share of the savings that only the seller vouches for, from 0 to 1.
    pub self_reported_share: f64,
    /// Metered receipts that no provider export confirms, though their savings count.
    pub unreconciled_receipts: u64,
    /// Tokens by which a receipt may differ from its provider row, in per-request mode.
    pub token_tolerance: u64,
    /// Metered receipts whose time is outside a manifest's collection window.
    pub receipts_outside_window: u64,
}

impl Weaknesses {
    pub(super) fn new(found: &Findings) -> Self {
        let (settings, reconciliation) = (found.context.settings, &found.reconciliation);
        let receipts = || reconciliation.receipts.iter().flat_map(Receipts::iter);
        let metered = (receipts().count() as u64).max(found.binding.metered_links);
        let is_outside =
            |ts: &f64| found.windows.iter().flatten().any(|it| !(it.since..it.until).contains(ts));
        Self {
            self_reported_share: found.usage.totals.self_reported_share(),
            unreconciled_receipts: metered.saturating_sub(reconciliation.confirmed()),
            token_tolerance: if settings.is_aggregate() { 0 } else { settings.token_tolerance() },
            receipts_outside_window: receipts().filter_map(|receipt| receipt.ts).filter(is_outside).count()
                as u64,
        }
    }
}
