//! The providers' list prices for input, with and without their prompt caches, as kry 0.1.16 has them.

/// The day on which the builder's authors last read the prices.
pub const PRICES_AS_OF: &str = "2026-09-16";

/// The URL, date and SHA-256 of each page that they read. The artifact must repeat these, and we do not fetch them.
#[rustfmt::skip]
pub const PRICE_SOURCES: [[&str; 3]; 8] = [
    ["https://platform.claude.com/docs/en/about-claude/pricing", "2026-09-15", "880bdf86b7b7a3dc963c8e356ea88d2b87c1e8e57640a46d7e61d9854e5634c9"],
    ["https://platform.claude.com/docs/en/docs/build-with-claude/prompt-caching", "2026-09-15", "4a05b04857a90dae03f7133c87913e0751202ce7bf00544e333b1c4af18e4c88"],
    ["https://platform.claude.com/docs/en/api/service-tiers", "2026-09-15", "90c3b90ed23f0d722d77a0d25f6b6c6ef3edf5ec613aec037186c7152e9b4120"],
    ["https://platform.claude.com/docs/en/build-with-claude/fast-mode", "2026-09-15", "e2cfb7c1c457383747e798ada2284b199865f1693fcedb7f678cb856aad5f4de"],
    ["https://platform.claude.com/docs/en/manage-claude/data-residency", "2026-09-15", "a0643e6606db0e95444ee5ea83e5434ff36649d7ed87aa7a122c86ebc53c9487"],
    ["https://platform.claude.com/docs/en/about-claude/models/overview", "2026-09-15", "2ec2d36b82cb5bf264c4da7822c328702ef4946c6d55a758dadd7d537f3bb4cf"],
    ["https://platform.openai.com/docs/pricing", "2026-09-16", "4be434db67b922e1937e27cab5eea30cf6f6d52ead603684c535704908859a6c"],
    ["https://platform.openai.com/docs/guides/prompt-caching", "2026-09-16", "81f040fbcf1c30c05fe36c72052e3a6bafba5ceefe4ab93ea06dafee74fd5731"],
];

/// Input tokens of four kinds: not cached, read from the cache, written to it for 5 minutes, and for an hour.
pub type InputTokens = [u64; 4];

/// The two report a call's tokens in different ways.
#[derive(Clone, Copy)]
pub enum Provider {
    Anthropic {
        /// The list has no price for a call of more than 200,000 input tokens.
        short_context_only: bool,
    },
    OpenAi,
}

pub struct ListPrice {
    pub model: &'static str,
    pub provider: Provider,
    /// Nanodollars for a token of each kind.
    pub input: InputTokens,
    /// Dollars for a million completion tokens, where the list has that.
    pub output: Option<f64>,
}

const ANY_CONTEXT: Provider = Provider::Anthropic { short_context_only: false };
const SHORT_CONTEXT: Provider = Provider::Anthropic { short_context_only: true };

#[rustfmt::skip]
pub static LIST_PRICES: [ListPrice; 16] = [
    listed("claude-fable-5-1",  ANY_CONTEXT,      [10_000,  250, 12_500, 20_000], Some(50.0)),
    listed("claude-fable-5",    ANY_CONTEXT,      [10_000, 1000, 12_500, 20_000], Some(50.0)),
    listed("claude-opus-5",     ANY_CONTEXT,      [  5000,  500,   6250, 10_000], Some(25.0)),
    listed("claude-opus-4-8",   ANY_CONTEXT,      [  5000,  500,   6250, 10_000], Some(25.0)),
    listed("claude-opus-4-7",   ANY_CONTEXT,      [  5000,  500,   6250, 10_000], Some(25.0)),
    listed("claude-opus-4-6",   ANY_CONTEXT,      [  5000,  500,   6250, 10_000], Some(25.0)),
    listed("claude-opus-4-5",   SHORT_CONTEXT,    [  5000,  500,   6250, 10_000], Some(25.0)),
    listed("claude-sonnet-5",   ANY_CONTEXT,      [  2000,  200,   2500,   4000], Some(10.0)),
    listed("claude-sonnet-4-6", ANY_CONTEXT,      [  3000,  300,   3750,   6000], Some(15.0)),
    listed("claude-sonnet-4-5", SHORT_CONTEXT,    [  3000,  300,   3750,   6000], Some(15.0)),
    listed("claude-haiku-4-5",  SHORT_CONTEXT,    [  1000,  100,   1250,   2000], Some(5.0)),
    listed("gpt-6-astra",       Provider::OpenAi, [10_000, 1000, 12_500,      0], None),
    listed("gpt-5.6-sol",       Provider::OpenAi, [  4000,  400,   5000,      0], None),
    listed("gpt-5.6-terra",     Provider::OpenAi, [  2000,  200,   2500,      0], None),
    listed("gpt-5.6-luna",      Provider::OpenAi, [   200,   20,    250,      0], None),
    listed("gpt-5.6-cyber",     Provider::OpenAi, [12_500, 1250, 15_625,      0], None),
];

/// Another id of a listed model, and the one under which it is listed.
const ALIAS: (&str, &str) = ("claude-haiku-4-5-20251001", "claude-haiku-4-5");

const fn listed(
    model: &'static str,
    provider: Provider,
    input: InputTokens,
    output: Option<f64>,
) -> ListPrice {
    ListPrice { model, provider, input, output }
}

impl ListPrice {
    /// A model's place in the list, and its prices. Ids match exactly: in this case, and with no route before them.
    pub fn of(model: &str) -> Option<(usize, &'static Self)> {
        let model = if model == ALIAS.0 { ALIAS.1 } else { model };
        LIST_PRICES.iter().enumerate().find(|(_, price)| price.model == model)
    }
}
