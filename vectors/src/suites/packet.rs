//! Savings packets. `README.md` describes the fields.

use crate::case::Case;
use crate::mint::json::canon;
use crate::mint::packet::{Draft, Files, NOW, forged};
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
    let case = if logged > confirmed { case.with("metered_beyond_export", "") } else { case };
    artifact["external_blockers"]
        .as_array()
        .unwrap()
        .iter()
        .fold(case, |case, name| case.with("failed", text(name)))
}

/// The suite.
pub fn cases() -> Vec<Case> {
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
    let refused = |case: Case, verdict, reason, [entry, pointer]: [&str; 2]| {
        case.expect(verdict, reason).with("entry", entry).with("pointer", pointer)
    };
    let invalid = |case, reason, place| refused(case, "INVALID", reason, place);
    let valid = |case: Case| case.expect("VALID", "verified");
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
        invalid(
            with_files("inflated dollars", &inflated),
            "artifact_mismatch",
            ["artifact.json", "/savings_report/saved_usd"],
        ),
        invalid(
            with_files("edited usage log", &edited("usage_log.jsonl", "48000", "98000")),
            "input_changed",
            ["usage_log.jsonl", "/inputs/usage_log/sha256"],
        ),
        invalid(
            with_files(
                "gate flipped in the report",
                &edited("finops_report.md", "Science gate: FAIL", "Science gate: PASS"),
            ),
            "report_mismatch",
            ["finops_report.md", ""],
        ),
        invalid(
            with_entry(with_files("unbound directory", &external), "notes", "directory", b""),
            "unbound_entry",
            ["notes", ""],
        ),
        invalid(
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

/// The packet in `examples/records/packet`.
pub fn samples() -> Vec<(String, Vec<u8>)> {
    Draft::default().build().into_iter().map(|(name, bytes)| (format!("packet/{name}"), bytes)).collect()
}
