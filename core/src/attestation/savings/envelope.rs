//! The declared figures of a savings attestation against the derived ones (KRY-SPEC 3.1 and 3.5).

use super::Ledger;
use super::names::Group;
use crate::Reason;
use crate::attestation::chain::Chain;
use crate::attestation::field::{Fault, Field, pick};
use crate::attestation::key::key;
use crate::attestation::{Events, Savings, Tiers};
use crate::json::{Sorted, round};

const USD_PER_KRY: f64 = 0.000_025;
const TOLERANCE: f64 = 1e-9;
/// Promotions only move value, so a tier below this has lost more than rounding can explain.
const LOWEST_TIER_TOTAL: f64 = -0.01;
const ANCHORED_TIERS: [&[u8]; 4] =
    [b"holdout_validated", b"provider_metered", b"tee_attested", b"tlsn_attested"];

fn ensure_amount(declared: Field, derived: f64) -> Result<(), Fault> {
    declared.ensure((declared.amount()? - derived).abs() <= TOLERANCE, Reason::AmountMismatch)
}

impl Ledger {
    pub fn check_envelope(&self, members: &Sorted, chain: &Chain) -> Result<Savings, Fault> {
        #[rustfmt::skip]
        let [seal, head, valid, event_counts, receipts, total, usd, veracity] = pick(members, [
            "attestation_hash", "chain_head", "chain_valid", "event_type_counts", "receipts", "total_kry",
            "usd_equivalent", "veracity",
        ]);
        let text = members.text;
        receipts.ensure_count(chain.links, Reason::CountMismatch)?;
        head.ensure_hash(&chain.head, Reason::HeadMismatch)?;
        valid.ensure(valid.required()?.as_bool() == Some(true), Reason::ChainNotValid)?;
        self.ensure_map(event_counts, Group::Event, text, |declared, count| {
            declared.ensure(declared.number()? == count, Reason::CountMismatch)
        })?;

        let total_kry = round(self.total, 4);
        let usd_equivalent = round(total_kry * USD_PER_KRY, 6);
        ensure_amount(total, total_kry)?;
        ensure_amount(usd, usd_equivalent)?;

        self.ensure_map(
            veracity.member("by_tier", "veracity.by_tier")?,
            Group::Tier,
            text,
            |declared, kry| {
                declared.ensure(kry >= LOWEST_TIER_TOTAL, Reason::NegativeTier)?;
                ensure_amount(declared, round(kry, 4))
            },
        )?;
        let (tiers, events) = self.by_name(text);
        ensure_amount(
            veracity.member("self_reported_kry", "veracity.self_reported_kry")?,
            tiers.self_reported,
        )?;
        let anchored = veracity.member("anchored_kry", "veracity.anchored_kry")?;
        let [plain, compensated] = self.anchored_sums(text).map(|sum| round(sum, 4));
        let anchored_kry = if ensure_amount(anchored, plain).is_ok() { plain } else { compensated };
        ensure_amount(anchored, anchored_kry)?;
        let veracity_floor = if total_kry > 0.0 { round(anchored_kry / total_kry, 4) } else { 0.0 };
        ensure_amount(veracity.member("veracity_floor", "veracity.veracity_floor")?, veracity_floor)?;

        seal.ensure_hash(&self.seal.finish(members), Reason::SealMismatch)?;
        let Self { promotions, legacy_links, .. } = *self;
        Ok(Savings {
            total_kry,
            usd_equivalent,
            anchored_kry,
            veracity_floor,
            tiers,
            events,
            promotions,
            legacy_links,
        })
    }

    /// Checks that `declared` has exactly the names of `group`, and each value against that name's total.
    fn ensure_map(
        &self,
        declared: Field,
        group: Group,
        text: &[u8],
        ensure_value: fn(Field, f64) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut count = 0;
        // Canonical text repeats no key, so equal counts mean equal sets.
        for (name, value) in declared.object()?.members().into_iter().flatten() {
            let total = self.names.total(group, &key(name.spelling()), text);
            ensure_value(
                Field { value: Some(value), ..declared },
                total.ok_or(declared.fault(Reason::NamesMismatch))?,
            )?;
            count += 1;
        }
        declared.ensure(count == self.names.iter(group, text).count(), Reason::NamesMismatch)
    }

    fn by_name(&self, text: &[u8]) -> (Tiers, Events) {
        let (mut tiers, mut events) = (Tiers::default(), Events::default());
        for node in self.names.iter(Group::Tier, text) {
            let kry = tiers.field_mut(|name| key(name.as_bytes()) == node.name);
            *kry = round(*kry + node.total, 4);
        }
        for node in self.names.iter(Group::Event, text) {
            let links = events.field_mut(|name| key(name.as_bytes()) == node.name);
            *links = links.saturating_add(node.total as u32);
        }
        (tiers, events)
    }

    /// The anchored tiers as Python's `sum` adds them: plainly before 3.12, and with Neumaier's compensation
    /// since. The two can round apart, and an honest producer may run either.
    fn anchored_sums(&self, text: &[u8]) -> [f64; 2] {
        let (mut sum, mut lost) = (0.0_f64, 0.0);
        for node in self.names.iter(Group::Tier, text) {
            if ANCHORED_TIERS.iter().any(|tier| key(tier) == node.name) {
                let (larger, smaller) =
                    if sum.abs() >= node.total.abs() { (sum, node.total) } else { (node.total, sum) };
                sum += node.total;
                lost += (larger - sum) + smaller;
            }
        }
        [sum, sum + lost]
    }
}
