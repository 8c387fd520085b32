//! Action attestations.

use super::json::{bits, canon, round};
use super::{genesis, sha256_hex};
use fastrand::Rng;
use serde_json::{Value, json};

/// Links like a producer's, with no hashes yet. Every third is witnessed.
pub fn producer_links(count: usize, seed: u64) -> Vec<Value> {
    let mut random = Rng::with_seed(seed);
    let mut ts = 1_790_000_000.0;
    let mut next = |position: usize| {
        ts += random.f64() / 100.0;
        let commit = |what| sha256_hex(format!("{what} {position}"));
        let witnessed = position % 3 == 1;
        json!({
            "receipt_id": format!("act-{position}"), "tool": random.choice(["read_file", "web_search", "réserver"]),
            "args_commit": commit("arguments"), "result_commit": (random.u8(..5) > 0).then(|| commit("result")),
            "status": "ok", "ts": ts, "agent_id": "agent-1",
            "evidence_tier": if witnessed { "server_witnessed" } else { "self_reported" },
            "server_evidence_commit": witnessed.then(|| commit("witness")),
            "receipt_hash": "", "chain_hash": "", "action_hash_version": 1,
        })
    };
    (1..=count).map(&mut next).collect()
}

/// What a link's receipt hash is taken over.
pub fn payload(link: &Value) -> String {
    let mut payload = json!({
        "action_hash_version": 1, "ts": bits(&link["ts"], "ffffffffffffffff"),
        "result_commit": link["result_commit"], "server_evidence_commit": link["server_evidence_commit"],
    });
    for name in ["tool", "args_commit", "status", "agent_id", "evidence_tier"] {
        payload[name] = link.get(name).cloned().unwrap_or("".into());
    }
    canon(&payload)
}

/// Chains `links` and puts a truthful envelope around them.
pub fn attestation(mut links: Vec<Value>) -> Value {
    let (mut tip, mut anchored) = (genesis(), 0);
    for link in &mut links {
        let receipt_hash = sha256_hex(payload(link));
        tip = sha256_hex(format!("{tip}:{receipt_hash}"));
        (link["receipt_hash"], link["chain_hash"]) = (receipt_hash.into(), tip.as_str().into());
        let claims_witness =
            link["evidence_tier"] == "server_witnessed" || link["evidence_tier"] == "attested";
        anchored += u32::from(claims_witness && link["server_evidence_commit"].is_string());
    }
    let floor = round(f64::from(anchored) / links.len().max(1) as f64, 4);
    let mut document = json!({
        "kind": "kry_action_attestation", "action_hash_version": 1, "action_count": links.len(), "chain_tip": tip,
        "links": null, "veracity": { "veracity_floor": floor },
    });
    document["links"] = links.into();
    document
}

/// The anchor for the first `count` links.
pub fn anchor(document: &Value, count: usize) -> Value {
    json!({ "kind": "kry_action_anchor", "count": count, "chain_tip": document["links"][count - 1]["chain_hash"] })
}
