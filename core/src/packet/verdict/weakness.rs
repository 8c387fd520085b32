//! What no gate looks at, and a reviewer should.

use super::derived::Derived;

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
    /// The `provider_metered` savings rest on more calls or tokens than the provider confirms: see [`Metered`].
    pub metered_beyond_export: bool,
}

/// What the `provider_metered` savings rest on, beside what the provider's export confirms.
///
/// No gate ties the two together: the savings come from the usage log, and only the receipts are reconciled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Metered {
    /// Calls that the usage log says a cheaper model served.
    pub logged_calls: u64,
    /// Their completion tokens, from which the savings are computed.
    pub logged_completion_tokens: u64,
    /// Receipts that the provider's export has a row for. `None` in aggregate mode, where only sums are compared.
    pub confirmed_calls: Option<u64>,
    /// The completion tokens of the receipts that it bills.
    pub confirmed_completion_tokens: u64,
    /// The same with their prompt tokens.
    pub confirmed_total_tokens: u64,
}

impl Metered {
    pub(super) fn new(found: &Derived) -> Self {
        let (logged, confirmed) = (&found.usage.totals, found.reconciliation.confirmed());
        let capped = |tokens: i128| u64::try_from(tokens).unwrap_or(u64::MAX);
        Self {
            logged_calls: logged.displacements,
            logged_completion_tokens: logged.displaced_tokens,
            confirmed_calls: (!found.context.settings.is_aggregate()).then_some(confirmed.count),
            confirmed_completion_tokens: capped(confirmed.completion),
            confirmed_total_tokens: capped(confirmed.total()),
        }
    }
}

impl Weaknesses {
    pub(super) fn new(found @ Derived { reconciliation, .. }: &Derived, metered: &Metered) -> Self {
        let settings = &found.context.settings;
        let receipts = (reconciliation.receipts.len() as u64).max(found.binding.counts.links);
        let times = reconciliation.receipts.iter().map(|receipt| receipt.ts).filter(|ts| !ts.is_nan());
        let is_outside =
            |ts: &f64| found.windows.iter().flatten().any(|it| !(it.since..it.until).contains(ts));
        let is_beyond_export = metered.confirmed_calls.is_some_and(|calls| metered.logged_calls > calls)
            || metered.logged_completion_tokens > metered.confirmed_completion_tokens;
        Self {
            self_reported_share: found.usage.totals.self_reported_share(),
            unreconciled_receipts: receipts.saturating_sub(reconciliation.confirmed().count),
            token_tolerance: if settings.is_aggregate() { 0 } else { settings.token_tolerance() },
            receipts_outside_window: times.filter(is_outside).count() as u64,
            metered_beyond_export: is_beyond_export && found.savings.provider_metered_kry > 0.0,
        }
    }
}
