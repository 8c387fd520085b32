//! Settlement registries.

use super::json::{canon, round};
use super::{genesis, sha256_hex};
use fastrand::Rng;
use serde_json::{Map, Value, json};

/// An entry with one grant id and no hashes yet.
pub fn entry(party: &str, amount: f64, grant_id: &str) -> Value {
    json!({ "party": party, "amount": amount, "grant_id": grant_id })
}

/// Entries like a producer's, among `parties` parties.
pub fn producer_entries(count: usize, parties: usize, seed: u64) -> Vec<Value> {
    let mut random = Rng::with_seed(seed);
    let mut next = |number| {
        let amount =
            if random.bool() { f64::from(random.u32(1..5000)) / 4.0 } else { 0.01 + random.f64() * 1000.0 };
        entry(
            &format!("org:{}", random.usize(..parties)),
            amount,
            &sha256_hex(format!("{seed} {number}"))[..12],
        )
    };
    (0..count).map(&mut next).collect()
}

/// What an entry's hash is taken over.
pub fn preimage(previous: &str, entry: &Value) -> String {
    let listed = entry["grant_ids"].as_array().into_iter().flatten();
    let mut ids: Vec<_> = listed.chain(entry.get("grant_id")).filter_map(Value::as_str).collect();
    ids.sort_unstable();
    let amount = canon(&entry["amount"].as_f64().unwrap_or(0.0).into());
    format!("{previous}:{}:{amount}:{}", entry["party"].as_str().unwrap_or(""), ids.join(","))
}

/// The entries with their hashes.
pub fn chained(mut entries: Vec<Value>) -> Vec<Value> {
    let mut previous = genesis();
    for entry in &mut entries {
        let hash = sha256_hex(preimage(&previous, entry));
        entry["prev_hash"] = std::mem::replace(&mut previous, hash.clone()).into();
        entry["entry_hash"] = hash.into();
    }
    entries
}

/// The file of entries that have their hashes, spaced as the producer writes it.
pub fn text(entries: &[Value]) -> String {
    let member = |(name, value): (&String, &Value)| format!("\"{name}\": {}", canon(value));
    let line = |entry: &Value| Vec::from_iter(entry.as_object().unwrap().iter().map(member)).join(", ");
    entries.iter().map(|entry| format!("{{{}}}\n", line(entry))).collect()
}

/// What each party has settled.
pub fn totals(entries: &[Value]) -> Map<String, Value> {
    let mut totals = Map::new();
    for entry in entries {
        let total = totals.entry(entry["party"].as_str().unwrap()).or_insert(0.0.into());
        *total = (total.as_f64().unwrap() + entry["amount"].as_f64().unwrap()).into();
    }
    totals
}

/// One entry for each party, as compaction leaves them, with no hashes yet.
pub fn compacted(entries: &[Value]) -> Vec<Value> {
    let merge = |(party, amount): (String, Value)| {
        let theirs = entries.iter().filter(|entry| entry["party"] == party);
        let ids: Vec<_> = theirs.map(|entry| entry["grant_id"].clone()).collect();
        json!({ "party": party, "amount": amount, "grant_ids": ids })
    };
    totals(entries).into_iter().map(merge).collect()
}

/// An anchor with these totals.
pub fn anchor_of(settled: Value) -> Value {
    json!({ "schema": "kry_settlement_anchor/v1", "settled": settled })
}

/// The producer's anchor for these entries.
pub fn anchor(entries: &[Value]) -> Value {
    let rounded =
        totals(entries).into_iter().map(|(party, total)| (party, round(total.as_f64().unwrap(), 4)));
    anchor_of(rounded.collect())
}
