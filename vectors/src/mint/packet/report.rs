//! The FinOps report on an artifact, whatever that says.

use super::written::elements;
use serde_json::Value;

/// `{how pointer}` stands for a value of the artifact.
const LAYOUT: &str = include_str!("report.txt");
/// What the rules of kry 0.1.16 put in place of parts of that.
#[rustfmt::skip]
const NEWER_LAYOUT: [(&str, &str); 9] = [
    ("\nStatus:", "\nMonetary figures are usage-based estimates, not verified charges or retained cash.\n\nStatus:"),
    ("## Retained Dollars", "## Estimated Savings"),
    ("- Retained dollars:", "- Estimated savings:"),
    ("- Real spend:", "- Estimated spend:"),
    ("- Efficiency", "- Basis: operator-supplied usage and list prices; not actual charges or retained cash.\n- Efficiency"),
    ("- Veracity floor:", "- Imported-log source floor:"),
    ("- Self-reported", "- Receipt tiers are declared separately and do not authenticate the imported log.\n\
        - Declared receipt floor: {floor /assurance_scopes/attestation_declared_veracity/veracity_floor}\n- Self-reported"),
    ("- External verified", "Legacy packet eligibility below does not establish billing, settlement or causal savings.\n\n\
        - External verified"),
    ("retained-dollars accounting, not a tradeable token or exchange instrument",
        "usage-based estimation, not a statement of retained cash and not a tradeable token"),
];
const UNAVAILABLE: &str = "unavailable";

pub(super) fn render(artifact: &Value) -> String {
    let changes = NEWER_LAYOUT.iter().filter(|_| artifact.get("assurance_scopes").is_some());
    let layout = changes.fold(LAYOUT.to_string(), |layout, (old, new)| layout.replace(old, new));
    let mut pieces = layout.split('{');
    let start = pieces.next().unwrap().to_string();
    pieces.fold(start, |report, piece| {
        let (slot, text) = piece.split_once('}').unwrap();
        let (how, pointer) = slot.split_once(' ').unwrap();
        report
            + &print(how, artifact.pointer(pointer).unwrap_or(&Value::Null)).unwrap_or(UNAVAILABLE.into())
            + text
    })
}

fn print(how: &str, value: &Value) -> Option<String> {
    let texts = || elements(value).iter().map(text);
    let count =
        |claims: &Value, status| elements(claims).iter().filter(|claim| claim["status"] == status).count();
    let blockers = |claim: &Value| elements(&claim["blockers"]).len();
    Some(match how {
        "text" => text(value),
        "count" => grouped(value.as_u64()?.to_string()),
        "dollars" => format!("${}", grouped(format!("{:.4}", value.as_f64()?))),
        "kry" => grouped(format!("{:.2} KRY", value.as_f64()?)),
        "percent" => grouped(format!("{:.2}%", value.as_f64()?)),
        "share" => format!("{:.2}%", value.as_f64()? * 100.0),
        "floor" => format!("{:.2}%", value.as_f64().unwrap_or(0.0) * 100.0),
        "window" => format!("{} to {}", value["since"].as_str()?.trim(), value["until"].as_str()?.trim()),
        "headline" if value == "do_not_ship" => "Do not ship".into(),
        "headline" if value == "internal_or_demo_only" => "Internal/demo efficiency artifact".into(),
        "headline" => "External verified-savings candidate".into(),
        "verdict" => if value == "allowed" { "ALLOWED AS CANDIDATE" } else { "BLOCKED" }.into(),
        "lines" | "list" if elements(value).is_empty() => "none".into(),
        "lines" => Vec::from_iter(texts()).join("\n- "),
        "list" => Vec::from_iter(texts()).join(", "),
        "tally" => {
            let [allowed, blocked, forbidden] =
                ["allowed", "blocked", "forbidden"].map(|status| count(value, status));
            let (total, blockers) =
                (elements(value).len(), elements(value).iter().map(blockers).sum::<usize>());
            format!(
                "{total} total; {allowed} allowed; {blocked} blocked; {forbidden} forbidden; {blockers} blockers"
            )
        }
        "claims" => {
            let line = |claim: &Value| {
                let (id, status, refs) =
                    (text(&claim["id"]), text(&claim["status"]), elements(&claim["evidence"]).len());
                format!("{id}: {status}; evidence refs {refs}; blockers {}", blockers(claim))
            };
            Vec::from_iter(elements(value).iter().map(line)).join("\n- ")
        }
        keys => {
            let keys: Vec<_> = keys.split(',').map(|key| text(&value[key])).collect();
            let [subject, source, reference, date] = &keys[..] else { panic!("no such form: {how}") };
            let from = if subject == source { subject.clone() } else { format!("{subject} via {source}") };
            format!("{from}; reference {reference}; date {date}")
        }
    })
}

fn text(value: &Value) -> String {
    let Some(text) = value.as_str() else { return UNAVAILABLE.into() };
    Vec::from_iter(text.replace(['\x1C', '\x1D', '\x1E', '\x1F'], " ").split_whitespace()).join(" ")
}

fn grouped(mut number: String) -> String {
    for comma in (1..=number.find('.').unwrap_or(number.len()).saturating_sub(3)).rev().step_by(3) {
        number.insert(comma, ',');
    }
    number
}
