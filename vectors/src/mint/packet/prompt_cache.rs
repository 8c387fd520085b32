//! The prompt-cache block of kry 0.1.16, for traffic in which one model has a list price.

use crate::mint::savings::with;
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub(super) const LISTED: &str = "claude-haiku-4-5";
/// Its nanodollars for a token of each kind.
const PRICES: [i128; 4] = [1000, 100, 1250, 2000];

/// What a call to the listed model must count as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cached {
    /// Its tokens: not cached, read, written for 5 minutes, and written for an hour.
    Priced([u64; 4]),
    /// Not cached, read, and written for a time that it does not give.
    Untimed([u64; 3]),
    /// It ran at other prices.
    Excluded,
    /// Its counts cannot be read.
    Malformed,
}

impl Cached {
    /// A `usage` that counts as this.
    pub(super) fn usage(self, completion: u64) -> Value {
        let counts = |input, read, written| {
            json!({
                "input_tokens": input, "cache_read_input_tokens": read, "cache_creation_input_tokens": written,
            })
        };
        let usage = match self {
            Self::Priced([input, read, minutes, hour]) => with(
                counts(input, read, minutes + hour),
                json!({
                    "cache_creation": { "ephemeral_5m_input_tokens": minutes, "ephemeral_1h_input_tokens": hour },
                }),
            ),
            Self::Untimed([input, read, written]) => counts(input, read, written),
            Self::Excluded => json!({ "input_tokens": 1, "service_tier": "batch" }),
            Self::Malformed => json!({}),
        };
        with(usage, json!({ "output_tokens": completion }))
    }

    fn tokens(self) -> Option<[u64; 4]> {
        match self {
            Self::Priced(tokens) => Some(tokens),
            Self::Untimed([input, read, written]) => Some([input, read, 0, written]),
            Self::Excluded | Self::Malformed => None,
        }
    }
}

/// The quotient to a whole number with ties to even, and then with its point moved left.
fn decimal(dividend: i128, divisor: i128, places: u32) -> f64 {
    let below = dividend.div_euclid(divisor);
    let nearest = [below, below + 1].into_iter().min_by_key(|it| ((it * divisor - dividend).abs(), it & 1));
    format!("{}e-{places}", nearest.unwrap()).parse().unwrap()
}

/// From the calls to the listed model, and the number of calls to each other one.
pub(super) fn block(listed: &[Cached], unpriced: &BTreeMap<&str, u64>) -> Value {
    let count = |is_counted: fn(&Cached) -> bool| listed.iter().copied().filter(is_counted).count();
    let priced = Vec::from_iter(listed.iter().filter_map(|it| it.tokens()));
    let sums = [0, 1, 2, 3].map(|kind| priced.iter().map(|tokens| tokens[kind]).sum::<u64>());
    let uncached = i128::from(sums.iter().sum::<u64>()) * PRICES[0];
    let actual: i128 = sums.iter().zip(PRICES).map(|(&sum, price)| i128::from(sum) * price).sum();
    let tokens = json!({
        "input": sums[0], "cache_read": sums[1], "cache_write_5m": sums[2], "cache_write_1h": sums[3],
    });
    let money = json!({
        "without_caching_usd": decimal(uncached, 1000, 6), "actual_usd": decimal(actual, 1000, 6),
        "saving_usd": decimal(uncached - actual, 1000, 6),
    });
    let model = with(with(money.clone(), tokens.clone()), json!({ "records": priced.len() }));
    let rest = json!({
        "tokens": tokens, "unpriced_models": unpriced,
        "by_model": if priced.is_empty() { json!({}) } else { json!({ LISTED: model }) },
        "saving_pct_of_input_cost": (uncached > 0).then(|| decimal((uncached - actual) * 10_000, uncached, 4)),
        "records": {
            "priced": priced.len(), "unpriced": unpriced.values().sum::<u64>(),
            "modifier_excluded": count(|it| *it == Cached::Excluded), "malformed": count(|it| *it == Cached::Malformed),
            "ttl_assumed_1h": count(|it| matches!(it, Cached::Untimed([_, _, (1..)]))),
        },
        "price_basis_as_of": "2026-09-16",
        "label": "provider prompt-cache discount, computed from reported usage at list price; \
                  not minted, not attested, self-reported",
        "sources": serde_json::from_str::<Value>(include_str!("price_sources.json")).unwrap(),
    });
    with(money, rest)
}
