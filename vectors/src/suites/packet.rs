//! Savings packets. `README.md` describes the fields.

use crate::case::Case;
use crate::mint::json::canon;
use crate::mint::packet::{Cached, Draft, Files, Kind, NOW, Request, forged};
use serde_json::Value;

/// A case with these files as its entries.
pub fn with_files(name: &str, files: &Files) -> Case {
    let case = Case::new(name).with("now", NOW.to_string());
    files.iter().fold(case, |case, (name, bytes)| with_entry(case, name, "file", bytes))
}

fn with_entry(case: Case, name: &str, kind: &str, bytes: &[u8]) -> Case {
    case.with("name", name).with("kind", kind).with("bytes", bytes)
}

/// The artifact and the checklist with no whitespace, which halves a case and changes nothing.
fn compact(mut files: Files) -> Files {
    for name in ["artifact.json", "reviewer_checklist.json"] {
        files
            .entry(name.into())
            .and_modify(|text| *text = canon(&serde_json::from_slice(text).unwrap()).into());
    }
    files
}

const OLDER: &str = "kry 0.1.2";
const NEWER: &str = "kry 0.1.16";

fn rules_of(artifact: &Value) -> &'static str {
    if artifact.get("assurance_scopes").is_some() { NEWER } else { OLDER }
}

/// Adds how the receipts were matched one by one, if they were.
fn with_unmatched(case: Case, reconcile: &Value) -> Case {
    let Some(receipts) = reconcile["unmatched_receipts"].as_array() else { return case };
    let reason = |receipt: &Value| receipt["reason"].as_str().unwrap_or("TOKEN_MISMATCH").to_string();
    let mut case =
        case.with("matching_basis", reconcile["matching_basis"].as_str().unwrap_or("token_counts_only"));
    for receipt in receipts {
        case = case
            .with("unmatched", format!("{} {}", receipt["receipt_id"].as_str().unwrap(), reason(receipt)));
    }
    // The drafts put their receipts in the order in which the reasons are counted.
    for alike in receipts.chunk_by(|left, right| reason(left) == reason(right)) {
        case = case.with("unmatched_count", format!("{} {}", reason(&alike[0]), alike.len()));
    }
    case
}

/// A packet with a truthful artifact, and its figures. The tokens are those logged and those confirmed.
fn truthful(name: &str, draft: &Draft, [logged, confirmed]: [u64; 2]) -> Case {
    let files = compact(draft.build());
    let artifact: Value = serde_json::from_slice(&files["artifact.json"]).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_string();
    let gates = ["product", "science", "external_review", "kill"]
        .map(|gate| text(&artifact["gates"][gate]["status"]));
    let claims =
        artifact["claim_register"]["claims"].as_array().unwrap().iter().map(|claim| text(&claim["status"]));
    let case = with_files(name, &files)
        .with("logged_tokens", logged.to_string())
        .with("confirmed_tokens", confirmed.to_string())
        .with("ship_scope", text(&artifact["ship_scope"]))
        .with("gates", gates.join(" "))
        .with("claims", Vec::from_iter(claims).join(" "))
        .with_double("saved_usd", artifact["savings_report"]["saved_usd"].as_f64().unwrap());
    let case = case.with("mode", text(&artifact["command_inputs"]["mode"]));
    let case = if logged > confirmed && rules_of(&artifact) == OLDER {
        case.with("metered_beyond_export", "")
    } else {
        case
    };
    let case = with_unmatched(
        case.with("rules", rules_of(&artifact)),
        &artifact["research_assessment"]["reconcile"],
    );
    let prompt_cache = artifact["savings_report"]["prompt_cache"]["saving_usd"].as_f64();
    let case = prompt_cache.into_iter().fold(case, |case, usd| case.with_double("prompt_cache_usd", usd));
    artifact["external_blockers"]
        .as_array()
        .unwrap()
        .iter()
        .fold(case, |case, name| case.with("failed", text(name)))
}

/// The suite.
pub fn cases() -> Vec<Case> {
    [older_cases(), newer_cases()].concat()
}

fn refused(case: Case, verdict: &str, reason: &str, [entry, pointer]: [&str; 2]) -> Case {
    case.expect(verdict, reason).with("entry", entry).with("pointer", pointer)
}

fn valid(case: Case) -> Case {
    case.expect("VALID", "verified")
}

/// A packet under the rules of kry 0.1.16 that passes every gate, with a call of each kind to a listed model.
pub fn newer_draft() -> Draft {
    let calls = [
        Cached::Priced([1200, 90_000, 4000, 500]),
        Cached::Untimed([300, 45_000, 2500]),
        Cached::Excluded,
        Cached::Malformed,
    ];
    let call = |cached| Request::new("support", Kind::Listed(cached), [0, 350]);
    calls.into_iter().map(call).fold(Draft::default(), Draft::and).newer()
}

