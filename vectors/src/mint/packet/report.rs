//! The FinOps report on an artifact, whatever that says.

use super::written::elements;
use serde_json::Value;

/// `{how pointer}` stands for a value of the artifact.
const LAYOUT: &str = include_str!("report.txt");
const UNAVAILABLE: &str = "unavailable";

pub(super) fn render(artifact: &Value) -> String {
    let mut pieces = LAYOUT.split('{');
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
