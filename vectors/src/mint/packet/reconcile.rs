//! Reconciliation, the slow and obvious way.

use super::written::{Written, metered};
use crate::mint::json::round;
use serde_json::{Value, json};
use std::collections::VecDeque;

/// The assessment's `reconcile`, and the number of receipts if it comes as far as counting them.
pub(super) fn reconcile(written: &Written, source: Option<&str>) -> (Value, Option<usize>) {
    let bare = |verdict| json!({ "verdict": verdict, "reconciled_fraction": null });
    let source = source.filter(|source| !written.record(source).is_null()).map(|source| written.json(source));
    let source = match source {
        _ if written.setting("provider_export").is_null() => return (bare("NO_ORACLE"), None),
        None => return (bare("RECONCILIATION_SOURCE_MISSING"), None),
        _ if written.draft.fails("reconciliation_assessment_error") => {
            return (bare("ASSESSMENT_ERROR"), None);
        }
        Some(source) => source.get("receipts").unwrap_or(source),
    };
    let [since, until] = ["since", "until"].map(|bound| written.setting(bound).as_f64());
    let is_kept = |receipt: &&Value| {
        let ts = receipt["ts"].as_f64().unwrap_or(f64::NAN);
        since.is_none_or(|since| since <= ts) && until.is_none_or(|until| ts < until)
    };
    let receipts: Vec<_> = metered(source).filter(is_kept).collect();
    let rows = written.draft.rows.as_deref().unwrap_or_default();
    let reconcile = if receipts.is_empty() {
        json!({ "verdict": "NO_T1_RECEIPTS", "reconciled_fraction": null, "note": "nothing to compare" })
    } else if written.json("provider_export").is_null() {
        bare("NO_ORACLE")
    } else if written.setting("mode") == "aggregate" {
        aggregate(&receipts, rows, written.setting("tolerance_pct").as_f64().unwrap())
    } else {
        per_request(&receipts, rows, written.setting("tolerance").as_u64().unwrap())
    };
    (reconcile, Some(receipts.len()))
}

fn tokens(receipt: &Value) -> [u64; 2] {
    [0, 1].map(|side| receipt["metered_tokens"][side].as_u64().unwrap())
}

fn per_request(receipts: &[&Value], rows: &[[u64; 2]], tolerance: u64) -> Value {
    let (mut unused, mut unmatched) = (VecDeque::from(rows.to_vec()), Vec::new());
    for receipt in receipts {
        let [prompt, completion] = tokens(receipt);
        match unused
            .iter()
            .position(|row| row[0].abs_diff(prompt).max(row[1].abs_diff(completion)) <= tolerance)
        {
            Some(first) => drop(unused.remove(first)),
            None => unmatched
                .push(json!({ "receipt_id": receipt["receipt_id"], "metered": [prompt, completion] })),
        }
    }
    let matched = receipts.len() - unmatched.len();
    json!({
        "t1_receipts": receipts.len(), "provider_records": rows.len(), "matched": matched,
        "unmatched_receipts": unmatched, "reconciled_fraction": round(matched as f64 / receipts.len() as f64, 4),
        "verdict": if unmatched.is_empty() { "RECONCILED" } else { "DISCREPANCY" }, "note": "row by row",
    })
}

fn aggregate(receipts: &[&Value], rows: &[[u64; 2]], tolerance_pct: f64) -> Value {
    let sum = |all: &[[u64; 2]]| {
        let [prompt, completion] =
            [0, 1].map(|side| all.iter().map(|tokens| tokens[side] as i64).sum::<i64>());
        (
            json!({ "prompt": prompt, "completion": completion, "total": prompt + completion }),
            prompt + completion,
        )
    };
    let (minted, ours) = sum(&receipts.iter().map(|receipt| tokens(receipt)).collect::<Vec<_>>());
    let (billed, theirs) = sum(rows);
    let verdict = match ours as f64 <= theirs as f64 * (1.0 + tolerance_pct / 100.0) {
        _ if ours == 0 => "NO_T1_RECEIPTS",
        true => "RECONCILED",
        false => "DISCREPANCY",
    };
    json!({
        "mode": "aggregate", "t1_receipts": receipts.len(), "our_minted_tokens": minted,
        "provider_billed_tokens": billed, "tolerance_pct": tolerance_pct, "overclaim_tokens": ours - theirs,
        "reconciled_fraction": (ours > 0).then(|| round((theirs as f64 / ours as f64).min(1.0), 4)),
        "verdict": verdict, "note": "in total",
    })
}
