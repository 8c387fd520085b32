//! How many of one call's input tokens the provider's prompt cache held, as each provider reports that.

use super::list_prices::{InputTokens, Provider};
use crate::json::{Kind, Str, Value};

/// The most input tokens that a price for a short context covers.
const SHORT_CONTEXT_TOKENS: u64 = 200_000;

/// A request that reached a provider.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// The one that served it.
    pub model: Str<'a>,
    pub record: Value<'a>,
    /// The object that holds its token counts, which may be the record itself.
    pub usage: Value<'a>,
}

pub struct Priced {
    pub tokens: InputTokens,
    /// The call does not say for how long it wrote to the cache, so the dearer hour is assumed.
    pub assumes_an_hour: bool,
}

/// Why a call to a listed model is not priced. The first that is met counts.
pub enum Skipped {
    /// It ran in a batch, a tier, a region or a context that has other prices.
    OtherPrice,
    Malformed,
    /// A count is 2^64 or more, which is beyond this verifier's limit.
    TooLarge,
}

impl Call<'_> {
    pub fn input_tokens(self, provider: Provider) -> Result<Priced, Skipped> {
        match provider {
            Provider::Anthropic { short_context_only } => self.anthropic(short_context_only),
            Provider::OpenAi => self.open_ai(),
        }
    }

    /// Here `input_tokens` leaves out the tokens that the cache held.
    fn anthropic(self, short_context_only: bool) -> Result<Priced, Skipped> {
        let [input, read, written, by_lifetime, tier, speed, region, context] = self
            .usage
            .pick(words![input_tokens cache_read_input_tokens cache_creation_input_tokens cache_creation
                service_tier speed inference_geo context_window]);
        let is = |value: Option<Value>, word| value.is_some_and(|value| value.is_str(word));
        input.ok_or(Skipped::Malformed)?;
        if self.is_off_tier(tier, "standard") || is(speed, "fast") || is(region, "us") {
            return Err(Skipped::OtherPrice);
        }
        let (input, read, written) = (count(input)?, count(read)?, count(written)?);
        let fits = input.saturating_add(read).saturating_add(written) <= SHORT_CONTEXT_TOKENS;
        // A row that sums many calls names their context, and then its counts say nothing about that.
        if short_context_only && !context.map_or(fits, |context| context.is_str("0-200k")) {
            return Err(Skipped::OtherPrice);
        }
        match by_lifetime
            .unwrap_or(Value::NULL)
            .pick(words![ephemeral_5m_input_tokens ephemeral_1h_input_tokens])
        {
            [None, None] => Ok(Priced { tokens: [input, read, 0, written], assumes_an_hour: written > 0 }),
            [minutes, hour] => {
                let (minutes, hour) = (count(minutes)?, count(hour)?);
                minutes.checked_add(hour).filter(|&sum| sum == written).ok_or(Skipped::Malformed)?;
                Ok(Priced { tokens: [input, read, minutes, hour], assumes_an_hour: false })
            }
        }
    }

    /// Here the total takes them in, and all writes have one price.
    fn open_ai(self) -> Result<Priced, Skipped> {
        let [input, prompt, input_details, prompt_details, tier] = self
            .usage
            .pick(words![input_tokens prompt_tokens input_tokens_details prompt_tokens_details service_tier]);
        if self.is_off_tier(tier, "default") {
            return Err(Skipped::OtherPrice);
        }
        let details = input_details.or(prompt_details).unwrap_or(Value::new(b"{}"));
        let total = input.or(prompt).filter(|_| details.kind() == Kind::Object).ok_or(Skipped::Malformed)?;
        let [read, written] = details.pick(words![cached_tokens cache_write_tokens]);
        let (total, read, written) = (count(Some(total))?, count(read)?, count(written)?);
        let uncached = total.checked_sub(read).and_then(|rest| rest.checked_sub(written));
        Ok(Priced { tokens: [uncached.ok_or(Skipped::Malformed)?, read, written, 0], assumes_an_hour: false })
    }

    /// Whether it ran in a batch, or in any tier but the one whose prices are listed.
    fn is_off_tier(self, usage_tier: Option<Value>, listed_tier: &str) -> bool {
        let [batch_id, batch, record_tier] = self.record.pick(words![custom_id batch service_tier]);
        let is_other = |tier: Value| !tier.is_null() && !tier.is_str(listed_tier);
        batch_id.is_some_and(Value::is_truthy)
            || batch.and_then(Value::as_bool) == Some(true)
            || record_tier.is_some_and(is_other)
            || usage_tier.is_some_and(is_other)
    }
}

/// A count that is left out is 0.
fn count(value: Option<Value>) -> Result<u64, Skipped> {
    let Some(value) = value else { return Ok(0) };
    value.as_u64().ok_or_else(|| if value.is_count() { Skipped::TooLarge } else { Skipped::Malformed })
}
