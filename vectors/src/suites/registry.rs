//! Settlement registries and offers. `README.md` lists the fields.

use crate::case::Case;
use crate::mint::json::indented;
use crate::mint::registry::{anchor, anchor_of, chained, compacted, entry, text, totals};
use crate::mint::savings::{self, with};
use crate::mint::{action, genesis};
use serde_json::{Value, json};

/// What the attestation of every offer has minted.
const MINTED: f64 = 1000.0;

fn honest() -> Vec<Value> {
    chained(vec![
        entry("acme", 100.0, "f6c8fad5f9bd"),
        entry("org:café", 2e-5, "30520ac743e2"),
        entry("acme", 200.25, "e8bf"),
    ])
}

/// The files for `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let anchor = indented(&anchor(&honest())) + "\n";
    vec![("registry.jsonl", text(&honest()).into()), ("registry.anchor.json", anchor.into())]
}

/// Every case of `registry.txt`.
pub fn cases() -> Vec<Case> {
    [intact(), broken(), anchors(), offers()].concat()
}

fn case(name: &str, registry: impl AsRef<[u8]>) -> Case {
    Case::new(name).with("registry", registry)
}

/// `case`, whose registry is a spelling of `entries`.
fn valid(case: Case, entries: &[Value], anchored_parties: usize, is_covered: bool) -> Case {
    let ids = |entry: &Value| {
        entry["grant_ids"].as_array().map_or(usize::from(entry["grant_id"].is_string()), Vec::len)
    };
    let head = entries.last().map_or(genesis(), |last| last["entry_hash"].as_str().unwrap().into());
    let case = case
        .expect("VALID", "verified")
        .with("entries", entries.len().to_string())
        .with("parties", totals(entries).len().to_string())
        .with("grants", entries.iter().map(ids).sum::<usize>().to_string())
        .with("anchored_parties", anchored_parties.to_string())
        .with("head", head);
    if is_covered { case } else { case.with("unchecked", "registry_anchor") }
}

fn intact() -> Vec<Case> {
    let (entries, file) = (honest(), text(&honest()));
    let spelled = |name, file: String| valid(case(name, file), &entries, 0, false);
    let minted = |name, entries: Vec<Value>| {
        valid(case(name, text(&chained(entries.clone()))), &chained(entries), 0, false)
    };
    let with_ids = |ids| vec![json!({ "party": "a", "amount": 1, "grant_ids": ids })];
    vec![
        spelled("as the producer writes it", file.clone()),
        spelled("CRLF and blank lines", file.replace('\n', "\r\n \t\r\n")),
        spelled("CR alone", file.replace('\n', "\r")),
        spelled("no final newline", file.trim_end().into()),
        spelled("a byte-order mark before a blank line", format!("\u{FEFF}\n{file}")),
        spelled("an amount with an exponent", file.replace(": 100.0", ": 1E2")),
        spelled("a party without escapes", file.replace("\\u00e9", "é")),
        spelled("escapes in a hash", file.replacen("\"000", "\"\\u003000", 1)),
        spelled("a repeated member", file.replacen('{', "{\"amount\": 1, ", 1)),
        spelled("an unknown member", file.replacen('{', "{\"note\": [{}], ", 1)),
        spelled("a null predecessor", file.replacen(&format!("\"{}\"", genesis()), "null", 1)),
        minted("empty", vec![]),
        minted("compacted", compacted(&entries)),
        minted("no grant id", vec![json!({ "party": "a", "amount": 1e16 })]),
        minted("an empty list of ids", with_ids(json!([]))),
        minted(
            "ids in the order of their code points",
            with_ids(json!(["\u{1F600}", "\u{FFFD}", "b\n", "b", "a/"])),
        ),
        minted("an id that is also a party", vec![entry("a", 1.0, "a")]),
    ]
}