fn newer_cases() -> Vec<Case> {
    let mut by_id = newer_draft();
    by_id.rows.as_mut().unwrap().reverse();
    by_id.row_ids.reverse();
    let displaced = Request::new("search", Kind::Displacement, [10, 100]);
    let mut unmatched = Draft::new(vec![displaced; 5]).newer().failing(&["validation_plan_valid"]);
    unmatched.receipt_ids = vec![0, 1, 1, 3, 9];
    unmatched.rows.as_mut().unwrap()[3] = [10, 101];
    let product =
        "attestation_verifies attestation_matches_report_total attestation_matches_report_event_counts";
    let no_attestation =
        Draft::demo().newer().with("attestation", Value::Null).with("t1_manifest", Value::Null);
    // `tests/differential/prices.py` builds its packets from this one.
    let no_attestation = no_attestation
        .set("usage_log", "/0/note", "text that is not on the public list")
        .failing(&["usage_log_public_packet_safe"])
        .failing(&Vec::from_iter(product.split(' ')))
        .failing(&["t1_manifest_supplied", "t1_manifest_matches_attestation"]);
    let changed = |name, pointer: &str, key: &str, value: Value| {
        let change = |artifact: &mut Value| artifact.pointer_mut(pointer).unwrap()[key] = value;
        with_files(name, &compact(forged(&Draft::demo().newer().build(), change)))
    };
    let saving = ["artifact.json", "/savings_report/prompt_cache/saving_usd"];
    vec![
        valid(truthful("0.1.16, by request id", &by_id, [148_500; 2]).with("require", "external")),
        valid(truthful("0.1.16, aggregate", &newer_draft().without_ids().aggregate(), [148_500; 2])),
        valid(truthful("0.1.16, on token counts only", &newer_draft().without_ids(), [148_500; 2])),
        valid(truthful("0.1.16, no attestation", &no_attestation, [148_500, 0]).with("require", "none")),
        refused(
            truthful("0.1.16, unmatched receipts", &unmatched, [500, 100]),
            "INVALID",
            "scope_too_low",
            ["", ""],
        ),
        refused(
            changed(
                "0.1.16, inflated prompt cache",
                "/savings_report/prompt_cache",
                "saving_usd",
                9.5.into(),
            ),
            "INVALID",
            "artifact_mismatch",
            saving,
        )
        .with("rules", NEWER),
        refused(
            changed("a member of no known rules", "/savings_report", "carbon", 1.into()),
            "NOT_CHECKED",
            "unknown_packet_rules",
            ["artifact.json", "/savings_report/carbon"],
        ),
    ]
}

fn older_cases() -> Vec<Case> {
    let (external, demo) = (compact(Draft::default().build()), compact(Draft::demo().build()));
    let mut overbilled = Draft::default().aggregate().failing(&["validation_plan_valid"]);
    overbilled.rows = Some(vec![[3000, 90_000]]);
    let inflated = compact(forged(&demo, |artifact| artifact["savings_report"]["saved_usd"] = 475.0.into()));
    let edited = |name: &str, old: &str, new: &str| {
        let mut files = demo.clone();
        files.insert(name.into(), str::from_utf8(&demo[name]).unwrap().replace(old, new).into());
        files
    };
    let only_artifact = |name, text: &str| with_files(name, &[("artifact.json".into(), text.into())].into());
    let invalid = |case, reason, place| refused(case, "INVALID", reason, place);
    let untruthful = |case, reason, place| invalid(case, reason, place).with("rules", OLDER);
    let too_low = |case| invalid(case, "scope_too_low", ["", ""]);
    vec![
        valid(truthful("external", &Draft::default(), [148_500; 2]).with("require", "external")),
        valid(truthful("demo", &Draft::demo(), [148_500, 0])),
        valid(
            truthful("do not ship, and no scope is required", &overbilled, [148_500, 0])
                .with("require", "none"),
        ),
        too_low(truthful("do not ship", &overbilled, [148_500, 0])),
        too_low(
            truthful("demo, and external is required", &Draft::demo(), [148_500, 0])
                .with("require", "external"),
        ),
        valid(
            ["._usage_log.jsonl", ".gitattributes"]
                .into_iter()
                .fold(truthful("with leftovers", &Draft::default(), [148_500; 2]), |case, name| {
                    with_entry(case, name, "unread", b"").with("ignored", name)
                }),
        ),
        untruthful(
            with_files("inflated dollars", &inflated),
            "artifact_mismatch",
            ["artifact.json", "/savings_report/saved_usd"],
        ),
        untruthful(
            with_files("edited usage log", &edited("usage_log.jsonl", "48000", "98000")),
            "input_changed",
            ["usage_log.jsonl", "/inputs/usage_log/sha256"],
        ),
        untruthful(
            with_files(
                "gate flipped in the report",
                &edited("finops_report.md", "Science gate: FAIL", "Science gate: PASS"),
            ),
            "report_mismatch",
            ["finops_report.md", ""],
        ),
        untruthful(
            with_entry(with_files("unbound directory", &external), "notes", "directory", b""),
            "unbound_entry",
            ["notes", ""],
        ),
        untruthful(
            with_entry(with_files("private ledger", &demo), "ledger.json", "unread", b"{}"),
            "private_file",
            ["ledger.json", ""],
        ),
        invalid(
            with_entry(with_files("symlink", &Files::new()), "artifact.json", "symlink", b""),
            "not_a_file",
            ["artifact.json", ""],
        ),
        invalid(
            with_entry(with_files("pipe", &Files::new()), "artifact.json", "special", b""),
            "not_a_file",
            ["artifact.json", ""],
        ),
        invalid(
            only_artifact("another schema", r#"{"schema":"v2"}"#),
            "not_an_artifact",
            ["artifact.json", "/schema"],
        ),
        refused(
            only_artifact("cut short", r#"{"schema":"#),
            "PARSE_ERROR",
            "unexpected_end",
            ["artifact.json", ""],
        ),
        refused(
            with_files("empty directory", &Files::new()),
            "NOT_CHECKED",
            "unreadable",
            ["artifact.json", ""],
        ),
    ]
}

/// The packets in `examples/records`.
pub fn samples() -> Vec<(String, Vec<u8>)> {
    let files = |(folder, draft): (&'static str, Draft)| {
        draft.build().into_iter().map(move |(name, bytes)| (format!("{folder}/{name}"), bytes))
    };
    [("packet", Draft::default()), ("packet-0.1.16", newer_draft())].into_iter().flat_map(files).collect()
}
