//! What a call costs, and what a token that was not bought is worth.

use super::list_prices::ListPrice;
use crate::packet::files::Rules;

const FREE_PREFIXES: [&str; 5] = ["google", "groq", "nim", "local", "pool"];

#[derive(Clone, Copy)]
enum Tariff {
    PerThousandTokens(f64),
    PerCall(f64),
}

/// In KRY. A prefix stands after any longer one that starts with it.
const TARIFFS: [(&str, Tariff); 10] = [
    ("or/anthropic/claude-opus-4.8-fast", Tariff::PerThousandTokens(2000.0)),
    ("or/anthropic/claude-opus-4.7-fast", Tariff::PerThousandTokens(6000.0)),
    ("or/anthropic/claude-opus-4.8", Tariff::PerThousandTokens(1000.0)),
    ("or/qwen/qwen3.7-max", Tariff::PerThousandTokens(150.0)),
    ("or/deepseek/deepseek-v4-pro", Tariff::PerThousandTokens(44.0)),
    ("or/deepseek/deepseek-v4-flash", Tariff::PerThousandTokens(11.0)),
    ("or/deepseek/deepseek-r1", Tariff::PerThousandTokens(88.0)),
    ("fireworks/deepseek-v4-pro", Tariff::PerThousandTokens(44.0)),
    ("ghm", Tariff::PerThousandTokens(5.0)),
    ("gh", Tariff::PerCall(500.0)),
];
const UNLISTED_TARIFF: Tariff = Tariff::PerThousandTokens(1000.0);

/// Without exact prices, the first of these that a name contains gives its price, in dollars for a million tokens.
const PRICES_BY_PART: [(&str, f64); 10] = [
    ("opus", 25.0),
    ("sonnet", 7.5),
    ("haiku", 1.25),
    ("gpt-5", 10.0),
    ("gpt-4o-mini", 0.60),
    ("gpt-4o", 10.0),
    ("deepseek-v4-pro", 1.10),
    ("deepseek", 0.55),
    ("qwen", 1.25),
    ("gemini", 0.0),
];
const UNLISTED_VALUE: f64 = 0.05;

/// With exact prices, a model has one only under these names, in which a `.` may stand for any `-`.
#[rustfmt::skip]
const PRICES_BY_NAME: [(f64, &[&str]); 11] = [
    (50.0, &["claude-fable-5", "claude-fable-5-1"]),
    (25.0, &["opus", "claude-opus", "claude-opus-4", "claude-opus-4-5", "claude-opus-4-6", "claude-opus-4-7",
        "claude-opus-4-8", "claude-opus-5", "claude-opus-4-1-20250805", "claude-opus-4-5-20251101"]),
    (15.0, &["claude-sonnet-4-6", "claude-sonnet-4-5", "claude-sonnet-4-5-20250929"]),
    (10.0, &["claude-sonnet-5", "gpt-5", "gpt-4o", "gpt-4o-2024-08-06", "gpt-4o-2024-11-20"]),
    (7.5, &["sonnet", "claude-sonnet", "claude-sonnet-4-8"]),
    (5.0, &["claude-haiku-4-5", "claude-haiku-4-5-20251001"]),
    (1.25, &["haiku", "claude-haiku", "qwen", "qwen2-5:14b"]),
    (1.10, &["deepseek-v4-pro"]),
    (0.60, &["gpt-4o-mini", "gpt-4o-mini-2024-07-18"]),
    (0.55, &["deepseek", "deepseek-v4-flash", "deepseek-r1"]),
    (0.0, &["gemini", "gemini-2-5-pro", "gemini-3-5-flash", "gemini-flash"]),
];
/// Besides the free prefixes, only these may stand before such a name, each with a `/`.
const ROUTES: [&str; 8] = words![gh ghm or openrouter anthropic openai deepseek qwen];

/// The price at which a token is worth one KRY.
const FRONTIER_PRICE: f64 = 25.0;

/// What a call cost.
#[derive(Clone, Copy)]
pub struct Charge {
    /// Whether it counts as a paid call, which it does even if its model has no price.
    pub is_paid: bool,
    /// In KRY, if its model has a price.
    pub spend: Option<f64>,
}

