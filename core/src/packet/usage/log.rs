//! The savings report: what the usage log saved and spent, in total and by request class.

use super::inputs::{File, Input};
use super::lines::Records;
use super::privacy::{Scan, Vocabulary};
use super::saved::Saved;
use super::usage::{Event, Record};
use super::workspace::{Table, offset_in, span, spanned};
use super::{Cause, Fault, Workspace};
use crate::json::{Kind, Str, round};
use crate::{Failure, Reason};

const USD_PER_KRY: f64 = 0.000_025;
/// With this many holdouts, a class's cache hits are discounted by measurement instead of taken on trust.
const MIN_HOLDOUTS: u64 = 30;
/// The two-sided 95% quantile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// The figures that a usage log gives. KRY are rounded to 2 decimals, dollars and ratios to 4.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Savings {
    /// Records that count.
    pub records: u64,
    /// All that was saved.
    pub saved_kry: f64,
    /// The retained dollars.
    pub saved_usd: f64,
    /// All that was spent.
    pub spend_kry: f64,
    /// The same in dollars.
    pub spend_usd: f64,
    /// Saved, over saved and spent.
    pub efficiency_ratio: f64,
    /// Cache hits that nothing confirms.
    pub self_reported_kry: f64,
    /// Cache hits, discounted by what holdouts measured.
    pub holdout_validated_kry: f64,
    /// Requests that a cheaper model served.
    pub provider_metered_kry: f64,
    /// The share of the savings that is not self-reported.
    pub veracity_floor: f64,
}

named! {
    pub(super) enum Tier {
        SelfReported = "self_reported",
        HoldoutValidated = "holdout_validated",
        ProviderMetered = "provider_metered",
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Class {
    name: [u64; 2],
    pub records: u64,
    pub cache_hits: u64,
    pub displacements: u64,
    pub holdouts: u64,
    pub paid_holdouts: u64,
    pub saved: f64,
}

impl Class {
    const fn from_row(row: [u64; 8]) -> Self {
        let [start, end, records, cache_hits, displacements, holdouts, paid_holdouts, saved] = row;
        let saved = f64::from_bits(saved);
        Self { name: [start, end], records, cache_hits, displacements, holdouts, paid_holdouts, saved }
    }

    const fn to_row(self) -> [u64; 8] {
        let Self { name: [start, end], records, cache_hits, displacements, holdouts, paid_holdouts, saved } =
            self;
        [start, end, records, cache_hits, displacements, holdouts, paid_holdouts, saved.to_bits()]
    }

    pub const fn tier(&self) -> Tier {
        match self {
            Self { cache_hits: 1.., holdouts: MIN_HOLDOUTS.., .. } => Tier::HoldoutValidated,
            Self { cache_hits: 0, displacements: 1.., .. } => Tier::ProviderMetered,
            _ => Tier::SelfReported,
        }
    }

    /// The share of the holdouts that had to be paid for.
    pub fn paid_share(&self) -> f64 {
        self.paid_holdouts as f64 / self.holdouts as f64
    }

    /// The lower end of Wilson's 95% interval around that share.
    pub fn paid_share_at_least(&self) -> f64 {
        if self.paid_holdouts == 0 {
            return 0.0;
        }
        let (p, m, q) = (self.paid_share(), self.holdouts as f64, Z * Z);
        let margin = Z * libm::sqrt(p * (1.0 - p) / m + q / (4.0 * m * m));
        (((p + q / (2.0 * m)) - margin) / (1.0 + q / m)).max(0.0)
    }
}

/// A tally for each class that the artifact lists, in its canonical order.
///
/// The artifact lends its sorted names as an index, and nothing else: a record of another class is a mismatch,
/// and so is a class with no record.
pub(super) struct Classes<'w> {
    listed: Saved<'w>,
    table: Table<'w, 8>,
}

impl<'w> Classes<'w> {
    pub fn listed_in(listed: Saved<'w>, workspace: &mut Workspace<'w>) -> Result<Self, Fault> {
        let mut table = workspace.table(listed.of_kind(Kind::Object)?.members().count())?;
        for (name, _) in listed.members() {
            table.push(
                Class { name: span(listed.value.text(), name.spelling()), ..Class::default() }.to_row(),
            );
        }
        Ok(Self { listed, table })
    }

    pub fn iter(&self) -> impl Iterator<Item = Class> {
        self.table.iter().map(Class::from_row)
    }

    fn position(&self, name: Str) -> Option<usize> {
        let name_of = |row| Str::new(spanned(self.listed.value.text(), Class::from_row(row).name));
        let at = self.table.partition_point(|row| name_of(row) < name);
        (name_of(self.table.get(at)?) == name).then_some(at)
    }

    fn update(&mut self, at: usize, change: impl FnOnce(&mut Class)) {
        if let Some(mut class) = self.table.get(at).map(Class::from_row) {
            change(&mut class);
            self.table.set(at, class.to_row());
        }
    }
}

/// Counts and unrounded sums over the whole log. Each sum runs in file order.
#[derive(Default)]
pub(super) struct Totals {
    pub holdouts: u64,
    pub cache_hits: u64,
    pub displacements: u64,
    /// The completion tokens of the displacements.
    pub displaced_tokens: u64,
    pub paid_calls: u64,
    pub free_calls: u64,
    pub holdout_cost: f64,
    spend: f64,
    saved: f64,
    self_reported: f64,
    holdout_validated: f64,
    provider_metered: f64,
}

impl Totals {
    fn count(&mut self, event: Event, class: &mut Class) {
        class.records += 1;
        match event {
            Event::Holdout { cost } => {
                self.holdouts += 1;
                self.spend += cost;
                self.holdout_cost += cost;
                class.holdouts += 1;
                class.paid_holdouts += u64::from(cost > 0.0);
            }
            Event::CacheHit { .. } => {
                self.cache_hits += 1;
                class.cache_hits += 1;
            }
            Event::Displacement { cost, tokens, .. } => {
                self.displaced_tokens = self.displaced_tokens.saturating_add(tokens as u64);
                self.displacements += 1;
                self.spend += cost;
                class.displacements += 1;
            }
            Event::Call { cost } => {
                *if cost > 0.0 { &mut self.paid_calls } else { &mut self.free_calls } += 1;
                self.spend += cost;
            }
        }
    }

    fn save(&mut self, amount: f64, tier: Tier, class: &mut Class) {
        let (amount, tier_total) = match tier {
            Tier::SelfReported => (amount, &mut self.self_reported),
            Tier::HoldoutValidated => (amount * class.paid_share_at_least(), &mut self.holdout_validated),
            Tier::ProviderMetered => (amount, &mut self.provider_metered),
        };
        for sum in [&mut self.saved, tier_total, &mut class.saved] {
            *sum += amount;
        }
    }

    pub fn figures(&self) -> Savings {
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
        }
    }

    pub fn self_reported_share(&self) -> f64 {
        ratio(self.self_reported, self.saved)
    }
}

