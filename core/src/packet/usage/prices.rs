//! What a call costs, and what a token that was not bought is worth.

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

/// The first of these that a name contains gives its price.
const PRICES: [(&str, f64); 10] = [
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
/// The price at which a token is worth one KRY.
const FRONTIER_PRICE: f64 = 25.0;
const UNLISTED_VALUE: f64 = 0.05;

fn is_free(model: &str) -> bool {
    FREE_PREFIXES.iter().any(|prefix| model.starts_with(prefix))
}

/// The cost of a call in KRY.
pub(super) fn cost(model: &str, tokens: f64) -> f64 {
    match TARIFFS.iter().find(|(prefix, _)| model.starts_with(prefix)).map_or(UNLISTED_TARIFF, |row| row.1) {
        _ if is_free(model) => 0.0,
        Tariff::PerThousandTokens(rate) => rate * (tokens / 1000.0),
        Tariff::PerCall(cost) => cost,
    }
}

/// The worth of one token in KRY, given the model's name in lower case.
pub(super) fn value(model: &str) -> f64 {
    if model.split('/').any(is_free) {
        return 0.0;
    }
    PRICES
        .iter()
        .find(|(part, _)| model.contains(part))
        .map_or(UNLISTED_VALUE, |(_, price)| price / FRONTIER_PRICE)
}

#[cfg(test)]
mod tests {
    use super::{cost, value};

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
        costs.into_iter().for_each(|(model, kry)| assert_eq!(cost(model, 2000.0), kry, "{model}"));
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
        values.into_iter().for_each(|(model, kry)| assert_eq!(value(model), kry, "{model}"));
    }
}
