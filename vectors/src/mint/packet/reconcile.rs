//! Reconciliation, the slow and obvious way.

use super::identity::{self, Ids};
use super::written::{Written, elements, metered};
use crate::mint::json::round;
use crate::mint::savings::with;
use serde_json::{Value, json};
use std::collections::{HashMap, VecDeque};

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
        aggregate(written, &receipts, rows)
    } else {
        per_request(written, &receipts, rows)
    };
    (reconcile, Some(receipts.len()))
}

fn tokens(receipt: &Value) -> [u64; 2] {
    [0, 1].map(|side| receipt["metered_tokens"][side].as_u64().unwrap())
}

/// A row's counts as billed, and then as they are without its cached tokens.
type Row = [[u64; 2]; 2];

/// Whether a receipt matched only on the uncached counts, or why it did not match.
type Outcome = Result<bool, &'static str>;

fn is_close(receipt: &Value, tolerance: u64) -> impl Fn([u64; 2]) -> bool {
    let [prompt, completion] = tokens(receipt);
    move |row| row[0].abs_diff(prompt).max(row[1].abs_diff(completion)) <= tolerance
}

fn by_counts(receipts: &[&Value], rows: &[Row], tolerance: u64) -> Vec<Outcome> {
    let mut unused = VecDeque::from(rows.to_vec());
    let take = |receipt: &&Value| {
        let is_close = is_close(receipt, tolerance);
        let first = |side| Some((side, unused.iter().position(|row: &Row| is_close(row[side]))?));
        let (side, first) = [0, 1].into_iter().find_map(first).ok_or("TOKEN_MISMATCH")?;
        unused.remove(first);
        Ok(side == 1)
    };
    receipts.iter().map(take).collect()
}

/// `None` if nothing claims an id.
fn by_id(receipts: &[&Value], rows: &[Row], export: &Value, tolerance: u64) -> Option<Vec<Outcome>> {
    let ours = Vec::from_iter(receipts.iter().copied().map(identity::of_receipt));
    let theirs = Vec::from_iter(elements(export).iter().map(identity::of_row));
    let [receipts_with, rows_with] = [&ours, &theirs].map(|all| {
        let mut places = HashMap::<_, Vec<_>>::new();
        all.iter().enumerate().for_each(|(at, ids)| places.entry(&ids.identity).or_default().push(at));
        places
    });
    let all_rows_claim_one = theirs.iter().all(|ids| ids.claims_one);
    let outcome = |(receipt, ids): (&&Value, &Ids)| match rows_with.get(&ids.identity).map(Vec::as_slice) {
        _ if !ids.claims_one => Err("MISSING_RECEIPT_ID"),
        _ if ids.identity.is_none() => Err("INVALID_RECEIPT_ID"),
        _ if receipts_with[&ids.identity].len() > 1 => Err("DUPLICATE_ID"),
        Some(&[at]) => rows[at]
            .into_iter()
            .position(is_close(receipt, tolerance))
            .map(|side| side == 1)
            .ok_or("TOKEN_MISMATCH"),
        Some(_) => Err("DUPLICATE_ID"),
        None if !all_rows_claim_one => Err("MISSING_PROVIDER_ID"),
        None if rows_with.contains_key(&None) => Err("INVALID_PROVIDER_ID"),
        None => Err("NO_MATCHING_PROVIDER_ID"),
    };
    ours.iter()
        .chain(&theirs)
        .any(|ids| ids.claims_one)
        .then(|| receipts.iter().zip(&ours).map(outcome).collect())
}

fn per_request(written: &Written, receipts: &[&Value], billed: &[[u64; 2]]) -> Value {
    let (is_newer, export) = (written.draft.is_newer, written.json("provider_export"));
    let tolerance = written.setting("tolerance").as_u64().unwrap();
    let row = |(at, &[prompt, completion]): (usize, &[u64; 2])| {
        let usage = &export[at]["usage"];
        let uncached =
            usage["input_tokens"].as_u64().filter(|_| is_newer && usage.get("prompt_tokens").is_none());
        [[prompt, completion], [uncached.unwrap_or(prompt), completion]]
    };
    let rows = Vec::from_iter(billed.iter().enumerate().map(row));
    let with_ids = is_newer.then(|| by_id(receipts, &rows, export, tolerance)).flatten();
    let outcomes = with_ids.clone().unwrap_or_else(|| by_counts(receipts, &rows, tolerance));
    let entry = |(receipt, outcome): (&&Value, &Outcome)| {
        let reason = json!({ "reason": outcome.err()? });
        let entry = json!({ "receipt_id": receipt["receipt_id"], "metered": tokens(receipt) });
        Some(if is_newer { with(entry, reason) } else { entry })
    };
    let unmatched = Vec::from_iter(receipts.iter().zip(&outcomes).filter_map(entry));
    let matched = receipts.len() - unmatched.len();
    let reconcile = json!({
        "t1_receipts": receipts.len(), "provider_records": rows.len(), "matched": matched,
        "unmatched_receipts": unmatched, "reconciled_fraction": round(matched as f64 / receipts.len() as f64, 4),
        "verdict": if unmatched.is_empty() { "RECONCILED" } else { "DISCREPANCY" }, "note": "row by row",
    });
    let consistency = (with_ids.is_some() && !unmatched.is_empty()).then(|| {
        let matched = by_counts(receipts, &rows, tolerance).iter().flatten().count();
        json!({ "matched": matched, "total": receipts.len(), "establishes_request_identity": false })
    });
    let added = json!({
        "matching_basis": if with_ids.is_some() { "request_id" } else { "token_counts_only" },
        "matched_legacy_uncached_prompt": outcomes.iter().filter(|it| **it == Ok(true)).count(),
        "token_consistency": consistency,
    });
    if is_newer { with(reconcile, added) } else { reconcile }
}

/// With `tolerance_pct` as a fraction of integers.
fn is_exactly_within(ours: i64, theirs: i64, tolerance_pct: f64) -> bool {
    let written = format!("{tolerance_pct:?}");
    let (whole, decimals) = written.split_once('.').unwrap();
    let hundred = 100 * 10_i128.pow(decimals.len() as u32);
    i128::from(ours) * hundred
        <= i128::from(theirs) * (hundred + [whole, decimals].concat().parse::<i128>().unwrap())
}

fn aggregate(written: &Written, receipts: &[&Value], rows: &[[u64; 2]]) -> Value {
    let tolerance_pct = written.setting("tolerance_pct").as_f64().unwrap();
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
    let is_within = if written.draft.is_newer {
        is_exactly_within(ours, theirs, tolerance_pct)
    } else {
        ours as f64 <= theirs as f64 * (1.0 + tolerance_pct / 100.0)
    };
    let verdict = match is_within {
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