fn broken() -> Vec<Case> {
    let file = text(&honest());
    let lines: Vec<_> = file.split_inclusive('\n').collect();
    let refused = |name, file: &str, verdict, reason, line: usize| {
        let start: usize = file.split_inclusive('\n').take(line - 1).map(str::len).sum();
        case(name, file)
            .expect(verdict, reason)
            .with("line", line.to_string())
            .with("line_start", start.to_string())
    };
    let edited =
        |name, from, to, reason, line| refused(name, &file.replacen(from, to, 1), "INVALID", reason, line);
    // These have true hashes, so that only the rule at hand refuses them.
    let second = |name, entry: Value, reason| {
        let file = text(&chained(vec![honest().remove(0), entry]));
        refused(name, &file, "INVALID", reason, 2)
    };
    let changed = |name, changes, reason| second(name, with(entry("b", 1.0, "id"), changes), reason);
    let listing =
        |name, ids, reason| second(name, json!({ "party": "b", "amount": 1.0, "grant_ids": ids }), reason);
    let unnamed = file.replace("prev_hash", "ignored");
    vec![
        edited("an amount changed", "200.25", "200.5", "entry_hash_mismatch", 3),
        edited("a party changed", "acme", "acmf", "entry_hash_mismatch", 1),
        edited("an id changed", "30520", "30521", "entry_hash_mismatch", 2),
        edited("a lone surrogate in a party", "\\u00e9", "\\ud800", "lone_surrogate", 2),
        edited("a lone surrogate in an id", "e8bf", "\\udc00", "lone_surrogate", 3),
        edited("an escaped comma in an id", "e8bf", "a\\u002cb", "separator_in_id", 3),
        edited("no hash", "entry_hash", "hash", "missing_field", 1),
        refused("an entry removed", &[lines[0], lines[2]].concat(), "INVALID", "entry_out_of_place", 2),
        refused(
            "an entry removed that the next does not name",
            unnamed.split_once('\n').unwrap().1,
            "INVALID",
            "entry_hash_mismatch",
            1,
        ),
        refused("a torn line", &file[..file.len() - 30], "PARSE_ERROR", "unexpected_end", 3),
        refused(
            "a torn line under CRLF",
            &file.replace('\n', "\r\n")[..file.len() - 30],
            "PARSE_ERROR",
            "unexpected_end",
            3,
        ),
        refused("two entries on a line", &file.replacen('\n', "", 1), "PARSE_ERROR", "trailing_data", 1),
        refused("an array", &format!("{file}[]\n"), "INVALID", "not_an_object", 4),
        changed("an empty party", json!({ "party": "" }), "empty_string"),
        changed("an amount of 0", json!({ "amount": 0 }), "not_positive"),
        changed("a negative amount", json!({ "amount": -1.5 }), "not_positive"),
        changed("an amount as text", json!({ "amount": "1" }), "not_a_number"),
        changed("a null id", json!({ "grant_id": null }), "not_a_string"),
        changed("an empty id", json!({ "grant_id": "" }), "empty_string"),
        changed("a colon in an id", json!({ "grant_id": "a:b" }), "separator_in_id"),
        changed("both forms of id", json!({ "grant_ids": [] }), "both_grant_forms"),
        changed("an id settled again", json!({ "grant_id": "f6c8fad5f9bd" }), "grant_settled_twice"),
        listing("an id listed twice", json!(["x", "y", "x"]), "grant_settled_twice"),
        listing("a number among the ids", json!(["x", 1]), "not_a_string"),
        listing("ids that are no list", json!(null), "not_an_array"),
    ]
}

