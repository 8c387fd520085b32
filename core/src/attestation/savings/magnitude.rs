//! The public arithmetic of a link (KRY-SPEC 3.4.1): its amount is tokens times rate times a known multiplier.

use crate::attestation::workspace::Multipliers;
use crate::json::{self, FieldFault, Str, Value};
use crate::{Failure, Reason};
use zerocopy::little_endian::F64;

const RATE_TOLERANCE: f64 = 1e-6;
const MULTIPLIER_TOLERANCE: f64 = 1e-3;

/// The price multipliers that KRY has published or that its producer mints at, in ascending order.
#[rustfmt::skip]
pub const PUBLISHED_MULTIPLIERS: [f64; 40] = [
    0.0, 0.002, 0.006, 0.02, 0.022, 0.022_000_000_000_000_002, 0.024, 0.026, 0.028, 0.044,
    0.044_000_000_000_000_004, 0.05, 0.1, 0.15, 0.156, 0.176, 0.178, 0.2, 0.25, 0.256, 0.276, 0.278, 0.3, 0.35,
    0.356, 0.376, 0.378, 0.4, 0.55, 0.556, 0.576, 0.578, 0.6, 0.7, 0.8, 0.95, 0.956, 0.976, 0.978, 1.0,
];

/// The same as they would lie in a workspace, so that one search serves these and the caller's own.
const PUBLISHED: &Multipliers = &{
    let (mut stored, mut at) = ([F64::ZERO; PUBLISHED_MULTIPLIERS.len()], 0);
    #[expect(clippy::indexing_slicing, reason = "this runs in the compiler")]
    while at < stored.len() {
        stored[at] = F64::new(PUBLISHED_MULTIPLIERS[at]);
        at += 1;
    }
    stored
};

/// KRY for each token saved, by event type (KRY-SPEC annex A).
const RATES: [(&[u8], f64); 7] = [
    (b"cache_hit", 1.0),
    (b"short_circuit", 1.0),
    (b"l3_semantic_match", 0.8),
    (b"feed_bag_deposit", 0.7),
    (b"compression", 0.6),
    (b"continuity_capsule", 0.1),
    (b"cache_creation", 0.0),
];
const RATE_OF_OTHER_EVENTS: f64 = 0.5;

#[inline]
fn published_rate(event_type: Str) -> f64 {
    let known = RATES.iter().find(|(name, _)| *name == event_type.spelling());
    known.map_or(RATE_OF_OTHER_EVENTS, |&(_, rate)| rate)
}

/// Reads a file of the form `{"multipliers": [0.1, 1.0]}`, for [`Options`](crate::attestation::Options).
pub fn read_multipliers(file: &[u8]) -> Result<impl Iterator<Item = f64>, Failure> {
    let root = json::parse_convertible(file)
        .map_err(|syntax| Failure { reason: Reason::BadMultipliers, ..syntax })?;
    let list = root.get("multipliers").and_then(Value::elements).ok_or(BAD_MULTIPLIERS)?;
    let multipliers = list.map(|value| value.as_f64().unwrap_or(f64::NAN));
    ensure_usable(multipliers.clone()).map(|()| multipliers)
}

const BAD_MULTIPLIERS: Failure = Reason::BadMultipliers.in_field("multipliers");

pub(in crate::attestation) fn ensure_usable(
    mut multipliers: impl Iterator<Item = f64> + Clone,
) -> Result<(), Failure> {
    let is_empty = multipliers.clone().next().is_none();
    let usable = !is_empty && multipliers.all(|multiplier| (0.0..=f64::MAX).contains(&multiplier));
    if usable { Ok(()) } else { Err(BAD_MULTIPLIERS) }
}

#[inline]
pub(super) fn check(
    event_type: Str,
    tokens: f64,
    rate: f64,
    minted: f64,
    own_multipliers: &Multipliers,
) -> Result<(), FieldFault> {
    let fault = |reason, field| Err(FieldFault { reason, field });
    if (rate - published_rate(event_type)).abs() > RATE_TOLERANCE {
        return fault(Reason::WrongRate, "earn_rate");
    }
    if tokens <= 0.0 || rate <= 0.0 {
        return if minted > 0.0 { fault(Reason::MintedFromNothing, "kry_minted") } else { Ok(()) };
    }
    // A product that underflows gives an infinite or NaN quotient, which is near no multiplier.
    let base = tokens * rate;
    let implied = if base.is_finite() { minted / base } else { minted / tokens / rate };
    let is_known = has_near(if own_multipliers.is_empty() { PUBLISHED } else { own_multipliers }, implied);
    if is_known { Ok(()) } else { fault(Reason::UnpublishedMultiplier, "kry_minted") }
}

/// Only the two neighbours of `implied` can be the nearest.
#[inline]
fn has_near(ascending: &Multipliers, implied: f64) -> bool {
    let above = ascending.partition_point(|multiplier| multiplier.get() < implied);
    let mut neighbours = ascending.iter().skip(above.saturating_sub(1)).take(2);
    neighbours.any(|multiplier| (implied - multiplier.get()).abs() <= MULTIPLIER_TOLERANCE)
}