pub(super) fn dollars(kry: f64) -> f64 {
    round(kry * USD_PER_KRY, 4)
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { round(part / whole, 4) }
}

/// All that is derived from the usage log.
pub(super) struct Usage<'w> {
    pub totals: Totals,
    pub classes: Classes<'w>,
    /// The outcome of the privacy scan, which takes in dropped records too.
    pub is_public: Result<(), Cause>,
}

impl<'w> Usage<'w> {
    pub fn read(log: &File, mut classes: Classes<'w>, workspace: &mut Workspace) -> Result<Self, Fault> {
        const SHORTEST_SAVING: usize = r#"{"model":"m","cached":1}"#.len();
        let malformed = |failure: Failure| log.reject(failure).because(Reason::BadUsageLog);
        let (mut totals, mut is_public) = (Totals::default(), Ok(()));
        let mut scan = Scan::new(log.bytes, Vocabulary::UsageLog);
        // A cache hit's worth depends on all the holdouts of its class, so savings wait for the end of the log.
        let workspace = &mut workspace.scope();
        let mut waiting = workspace.table(log.bytes.len() / SHORTEST_SAVING)?;

        for value in Records::of_log(log.bytes).map_err(malformed)? {
            let value = value.map_err(malformed)?;
            is_public = is_public.and_then(|()| scan.value(value, 1, workspace));
            let record = Record::normalise(value, workspace);
            let record =
                record.map_err(|failure| malformed(failure.at(offset_in(log.bytes, value.text()))))?;
            let Some(Record { class, event }) = record else { continue };
            let at = classes.position(class).ok_or_else(|| classes.listed.lacks(class))?;
            classes.update(at, |class| totals.count(event, class));
            match event {
                Event::CacheHit { worth } => waiting.push([0, at as u64, worth.to_bits()]),
                Event::Displacement { saved, .. } => waiting.push([1, at as u64, saved.to_bits()]),
                Event::Holdout { .. } | Event::Call { .. } => {}
            }
        }

        // All cache hits come first, then all displacements.
        for displaced in [false, true] {
            for [_, at, amount] in waiting.iter().filter(|[kind, ..]| *kind == u64::from(displaced)) {
                classes.update(at as usize, |class| {
                    let tier = if displaced { Tier::ProviderMetered } else { class.tier() };
                    totals.save(f64::from_bits(amount), tier, class);
                });
            }
        }
        Ok(Self { totals, classes, is_public: is_public.map_err(|cause| cause.in_input(Input::UsageLog)) })
    }
}
