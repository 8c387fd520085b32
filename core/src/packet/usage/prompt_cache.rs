//! What the providers' own prompt caches took off the list price of the logged calls.

use super::cache_call::{Call, Priced, Skipped};
use super::list_prices::{InputTokens, LIST_PRICES, ListPrice};
use super::listed::Listed;
use crate::Reason;
use crate::packet::base::{Fault, Input, Workspace};
use crate::packet::files::{Inputs, Stated};
use crate::packet::python::{Scratch, quotient, rounded_quotient};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// From this many nanodollars on, the builder's decimals are no longer exact, so its figures cannot be derived.
const MAX_NANODOLLARS: i128 = 10_i128.pow(20);

/// The discount that providers' prompt caches gave on input tokens, at list prices and to 6 decimals.
///
/// **It is self-reported.** Only the usage log says so: nothing attests or reconciles it, no gate looks at it, and it
/// is no part of the savings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PromptCache {
    /// The difference of the next two. It is negative if writing to the cache cost more than reading saved.
    pub self_reported_saving_usd: f64,
    /// What the input of the priced calls would have cost with no cache.
    pub without_caching_usd: f64,
    /// What it cost.
    pub actual_usd: f64,
    /// The calls that these figures cover.
    pub priced_calls: u64,
    /// Calls to a model that is not on the price list.
    pub unpriced_calls: u64,
    /// Calls in a batch, a tier, a region or a context that has other prices.
    pub excluded_calls: u64,
    /// Calls whose counts are missing or do not add up.
    pub malformed_calls: u64,
}

/// The priced calls to one model.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct ModelCalls {
    pub calls: u64,
    pub tokens: InputTokens,
}

/// What some input tokens cost, in nanodollars.
#[derive(Clone, Copy, Default)]
pub struct InputCost {
    without_caching: i128,
    actual: i128,
}

impl InputCost {
    pub fn of(tokens: InputTokens, ListPrice { input: prices @ [uncached, ..], .. }: &ListPrice) -> Self {
        let at = |prices: InputTokens| {
            tokens.iter().zip(prices).map(|(&n, it)| i128::from(n) * i128::from(it)).sum()
        };
        Self { without_caching: at([*uncached; 4]), actual: at(*prices) }
    }

    /// Without caching, actual and saved, each rounded by itself.
    pub fn dollars(self) -> [f64; 3] {
        [self.without_caching, self.actual, self.without_caching - self.actual]
            .map(|nanodollars| quotient(rounded_quotient(nanodollars, 1000), 1_000_000))
    }

    /// The share that was saved, to 4 decimals.
    pub fn saved_share(self) -> Option<f64> {
        let Self { without_caching: whole, actual } = self;
        (whole > 0).then(|| quotient(rounded_quotient((whole - actual) * 10_000, whole), 10_000))
    }
}

/// The sums over the whole log.
pub struct CacheTotals<'w> {
    pub figures: PromptCache,
    pub cost: InputCost,
    pub calls_assuming_an_hour: u64,
    /// In the order of [`LIST_PRICES`].
    pub by_model: &'w [ModelCalls],
    /// The calls to each model that the artifact lists as unpriced, in its order.
    pub by_unpriced_model: &'w [u64],
}

/// Those sums while the log is being read.
pub(super) struct CacheReader<'a, 'i, 'w> {
    inputs: &'a Inputs<'i>,
    figures: PromptCache,
    calls_assuming_an_hour: u64,
    by_model: &'w mut [ModelCalls],
    unpriced: Listed<'a, 'w, u64>,
}

impl<'a, 'i, 'w> CacheReader<'a, 'i, 'w> {
    pub fn new(
        artifact: Stated<'a>,
        inputs: &'a Inputs<'i>,
        workspace: &mut Workspace<'w>,
    ) -> Result<Self, Fault> {
        let unpriced =
            Listed::new(artifact, &["savings_report", "prompt_cache", "unpriced_models"], workspace)?;
        let by_model = workspace.take::<ModelCalls>(LIST_PRICES.len())?;
        by_model.zero();
        Ok(Self { inputs, figures: PromptCache::default(), calls_assuming_an_hour: 0, by_model, unpriced })
    }

    /// Adds the call whose record starts at this offset.
    pub fn add(&mut self, call: Call, offset: u64, scratch: &mut Scratch) -> Result<(), Fault> {
        let listed = ListPrice::of(scratch.unescaped(call.model));
        let Some((sums, price)) = listed.and_then(|(at, price)| Some((self.by_model.get_mut(at)?, price)))
        else {
            self.figures.unpriced_calls += 1;
            return self.unpriced.find(call.model).map(|(_, calls)| *calls += 1);
        };
        match call.input_tokens(price.provider) {
            Ok(Priced { tokens, assumes_an_hour }) => {
                self.figures.priced_calls += 1;
                self.calls_assuming_an_hour += u64::from(assumes_an_hour);
                sums.calls += 1;
                // A sum that stops at its largest value is past the limit on nanodollars at any price.
                sums.tokens.iter_mut().zip(tokens).for_each(|(sum, count)| *sum = sum.saturating_add(count));
            }
            Err(Skipped::OtherPrice) => self.figures.excluded_calls += 1,
            Err(Skipped::Malformed) => self.figures.malformed_calls += 1,
            Err(Skipped::TooLarge) => {
                return Err(self.inputs.blame(Input::UsageLog, Fault::count_too_large(offset)));
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<CacheTotals<'w>, Fault> {
        let Self { inputs, mut figures, calls_assuming_an_hour, by_model, unpriced } = self;
        let mut cost = InputCost::default();
        for model in by_model.iter().zip(&LIST_PRICES).map(|(sums, price)| InputCost::of(sums.tokens, price))
        {
            cost.without_caching += model.without_caching;
            cost.actual += model.actual;
        }
        if cost.without_caching.max(cost.actual) >= MAX_NANODOLLARS {
            let hint = "The input of the priced calls must cost less than 100 billion dollars";
            return Err(inputs.blame(Input::UsageLog, Fault::new(Reason::InputTooLarge, hint)));
        }
        [figures.without_caching_usd, figures.actual_usd, figures.self_reported_saving_usd] = cost.dollars();
        Ok(CacheTotals { figures, cost, calls_assuming_an_hour, by_model, by_unpriced_model: unpriced.sums })
    }
}
