//! The declared figures of a savings attestation against the derived ones (KRY-SPEC 3.1 and 3.5).

use super::ledger::Ledger;
use crate::Reason;
use crate::attestation::chain::Chain;
use crate::attestation::figures::{AtAnchor, Events, Savings, Tiers};
use crate::attestation::fingerprint::Fingerprint;
use crate::attestation::workspace::{Group, Sum, Totals};
use crate::json::{Field, FieldFault, Sorted, Value, round};

/// What one KRY is worth in US dollars.
pub const USD_PER_KRY: f64 = 0.000_025;

const TOLERANCE: f64 = 1e-9;

/// Promotions only move value, so a tier below this has lost more than rounding can explain.
const LOWEST_TIER_TOTAL: f64 = -0.01;

/// The tiers that claim outside evidence. The specification calls their sum `anchored_kry`, though it has nothing to do
/// with a published anchor.
const EVIDENCE_TIERS: [&[u8]; 4] =
    [b"holdout_validated", b"provider_metered", b"tee_attested", b"tlsn_attested"];

/// How Python's `sum` adds floats. The two ways can round apart, and an honest producer may run either.
#[derive(Clone, Copy)]
enum Summation {
    /// Before Python 3.12.
    Plain,
    /// Since then: Neumaier's method, which adds back what rounding lost.
    Compensated,
}

impl Ledger {
    /// Fails if a required member that sorts before the links is not in `root`. It is missing or it comes late, and
    /// either way, checking the links now would be wasted.
    pub fn ensure_early_members(root: &Sorted) -> Result<(), FieldFault> {
        let names = ["chain_head", "chain_valid", "event_type_counts"];
        names.into_iter().try_for_each(|name| root.field(name).required().map(drop))
    }