fn anchors() -> Vec<Case> {
    let entries = honest();
    let under = |name, entries: &[Value], anchor: &Value| {
        case(name, text(entries)).with("registry_anchor", anchor.to_string())
    };
    let holds = |name, settled, parties| {
        valid(under(name, &entries, &anchor_of(settled)), &entries, parties, parties > 0)
    };
    let fails = |name, settled, reason| under(name, &entries, &anchor_of(settled)).expect("INVALID", reason);
    let (merged, third) = (chained(compacted(&entries)), chained(vec![entry("a", 2.0 / 3.0, "x")]));
    let repeated =
        r#"{"schema":"kry_settlement_anchor/v1","settled":{"acme":"?","acme":9999,"\u0061cme":1}}"#;
    vec![
        valid(under("its own anchor", &entries, &anchor(&entries)), &entries, 1, true),
        valid(under("an older anchor", &entries, &anchor(&entries[..1])), &entries, 1, true),
        valid(under("an anchor from before compaction", &merged, &anchor(&entries)), &merged, 1, true),
        valid(under("an anchor that was rounded up", &third, &anchor(&third)), &third, 1, true),
        valid(
            case("an anchor that repeats a party", text(&entries)).with("registry_anchor", repeated),
            &entries,
            1,
            true,
        ),
        holds("an anchor within the tolerance", json!({ "acme": 300.250_000_000_5 }), 1),
        holds("an anchor of zeros", json!({ "acme": 0, "nobody": 0.0 }), 0),
        under("a tail removed", &entries[..2], &anchor(&entries)).expect("INVALID", "settled_below_anchor"),
        fails("an anchor beyond the tolerance", json!({ "acme": 300.250_001 }), "settled_below_anchor"),
        fails("an anchored party that is gone", json!({ "acme": 1, "nobody": 1 }), "settled_below_anchor"),
        fails("an anchor that names a grant id", json!({ "e8bf": 1 }), "settled_below_anchor"),
        fails("a negative total", json!({ "acme": -1 }), "bad_registry_anchor"),
        fails("a total as text", json!({ "acme": "1" }), "bad_registry_anchor"),
        fails("totals that are no object", json!([]), "bad_registry_anchor"),
        under(
            "an anchor of another kind",
            &entries,
            &json!({ "schema": "kry_chain_anchor/v1", "settled": {} }),
        )
        .expect("INVALID", "bad_registry_anchor"),
        case("an empty anchor", text(&entries))
            .with("registry_anchor", "")
            .expect("INVALID", "bad_registry_anchor"),
    ]
}

fn offers() -> Vec<Case> {
    let entries = honest();
    let savings = savings::attestation(vec![savings::link(1, MINTED)]);
    let offer_on = |name, entries: &[Value], document: &Value, party, kry: f64| {
        case(name, text(entries))
            .with("input", document.to_string())
            .with("party", party)
            .with_double("offer", kry)
    };
    let offer = |name, party, kry| offer_on(name, &entries, &savings, party, kry);
    let fits = |case, settled: f64, anchored_parties, is_covered| {
        let case = valid(case, &entries, anchored_parties, is_covered);
        let case = if settled == 0.0 { case.with("unchecked", "party") } else { case };
        case.with_double("settled", settled).with_double("available", MINTED - settled)
    };
    let anchored = |case: Case| case.with("registry_anchor", anchor(&entries).to_string());
    let endless = chained(vec![entry("a", 1e308, "x"), entry("a", 1e308, "y")]);
    let log = action::attestation(action::producer_links(1, 1));
    vec![
        fits(offer("an offer of all that is left", "acme", 699.75), 300.25, 0, false),
        fits(offer("an offer within the tolerance", "acme", 699.76), 300.25, 0, false),
        fits(offer("a party with an accent", "org:café", 999.0), 2e-5, 0, false),
        fits(offer("a party that has settled nothing", "Acme", MINTED), 0.0, 0, false),
        fits(anchored(offer("an anchored party", "acme", 1.0)), 300.25, 1, true),
        fits(anchored(offer("a party that the anchor leaves out", "nobody", 1.0)), 0.0, 1, false),
        offer("an offer beyond the tolerance", "acme", 699.77).expect("INVALID", "offer_too_large"),
        offer_on("a total beyond any double", &endless, &savings, "a", 1.0)
            .expect("INVALID", "offer_too_large"),
        offer("an offer of 0", "acme", 0.0).expect("INVALID", "bad_offer"),
        offer("a negative offer", "acme", -1.0).expect("INVALID", "bad_offer"),
        offer("an offer that is no number", "acme", f64::NAN).expect("INVALID", "bad_offer"),
        offer("an offer by nobody", "", 1.0).expect("NOT_CHECKED", "party_needed"),
        offer_on("an offer on an action log", &entries, &log, "acme", 1.0).expect("INVALID", "wrong_profile"),
    ]
}
