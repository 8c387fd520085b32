//! The prompt-cache discount as the artifact reports it.

use super::expected::{Expected, OnlyIf, list, listed, object};
use crate::packet::usage::{CacheTotals, InputCost, LIST_PRICES, ListPrice, ModelCalls};
use crate::packet::usage::{PRICE_SOURCES, PRICES_AS_OF};

const LABEL: &str = "provider prompt-cache discount, computed from reported usage at list price; \
                     not minted, not attested, self-reported";

pub fn report(totals @ CacheTotals { figures, by_model, cost, .. }: &CacheTotals) -> impl Expected {
    let source =
        |&[url, as_of, sha256]: &[&'static str; 3]| object! { "url": url, "as_of": as_of, "sha256": sha256 };
    let tokens = move |kind| by_model.iter().filter_map(|sums| sums.tokens.get(kind)).sum::<u64>();
    let model = move |price: &'static ListPrice| {
        let sums =
            ListPrice::of(price.model).and_then(|(at, _)| by_model.get(at)).filter(|sums| sums.calls > 0);
        (price.model, OnlyIf(sums.is_some(), sums.map(|sums| one_model(sums, price))))
    };
    object! {
        "records": object! {
            "priced": figures.priced_calls,
            "unpriced": figures.unpriced_calls,
            "modifier_excluded": figures.excluded_calls,
            "malformed": figures.malformed_calls,
            "ttl_assumed_1h": totals.calls_assuming_an_hour,
        },
        "unpriced_models": listed(|| totals.by_unpriced_model.iter().map(|calls| (*calls > 0).then_some(calls))),
        "by_model": object! { ..LIST_PRICES.each_ref().map(model) },
        "tokens": object! { ..by_kind(core::array::from_fn(tokens)) },
        "without_caching_usd": figures.without_caching_usd,
        "actual_usd": figures.actual_usd,
        "saving_usd": figures.self_reported_saving_usd,
        "saving_pct_of_input_cost": cost.saved_share(),
        "price_basis_as_of": PRICES_AS_OF,
        "label": LABEL,
        "sources": list(|| PRICE_SOURCES.iter().map(source)),
    }
}

fn one_model(sums: &ModelCalls, price: &'static ListPrice) -> impl Expected {
    let [without_caching, actual, saving] = InputCost::of(sums.tokens, price).dollars();
    object! {
        "records": sums.calls,
        "without_caching_usd": without_caching,
        "actual_usd": actual,
        "saving_usd": saving,
        ..by_kind(sums.tokens)
    }
}

const fn by_kind([input, read, minutes, hour]: [u64; 4]) -> [(&'static str, u64); 4] {
    [("input", input), ("cache_read", read), ("cache_write_5m", minutes), ("cache_write_1h", hour)]
}