    /// Returns the figures of the whole chain, and adds this profile's to those of the links that an anchor covers.
    pub fn check_envelope(
        &mut self,
        root: &Sorted,
        totals: Totals,
        chain: &Chain,
        covered: &mut AtAnchor,
    ) -> Result<Savings, FieldFault> {
        root.field("receipts").ensure_count(chain.links, Reason::CountMismatch)?;
        root.field("chain_head").ensure_hash(&chain.head, Reason::HeadMismatch)?;
        let chain_valid = root.field("chain_valid");
        chain_valid.ensure(chain_valid.required()?.as_bool() == Some(true), Reason::ChainNotValid)?;
        self.ensure_totals(root.field(Events::PATH), Group::Event, totals)?;

        let total_kry = round(self.total.all(), 4);
        let usd_equivalent = round(total_kry * USD_PER_KRY, 6);
        self.ensure_amount(root.field("total_kry"), total_kry)?;
        self.ensure_amount(root.field("usd_equivalent"), usd_equivalent)?;

        let veracity = root.field("veracity");
        veracity.object()?;
        let (tiers, events) = by_known_name(totals);
        self.ensure_totals(veracity.member(Tiers::PATH), Group::Tier, totals)?;
        self.ensure_amount(veracity.member("veracity.self_reported_kry"), tiers.self_reported)?;

        let declared = veracity.member("veracity.anchored_kry");
        let is_plain = self.ensure_amount(declared, evidence_kry(totals, Sum::all, Summation::Plain)).is_ok();
        let summation = if is_plain { Summation::Plain } else { Summation::Compensated };
        let anchored_kry = evidence_kry(totals, Sum::all, summation);
        let veracity_floor = floor(anchored_kry, total_kry);
        self.ensure_amount(declared, anchored_kry)?;
        self.ensure_amount(veracity.member("veracity.veracity_floor"), veracity_floor)?;

        let seal = root.field("attestation_hash").ensure_hash(&self.seal(root), Reason::SealMismatch);
        seal.map_err(|fault| self.whole_floats.explain(fault))?;

        covered.total_kry = round(self.total.covered(), 4);
        covered.anchored_kry = evidence_kry(totals, Sum::covered, summation);
        covered.veracity_floor = floor(covered.anchored_kry, covered.total_kry);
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

    fn ensure_amount(&mut self, declared: Field, derived: f64) -> Result<(), FieldFault> {
        self.whole_floats.see([declared]);
        let amount = declared.number()?;
        declared.ensure(amount >= 0.0, Reason::Negative)?;
        declared.ensure((amount - derived).abs() <= TOLERANCE, Reason::AmountMismatch)
    }

    /// Checks that `declared` has exactly the names of `group`, each with its total.
    fn ensure_totals(&mut self, declared: Field, group: Group, totals: Totals) -> Result<(), FieldFault> {
        let (object, mut count) = (declared.object()?, 0);
        for (name, value) in named_members(object) {
            let total = totals.find(group, &name).ok_or(declared.fault(Reason::NamesMismatch));
            let member = Field { value: Some(value), ..declared };
            total
                .and_then(|total| self.ensure_total(member, group, total.sum.all()))
                .map_err(|fault| self.blame(group, &name, fault))?;
            count += 1;
        }
        // Canonical text repeats no key, so equal counts mean equal sets.
        if count == totals.of(group).count() {
            return Ok(());
        }
        // Searching for every name that is left out could take quadratic time, and real chains have a handful.
        const SEARCHED: usize = 16;
        let mut derived = totals.of(group).take(SEARCHED).map(|total| &total.name);
        let left_out = derived.find(|&name| named_members(object).all(|(declared, _)| declared != *name));
        let fault = declared.fault(Reason::NamesMismatch);
        Err(left_out.map_or(fault, |name| self.blame(group, name, fault)))
    }

    fn ensure_total(&mut self, declared: Field, group: Group, derived: f64) -> Result<(), FieldFault> {
        match group {
            Group::Event => declared.ensure(declared.number()? == derived, Reason::CountMismatch),
            Group::Tier => {
                declared.ensure(derived >= LOWEST_TIER_TOTAL, Reason::NegativeTier)?;
                self.ensure_amount(declared, round(derived, 4))
            }
        }
    }

    /// Places a fault at one tier or event type. A failure holds no text from the input, so only a name that KRY
    /// defines becomes part of its field.
    fn blame(&mut self, group: Group, name: &Fingerprint, fault: FieldFault) -> FieldFault {
        let path = known_name(group, name).map(|(_, path)| path);
        if cfg!(feature = "alloc") {
            self.name_at_fault = path.is_none().then_some(*name);
        }
        FieldFault { field: path.unwrap_or(fault.field), ..fault }
    }
}

fn named_members(object: Value<'_>) -> impl Iterator<Item = (Fingerprint, Value<'_>)> {
    object.members().unwrap_or_default().map(|(name, value)| (Fingerprint::of(name.spelling()), value))
}

/// If KRY defines this name: its index among those of its group, and where an attestation declares its total.
fn known_name(group: Group, name: &Fingerprint) -> Option<(usize, &'static str)> {
    let (object, paths) = match group {
        Group::Tier => (Tiers::PATH, Tiers::PATHS),
        Group::Event => (Events::PATH, Events::PATHS),
    };
    let name = name.text()?;
    let is_its_path = |path: &str| path.as_bytes().get(object.len() + ".".len()..) == Some(name);
    paths.iter().copied().enumerate().find(|(_, path)| is_its_path(path))
}

fn by_known_name(totals: Totals) -> (Tiers, Events) {
    let (mut tiers, mut events) = (Tiers::default(), Events::default());
    let index = |group, name| known_name(group, name).map(|(index, _)| index);
    for total in totals.of(Group::Tier) {
        let kry = tiers.field_mut(index(Group::Tier, &total.name));
        *kry = round(*kry + total.sum.all(), 4);
    }
    for total in totals.of(Group::Event) {
        let links = events.field_mut(index(Group::Event, &total.name));
        *links = links.saturating_add(total.sum.all() as u32);
    }
    (tiers, events)
}

/// The evidence tiers together, added in the order in which the links first named them.
fn evidence_kry(totals: Totals, part: fn(&Sum) -> f64, summation: Summation) -> f64 {
    let (mut sum, mut lost) = (0.0_f64, 0.0);
    for total in totals.of(Group::Tier) {
        if total.name.text().is_some_and(|name| EVIDENCE_TIERS.contains(&name)) {
            let kry = part(&total.sum);
            let (larger, smaller) = if sum.abs() >= kry.abs() { (sum, kry) } else { (kry, sum) };
            sum += kry;
            lost += (larger - sum) + smaller;
        }
    }
    round(if matches!(summation, Summation::Compensated) { sum + lost } else { sum }, 4)
}

fn floor(evidence_kry: f64, total_kry: f64) -> f64 {
    if total_kry > 0.0 { round(evidence_kry / total_kry, 4) } else { 0.0 }
}
