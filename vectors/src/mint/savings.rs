//! Savings attestations.

use super::json::{bits, canon, round};
use super::{genesis, sha256_hex};
use fastrand::Rng;
use serde_json::{Map, Value, json};

const ANCHORED: [&str; 4] = ["holdout_validated", "provider_metered", "tee_attested", "tlsn_attested"];

/// The id that a producer gives the link with this `seq`.
pub fn receipt_id(seq: usize) -> String {
    format!("KRY-{seq:08}")
}

/// A self-reported cache hit worth `kry`, in the producer's member order, with no chain hash yet.
pub fn link(seq: usize, kry: f64) -> Value {
    let receipt_hash = sha256_hex(format!("receipt {seq}"));
    json!({
        "seq": seq, "event_type": "cache_hit", "kry_minted": kry, "ts": 1_790_000_000.0 + seq as f64,
        "receipt_hash": receipt_hash, "chain_hash": "", "sealed_evidence": &sha256_hex(&receipt_hash)[..16],
        "evidence_tier": "self_reported", "tokens_saved": kry, "earn_rate": 1.0, "metered_tokens": null,
        "hash_version": 7, "supersedes": null, "receipt_id": receipt_id(seq),
    })
}

/// `object` with the members of `changes` set.
pub fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

/// A link that moves the value of the link `target` to `tlsn_attested`.
pub fn promotion(seq: usize, target: usize) -> Value {
    let changes = json!({
        "event_type": "tier_promotion", "earn_rate": 0.5, "evidence_tier": "tlsn_attested",
        "supersedes": receipt_id(target),
    });
    with(link(seq, 0.0), changes)
}

/// Links like a producer's: mixed events and tiers, full-precision floats, and a share of promotions.
pub fn producer_links(count: usize, promotion_share: f64, seed: u64) -> Vec<Value> {
    let mut random = Rng::with_seed(seed);
    let mut ts = 1_790_000_000.0;
    let events =
        [("cache_hit", 1.0), ("l3_semantic_match", 0.8), ("short_circuit", 1.0), ("compression", 0.6)];
    let mut next = |seq| {
        ts += random.f64() / 100.0;
        if seq > 1 && random.f64() < promotion_share {
            return with(promotion(seq, random.usize(1..seq)), json!({ "ts": ts }));
        }
        let (event, rate) = random.choice(events).unwrap();
        let tier = random
            .choice(["self_reported", "self_reported", "holdout_validated", "provider_metered"])
            .unwrap();
        // A holdout scales the tokens by a measured share, so those are seldom whole.
        let tokens =
            f64::from(random.u32(1..10_000)) * if tier == "holdout_validated" { random.f64() } else { 1.0 };
        let multiplier = random.choice([1.0, 1.0, 0.6, 0.3, 0.05, 0.024, 0.0]).unwrap();
        let metered = (tier == "provider_metered").then(|| [random.u32(..5000), random.u32(..1000)]);
        let changes = json!({
            "event_type": event, "kry_minted": tokens * rate * multiplier, "ts": ts, "evidence_tier": tier,
            "tokens_saved": tokens, "earn_rate": rate, "metered_tokens": metered,
        });
        with(link(seq, 0.0), changes)
    };
    (1..=count).map(&mut next).collect()
}

/// A producer's links, with `promotions` evenly spread. The last link is one, and each moves some value.
pub fn promoted_links(count: usize, promotions: usize, seed: u64) -> Vec<Value> {
    let (mut links, mut random) = (producer_links(count, 0.0, seed), Rng::with_seed(seed));
    let mut promoted = Vec::new();
    for seq in (1..=promotions).map(|promotion| promotion * count / promotions) {
        let has_value = |target: &usize| links[target - 1]["kry_minted"] != 0.0 && !promoted.contains(target);
        let target = std::iter::repeat_with(|| random.usize(1..seq)).find(has_value).unwrap();
        promoted.push(target);
        links[seq - 1] = with(promotion(seq, target), json!({ "ts": links[seq - 1]["ts"] }));
    }
    links
}

fn version(link: &Value) -> u64 {
    link["hash_version"].as_u64().unwrap_or(1)
}

