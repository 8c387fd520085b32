//! The sums over the whole usage log.

use super::{class::Class, prices::Charge, record::Event};
use crate::{attestation::USD_PER_KRY, json::round, packet::base::Tier};

/// The figures that a usage log gives. KRY are rounded to 2 decimals, dollars and ratios to 4.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Savings {
    /// Records that count.
    pub records: u64,
    /// All that was saved.
    pub saved_kry: f64,
    /// The same in dollars, at list prices.
    pub saved_usd: f64,
    /// All that was spent.
    pub spend_kry: f64,
    /// The same in dollars.
    pub spend_usd: f64,
    /// Saved, over saved and spent.
    pub efficiency_ratio: f64,
    /// Savings that nothing confirms.
    pub self_reported_kry: f64,
    /// Cache hits, discounted by what holdouts measured.
    pub holdout_validated_kry: f64,
    /// Requests that a cheaper model served.
    pub provider_metered_kry: f64,
    /// The share of the savings that is not self-reported.
    pub veracity_floor: f64,
    /// Calls that the spend leaves out because their model has no price. Under kry 0.1.2 every model has one.
    pub unpriced_spend_calls: u64,
}

/// Counts and unrounded sums over the whole log. Each sum runs in file order, as its last digits depend on that.
#[derive(Default)]
pub struct Totals {
    pub holdouts: u64,
    pub cache_hits: u64,
    pub displacements: u64,
    /// The completion tokens of the displacements.
    pub displaced_tokens: u64,
    pub paid_calls: u64,
    pub free_calls: u64,
    pub holdout_cost: f64,
    unpriced_spend_calls: u64,
    spend: f64,
    saved: f64,
    self_reported: f64,
    holdout_validated: f64,
    provider_metered: f64,
}

impl Totals {
    pub fn count(&mut self, event: Event, class: &mut Class) {
        class.records += 1;
        match event {
            Event::Holdout { charge } => {
                self.holdouts += 1;
                self.holdout_cost += self.pay(charge);
                class.holdouts += 1;
                class.paid_holdouts += u64::from(charge.is_paid);
            }
            Event::CacheHit { .. } => {
                self.cache_hits += 1;
                class.cache_hits += 1;
            }
            Event::Displacement { charge, tokens, .. } => {
                self.displaced_tokens = self.displaced_tokens.saturating_add(tokens as u64);
                self.displacements += 1;
                self.pay(charge);
                class.displacements += 1;
            }
            Event::Call { charge } => {
                *if charge.is_paid { &mut self.paid_calls } else { &mut self.free_calls } += 1;
                self.pay(charge);
            }
        }
    }

    /// Adds a call to the spend, and returns what it cost.
    fn pay(&mut self, Charge { spend, .. }: Charge) -> f64 {
        self.unpriced_spend_calls += u64::from(spend.is_none());
        let spend = spend.unwrap_or(0.0);
        self.spend += spend;
        spend
    }

    pub fn save(&mut self, amount: f64, tier: Tier, class: &mut Class) {
        let tier_total = match tier {
            Tier::SelfReported => &mut self.self_reported,
            Tier::HoldoutValidated => &mut self.holdout_validated,
            Tier::ProviderMetered => &mut self.provider_metered,
        };
        for sum in [&mut self.saved, tier_total, &mut class.saved] {
            *sum += amount;
        }
    }

    pub fn savings(&self) -> Savings {
        Savings {
            records: self.holdouts + self.cache_hits + self.displacements + self.paid_calls + self.free_calls,
            saved_kry: round(self.saved, 2),
            saved_usd: dollars(self.saved),
            spend_kry: round(self.spend, 2),
            spend_usd: dollars(self.spend),
            efficiency_ratio: ratio(self.saved, self.saved + self.spend),
            self_reported_kry: round(self.self_reported, 2),
            holdout_validated_kry: round(self.holdout_validated, 2),
            provider_metered_kry: round(self.provider_metered, 2),
            veracity_floor: ratio(self.holdout_validated + self.provider_metered, self.saved),
            unpriced_spend_calls: self.unpriced_spend_calls,
        }
    }

    pub fn self_reported_share(&self) -> f64 {
        ratio(self.self_reported, self.saved)
    }
}

pub fn dollars(kry: f64) -> f64 {
    round(kry * USD_PER_KRY, 4)
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { round(part / whole, 4) }
}
