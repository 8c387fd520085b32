//! A registry's published anchor: the least that each party has settled. It holds totals and no hash, since compacting
//! a registry changes every hash.

use super::table::{Name, Role, Row, Table};
use crate::json::{self, Value};
use crate::saved::offset_in;
use crate::{Failure, Reason};

/// Every place that a refusal about the anchor can name. Its offset is in the anchor's text.
pub(super) const FIELD_NAMES: [&str; 3] = [WHOLE, SCHEMA, SETTLED];
const WHOLE: &str = "registry_anchor";
const SCHEMA: &str = "registry_anchor.schema";
const SETTLED: &str = "registry_anchor.settled";

/// Sums in another order may differ by this much.
const TOLERANCE: f64 = 1e-9;

/// The producer rounds the totals in its anchors to this many decimals, and so at times upwards.
const DECIMALS: u32 = 4;

/// Adds a row for each party of the anchor. Of a repeated party the last counts.
pub(super) fn read(text: &[u8], table: &mut Table) -> Result<(), Failure> {
    let malformed = |field| Reason::BadRegistryAnchor.in_field(field);
    let root = json::parse_convertible(text)
        .map_err(|syntax| Failure { offset: syntax.offset, ..malformed(WHOLE) })?;
    let [schema, settled] = root.pick(["schema", "settled"]);
    if !schema.is_some_and(|schema| schema.is_str("kry_settlement_anchor/v1")) {
        return Err(malformed(SCHEMA));
    }
    for (party, kry) in settled.and_then(Value::members).ok_or(malformed(SETTLED))? {
        let offset = offset_in(text, party.spelling()).saturating_sub(1);
        let name =
            Name::of_json(party, Role::AnchoredParty).map_err(|_| malformed(SETTLED).at(offset as u64))?;
        let (row, _) = table.find_or_add(name)?;
        row.kry.set(kry.as_f64().unwrap_or(f64::NAN));
        row.offset.set(offset.try_into().unwrap_or(u32::MAX));
    }
    ensure_each(table, Reason::BadRegistryAnchor, |row| row.kry.get() >= 0.0)
}

/// Once all entries are in the table, checks that no party has settled less than the anchor says.
pub(super) fn check(table: &Table) -> Result<(), Failure> {
    ensure_each(table, Reason::SettledBelowAnchor, |row| {
        let (settled, anchored) = (table.settled(row.name), row.kry.get());
        settled >= anchored - TOLERANCE || json::round(settled, DECIMALS) >= anchored
    })
}

/// The parties that the anchor holds to something. A total of 0 holds for any registry.
pub(super) fn covered_parties(table: &Table) -> impl Iterator<Item = Name> {
    rows(table).filter(|row| row.kry.get() > TOLERANCE).map(|row| row.name.as_role(Role::Party))
}

/// The anchor is read before any entry, so its rows come first.
fn rows<'a>(table: &'a Table) -> impl Iterator<Item = &'a Row> {
    table.rows().take_while(|row| row.name.has_role(Role::AnchoredParty))
}

fn ensure_each(table: &Table, otherwise: Reason, holds: impl Fn(&Row) -> bool) -> Result<(), Failure> {
    match rows(table).find(|row| !holds(row)) {
        Some(row) => Err(otherwise.in_field(SETTLED).at(row.offset.get().into())),
        None => Ok(()),
    }
}