fn is_free(model: &str) -> bool {
    FREE_PREFIXES.iter().any(|prefix| model.starts_with(prefix))
}

pub(super) fn charge(model: &str, tokens: f64, rules: &Rules) -> Charge {
    let listed = if is_free(model) {
        Some(Tariff::PerCall(0.0))
    } else {
        TARIFFS.iter().find(|(prefix, _)| model.starts_with(prefix)).map(|(_, tariff)| *tariff)
    };
    let cost = match listed.unwrap_or(UNLISTED_TARIFF) {
        // The two builders divide at different points, which changes the last digits.
        Tariff::PerThousandTokens(rate) if rules.exact_prices => (rate / 1000.0) * tokens,
        Tariff::PerThousandTokens(rate) => rate * (tokens / 1000.0),
        Tariff::PerCall(cost) => cost,
    };
    let at_list_price = || Some(tokens * ListPrice::of(model)?.1.output? / FRONTIER_PRICE);
    let spend = if listed.is_none() && rules.exact_prices { at_list_price() } else { Some(cost) };
    Charge { is_paid: cost > 0.0, spend }
}

/// The worth of one token in KRY, given the model's name in lower case, if the model has a price.
pub(super) fn value(model: &str, rules: &Rules) -> Option<f64> {
    if rules.exact_prices { value_by_name(model) } else { Some(value_by_part(model)) }
}

fn value_by_name(model: &str) -> Option<f64> {
    let mut parts = model.as_bytes().rsplit(|&byte| byte == b'/');
    let name = parts.next()?;
    let is_among = |names: &[&str], part: &[u8]| names.iter().any(|name| is_spelling_of(part, name));
    if !parts.clone().all(|route| is_among(&ROUTES, route) || is_among(&FREE_PREFIXES, route)) {
        return None;
    }
    if parts.any(|route| is_among(&FREE_PREFIXES, route)) {
        return Some(0.0);
    }
    let (price, _) = PRICES_BY_NAME.iter().find(|(_, names)| is_among(names, name))?;
    Some((price / FRONTIER_PRICE).min(1.0))
}

fn is_spelling_of(written: &[u8], name: &str) -> bool {
    let with_hyphens = written.iter().map(|&byte| if byte == b'.' { b'-' } else { byte });
    written.len() == name.len() && with_hyphens.eq(name.bytes())
}

fn value_by_part(model: &str) -> f64 {
    if model.split('/').any(is_free) {
        return 0.0;
    }
    let listed = PRICES_BY_PART.iter().find(|(part, _)| model.contains(part));
    listed.map_or(UNLISTED_VALUE, |(_, price)| price / FRONTIER_PRICE)
}

#[cfg(test)]
mod tests {
    use super::{charge, value_by_part};
    use crate::packet::RuleSet;

    #[test]
    fn the_longest_prefix_gives_the_cost() {
        let costs = [
            ("or/anthropic/claude-opus-4.8-fast:beta", 4000.0),
            ("or/anthropic/claude-opus-4.7", 2000.0),
            ("or/deepseek/deepseek-r1-0528", 176.0),
            ("ghm/phi", 10.0),
            ("gh/gpt-5", 500.0),
            ("groq/llama", 0.0),
            ("Groq/llama", 2000.0),
            ("or/google/gemini", 2000.0),
        ];
        for (model, kry) in costs {
            assert_eq!(charge(model, 2000.0, RuleSet::Kry0_1_2.rules()).spend, Some(kry), "{model}");
        }
    }

    #[test]
    fn the_first_part_that_is_found_gives_the_value() {
        let values = [
            ("sonnet-or-opus", 1.0),
            ("gpt-4o-mini", 0.024),
            ("gpt-4o", 0.4),
            ("or/google/opus", 0.0),
            ("mylocal/opus", 1.0),
            ("gemini-pro", 0.0),
            ("mistral", 0.05),
        ];
        values.into_iter().for_each(|(model, kry)| assert_eq!(value_by_part(model), kry, "{model}"));
    }
}