fn tier(link: &Value) -> &str {
    link["evidence_tier"].as_str().unwrap_or("self_reported")
}

/// What a link's chain hash is taken over.
pub fn preimage(previous: &str, link: &Value) -> String {
    let start = format!("{previous}:{}", link["receipt_hash"].as_str().unwrap_or_default());
    let version = version(link);
    if version < 4 {
        return start;
    }
    let mut block = json!({ "hash_version": version, "evidence_tier": tier(link), "metered_tokens": link["metered_tokens"] });
    for name in ["tokens_saved", "ts", "kry_minted", "earn_rate"] {
        block[name] = if version == 4 { link[name].clone() } else { bits(&link[name], "nonfinite").into() };
    }
    if !link["supersedes"].is_null() {
        block["supersedes"] = link["supersedes"].clone();
    }
    for (name, since) in [("receipt_id", 6), ("event_type", 7)] {
        if version >= since {
            block[name] = link[name].as_str().unwrap_or_default().into();
        }
    }
    format!("{start}:{}", canon(&block))
}

fn add(totals: &mut Map<String, Value>, name: &str, amount: f64) {
    let total = totals.entry(name).or_insert(0.0.into());
    *total = (total.as_f64().unwrap() + amount).into();
}

/// KRY by tier, after promotions.
fn tier_totals(links: &[Value]) -> Map<String, Value> {
    let minted = |link: &Value| link["kry_minted"].as_f64().unwrap_or_default();
    let mut totals = Map::new();
    links.iter().for_each(|link| add(&mut totals, tier(link), minted(link)));
    let mut promotable = std::collections::HashMap::new();
    for link in links {
        let promotes = minted(link) <= 0.0 && ["tee_attested", "tlsn_attested"].contains(&tier(link));
        if let Some(target) =
            link["supersedes"].as_str().filter(|_| promotes).and_then(|id| promotable.remove(id))
        {
            add(&mut totals, tier(target), -minted(target));
            add(&mut totals, tier(link), minted(target));
        }
        if let Some(id) = link["receipt_id"].as_str().filter(|id| !id.is_empty() && version(link) >= 6) {
            promotable.insert(id, link);
        }
    }
    totals
}

/// Chains `links` and puts a truthful, sealed envelope around them.
pub fn attestation(mut links: Vec<Value>) -> Value {
    let (mut head, mut total, mut events) = (genesis(), 0.0, Map::new());
    for link in &mut links {
        head = sha256_hex(preimage(&head, link));
        link["chain_hash"] = head.as_str().into();
        total += link["kry_minted"].as_f64().unwrap_or_default();
        let count = events.entry(link["event_type"].as_str().unwrap_or_default()).or_insert(0.into());
        *count = (count.as_u64().unwrap() + 1).into();
    }
    let mut tiers = tier_totals(&links);
    let anchored = tiers.iter().filter(|(name, _)| ANCHORED.contains(&name.as_str()));
    let anchored = round(anchored.fold(0.0, |sum, (_, kry)| sum + kry.as_f64().unwrap()), 4);
    tiers.values_mut().for_each(|kry| *kry = round(kry.as_f64().unwrap(), 4).into());
    let total = round(total, 4);
    let mut document = json!({
        "receipts": links.len(), "total_kry": total, "usd_equivalent": round(total * 0.000_025, 6),
        "chain_head": head, "chain_valid": true, "event_type_counts": events, "links": null,
        "veracity": {
            "by_tier": tiers, "anchored_kry": anchored,
            "self_reported_kry": tiers.get("self_reported").unwrap_or(&0.0.into()),
            "veracity_floor": if total > 0.0 { round(anchored / total, 4) } else { 0.0 },
        },
    });
    document["links"] = links.into();
    sealed(document)
}

/// `document` with its `attestation_hash` made to match.
pub fn sealed(mut document: Value) -> Value {
    document["attestation_hash"] = "".into();
    document["attestation_hash"] = sha256_hex(canon(&document)).into();
    document
}

/// The anchor for the first `count` links.
pub fn anchor(document: &Value, count: usize) -> Value {
    json!({ "schema": "kry_chain_anchor/v1", "count": count, "tip": document["links"][count - 1]["chain_hash"] })
}
