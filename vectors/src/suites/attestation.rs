//! Savings and action attestations. `README.md` lists the fields.

use crate::case::Case;
use crate::mint::json::{bits, canon, indented, reversed};
use crate::mint::savings::{link, promotion, sealed, with};
use crate::mint::{action, genesis, savings};
use serde_json::{Value, json};

/// The highest hash version that the verifier must accept.
const NEWEST_VERSION: usize = 7;

/// The records in `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let savings = savings::attestation(savings::producer_links(8, 0.0, 1));
    let action = action::attestation(action::producer_links(4, 1));
    let anchors = [savings::anchor(&savings, 8), action::anchor(&action, 4)];
    let names = ["savings.json", "action.json", "savings.anchor.json", "action.anchor.json"];
    let files =
        [savings, action].into_iter().chain(anchors).map(|value| (indented(&value) + "\n").into_bytes());
    // The first chain, grown until its ids no longer fit the wallet example's memory.
    let promoted = savings::attestation(savings::promoted_links(80, 2, 1)).to_string() + "\n";
    names.into_iter().zip(files).chain([("promoted.json", promoted.into_bytes())]).collect()
}

/// The suite.
pub fn cases() -> Vec<Case> {
    [
        honest_savings(),
        member_orders(),
        broken_links(),
        legacy_links(),
        false_envelopes(),
        respelled_floats(),
        anchors(),
        covered_links(),
        actions(),
        syntax(),
    ]
    .concat()
}

fn valid_text(name: &str, document: &Value, text: &str) -> Case {
    valid_case(name, document, text, Some("anchor"))
}

/// `document` under an anchor for its first `covered` links, which must have the figures of an attestation of just those.
fn valid_under_anchor(name: &str, document: &Value, covered: usize) -> Case {
    let (links, is_savings) = (document["links"].as_array().unwrap(), document["kind"].is_null());
    let prefix =
        if is_savings { savings::attestation } else { action::attestation }(links[..covered].to_vec());
    let count = links[..covered].last().and_then(|link| link["seq"].as_u64()).unwrap_or(covered as u64);
    let anchor = match is_savings {
        true => json!({ "schema": "kry_chain_anchor/v1", "count": count, "tip": prefix["chain_head"] }),
        false => json!({ "kind": "kry_action_anchor", "count": count, "chain_tip": prefix["chain_tip"] }),
    };
    let of_anchor = match covered {
        0 => Some("anchor"),
        _ if covered < links.len() => Some("links_after_anchor"),
        _ => None,
    };
    let case = valid_case(name, document, &document.to_string(), of_anchor)
        .with("anchor", anchor.to_string())
        .with("anchor_count", count.to_string())
        .with("anchored_links", covered.to_string())
        .with("covered_veracity_floor", bits(&prefix["veracity"]["veracity_floor"], ""));
    if is_savings {
        case.with("covered_total_kry", bits(&prefix["total_kry"], ""))
            .with("covered_anchored_kry", bits(&prefix["veracity"]["anchored_kry"], ""))
    } else {
        let witnessed = links[..covered].iter().filter(|link| link["server_evidence_commit"].is_string());
        case.with("covered_anchored_actions", witnessed.count().to_string())
    }
}

/// `of_anchor` is what the anchor, or the lack of one, leaves unchecked.
fn valid_case(name: &str, document: &Value, text: &str, of_anchor: Option<&str>) -> Case {
    let links = document["links"].as_array().unwrap();
    let has_old_links =
        document["kind"].is_null() && links.iter().any(|link| link["hash_version"].as_u64() < Some(7));
    let unchecked = [of_anchor, has_old_links.then_some("event_types"), Some("signer")].into_iter().flatten();
    let case = Case::new(name)
        .expect("VALID", "verified")
        .with("input", text)
        .with("links", links.len().to_string());
    let case = unchecked.fold(case, |case, name| case.with("unchecked", name));
    let case = case.with("veracity_floor", bits(&document["veracity"]["veracity_floor"], ""));
    document.get("total_kry").into_iter().fold(case, |case, total| case.with("total_kry", bits(total, "")))
}

fn valid(name: &str, document: &Value) -> Case {
    valid_text(name, document, &document.to_string())
}

fn invalid(name: &str, document: &Value, reason: &str, field: &str) -> Case {
    Case::new(name).expect("INVALID", reason).with("field", field).with("input", document.to_string())
}

fn without(mut object: Value, key: &str) -> Value {
    object.as_object_mut().unwrap().shift_remove(key);
    object
}

fn edited(mut document: Value, pointer: &str, value: Value) -> Value {
    *document.pointer_mut(pointer).unwrap() = value;
    document
}

/// A first link, and a second one with these changes.
fn pair(changes: Value) -> Value {
    savings::attestation(vec![link(1, 100.0), with(link(2, 50.0), changes)])
}

fn metered(changes: Value) -> Value {
    with(json!({ "evidence_tier": "provider_metered", "metered_tokens": [40, 10] }), changes)
}

fn honest_savings() -> Vec<Case> {
    let chain = |name, links| valid(name, &savings::attestation(links));
    let versions =
        (4..=NEWEST_VERSION).map(|version| with(link(version, 0.1), json!({ "hash_version": version })));
    let named = |seq, id: &str| with(link(seq, 1.0), json!({ "receipt_id": id }));
    let long_id = "a receipt id that is far longer than twenty-four bytes";
    let own_price = pair(json!({ "kry_minted": 25.0 }));
    vec![
        chain("no links", vec![]),
        chain("every version", versions.collect()),
        chain("promotion", vec![link(1, 30.0), link(2, 70.0), promotion(3, 1)]),
        chain("promoted twice", vec![link(1, 30.0), link(2, 70.0), promotion(3, 1), promotion(4, 1)]),
        chain("promotion of a later link", vec![promotion(1, 2), link(2, 70.0)]),
        chain(
            "promotion of a later link, then another",
            vec![promotion(1, 2), link(2, 70.0), promotion(3, 9)],
        ),
        chain("promotion of no link", vec![link(1, 30.0), promotion(2, 9)]),
        chain(
            "promotion of a long id",
            vec![named(1, long_id), with(promotion(2, 0), json!({ "supersedes": long_id }))],
        ),
        chain(
            "promotion of an unbound id",
            vec![with(link(1, 5.0), json!({ "hash_version": 5 })), promotion(2, 1)],
        ),
        chain("ids out of order", vec![named(1, "c"), named(2, "a"), named(3, "é")]),
        chain("empty ids", vec![named(1, ""), named(2, "")]),
        chain("no time", vec![without(link(1, 5.0), "ts")]),
        chain("no tier", vec![without(link(1, 5.0), "evidence_tier")]),
        valid("metered", &pair(metered(json!({})))),
        valid(
            "paid link that supersedes",
            &pair(json!({ "evidence_tier": "tee_attested", "supersedes": "KRY-00000001" })),
        ),
        valid(
            "own tier and event",
            &pair(json!({ "evidence_tier": "x", "event_type": "x", "earn_rate": 0.5, "kry_minted": 25.0 })),
        ),
        valid(
            "unknown members",
            &sealed(with(
                pair(json!({ "note": { "b": 1e-7, "a": [] } })),
                json!({ "zone": "é", "zones": [1] }),
            )),
        ),
        valid(
            "rate at the tolerance",
            &pair(json!({ "event_type": "cache_creation", "earn_rate": 1e-6, "kry_minted": 0.0 })),
        ),
        valid("savings asked for", &pair(json!({}))).with("profile", "savings"),
        valid("own multipliers", &own_price).with_double("multiplier", 1.0).with_double("multiplier", 0.5),
        invalid(
            "own multipliers replace ours",
            &pair(json!({ "kry_minted": 30.0 })),
            "unpublished_multiplier",
            "kry_minted",
        )
        .with_double("multiplier", 1.0)
        .with_double("multiplier", 0.5)
        .with("link", "1"),
        Case::new("negative multiplier")
            .expect("NOT_CHECKED", "bad_multipliers")
            .with("field", "multipliers")
            .with("input", own_price.to_string())
            .with_double("multiplier", 1.0)
            .with_double("multiplier", -0.5),
    ]
}

fn member_orders() -> Vec<Case> {
    let document = savings::attestation(savings::producer_links(4, 0.3, 2));
    let log = action::attestation(action::producer_links(2, 2));
    let text = document.to_string();
    let late = sealed(with(document.clone(), json!({ "comment": "after the links" })));
    vec![
        valid_text("indented", &document, &indented(&document)),
        valid_text("sorted", &document, &canon(&document)),
        valid_text("a needless escape", &document, &text.replace("KRY-", r"\u004bRY-")),
        valid_text("floats with a spare zero", &document, &text.replace(".0,", ".00,")),
        valid_text(
            "as Windows saves it",
            &document,
            &format!("\u{feff}{}\r\n", indented(&document).replace('\n', "\r\n")),
        ),
        valid_text(
            "repeated key in a link",
            &document,
            &text.replacen(r#""seq":1,"#, r#""seq":9,"seq":1,"#, 1),
        ),
        valid("reversed", &reversed(&document)).with("passes", "2"),
        valid("member after the links", &late).with("passes", "2"),
        valid_text("links twice", &document, &text.replacen(r#""links":"#, r#""links":[{}],"links":"#, 1))
            .with("passes", "2"),
        valid("reversed actions", &reversed(&log)).with("passes", "2"),
        invalid(
            "reversed and false",
            &reversed(&edited(document, "/receipts", json!(5))),
            "count_mismatch",
            "receipts",
        )
        .with("passes", "2"),
    ]
}

fn broken_links() -> Vec<Case> {
    let rechained = [
        (json!({ "seq": -1 }), "negative", "seq"),
        (json!({ "seq": 2.0 }), "not_an_integer", "seq"),
        (json!({ "hash_version": NEWEST_VERSION + 1 }), "unknown_version", "hash_version"),
        (json!({ "hash_version": 6 }), "version_downgrade", "hash_version"),
        (json!({ "kry_minted": -1.0 }), "negative", "kry_minted"),
        (json!({ "kry_minted": 25.0 }), "unpublished_multiplier", "kry_minted"),
        (json!({ "kry_minted": 50.06 }), "unpublished_multiplier", "kry_minted"),
        (json!({ "tokens_saved": 0 }), "minted_from_nothing", "kry_minted"),
        (json!({ "event_type": "cache_creation", "earn_rate": 0 }), "minted_from_nothing", "kry_minted"),
        (json!({ "tokens_saved": "50" }), "not_a_number", "tokens_saved"),
        (json!({ "earn_rate": 1.00001 }), "wrong_rate", "earn_rate"),
        (json!({ "event_type": "" }), "empty_string", "event_type"),
        (json!({ "evidence_tier": null }), "not_a_string", "evidence_tier"),
        (json!({ "receipt_hash": "" }), "empty_string", "receipt_hash"),
        (json!({ "receipt_id": 2 }), "not_a_string", "receipt_id"),
        (json!({ "receipt_id": "KRY-00000001" }), "duplicate_id", "receipt_id"),
        (json!({ "supersedes": [] }), "not_a_string", "supersedes"),
        (json!({ "ts": null }), "not_a_number", "ts"),
        (metered(json!({ "ts": -1 })), "negative", "ts"),
        (metered(json!({ "metered_tokens": [40.0, 10] })), "bad_metered_tokens", "metered_tokens"),
        (metered(json!({ "metered_tokens": [40, -10] })), "bad_metered_tokens", "metered_tokens"),
        (metered(json!({ "metered_tokens": [40, 10, 0] })), "bad_metered_tokens", "metered_tokens"),
    ];
    let rechained = rechained
        .map(|(changes, reason, field)| invalid(&format!("link {changes}"), &pair(changes), reason, field));
    let second = |link| savings::attestation(vec![savings::link(1, 1.0), link]);
    let raised = sealed(edited(pair(json!({})), "/links/1/evidence_tier", json!("tee_attested")));
    let others = [
        invalid("tier raised in place", &raised, "chain_hash_mismatch", "chain_hash"),
        invalid("no tokens", &second(without(link(2, 1.0), "tokens_saved")), "missing_field", "tokens_saved"),
        invalid(
            "metered with no time",
            &second(without(with(link(2, 1.0), metered(json!({}))), "ts")),
            "missing_field",
            "ts",
        ),
        invalid("link is a list", &edited(pair(json!({})), "/links/1", json!([1])), "not_an_object", ""),
    ];
    rechained.into_iter().chain(others).map(|case| case.with("link", "1")).collect()
}

fn legacy_links() -> Vec<Case> {
    let legacy = |changes| savings::attestation(vec![with(without(link(1, 9.0), "hash_version"), changes)]);
    let bare = ["hash_version", "tokens_saved", "earn_rate"].into_iter().fold(link(1, 9.0), without);
    let refused =
        |name, changes, reason, field| invalid(name, &legacy(changes), reason, field).with("link", "0");
    let allowed = [
        valid("legacy on request", &savings::attestation(vec![bare, link(2, 1.0)])),
        refused(
            "legacy with a tier",
            json!({ "evidence_tier": "tee_attested" }),
            "legacy_tier",
            "evidence_tier",
        ),
        refused(
            "legacy with a hidden block",
            json!({ "receipt_hash": "ab:{}" }),
            "legacy_separator",
            "receipt_hash",
        ),
        refused("legacy at its own rate", json!({ "earn_rate": 2.0 }), "wrong_rate", "earn_rate"),
    ];
    let allowed = allowed.into_iter().map(|case| case.with("allow_legacy", "1"));
    allowed
        .chain([refused("legacy unasked", json!({ "hash_version": 3 }), "legacy_link", "hash_version")])
        .collect()
}

fn false_envelopes() -> Vec<Case> {
    let honest = pair(metered(json!({})));
    let resealed = [
        ("receipts", json!(3), "count_mismatch"),
        ("chain_head", json!(genesis()), "head_mismatch"),
        ("chain_valid", json!(1), "chain_not_valid"),
        ("event_type_counts.cache_hit", json!(3), "count_mismatch"),
        ("event_type_counts", json!({ "cache_hit": 2, "our own": 0 }), "names_mismatch"),
        ("total_kry", json!(150.000_001), "amount_mismatch"),
        ("usd_equivalent", json!(0.003_751), "amount_mismatch"),
        ("links", json!({}), "not_an_array"),
        ("veracity", json!(null), "not_an_object"),
        ("veracity.by_tier.provider_metered", json!(100.0), "amount_mismatch"),
        ("veracity.by_tier.self_reported", json!("100"), "not_a_number"),
        ("veracity.anchored_kry", json!(150.0), "amount_mismatch"),
        ("veracity.self_reported_kry", json!(0.0), "amount_mismatch"),
        ("veracity.veracity_floor", json!(0.3334), "amount_mismatch"),
    ];
    let resealed = resealed.map(|(field, value, reason)| {
        let name = format!("declared {field} {value}");
        invalid(
            &name,
            &sealed(edited(honest.clone(), &format!("/{}", field.replace('.', "/")), value)),
            reason,
            field,
        )
    });
    let missing = ["links", "chain_head", "total_kry"].map(|key| {
        invalid(&format!("no {key}"), &sealed(without(honest.clone(), key)), "missing_field", key)
    });
    let with_tiers = |tiers| sealed(edited(honest.clone(), "/veracity/by_tier", tiers));
    let others = [
        invalid(
            "a tier is left out",
            &with_tiers(json!({ "self_reported": 100.0 })),
            "names_mismatch",
            "veracity.by_tier.provider_metered",
        ),
        invalid(
            "a tier is added",
            &with_tiers(json!({ "self_reported": 100.0, "provider_metered": 50.0, "tee_attested": 0.0 })),
            "names_mismatch",
            "veracity.by_tier.tee_attested",
        ),
        invalid(
            "stale seal",
            &edited(honest.clone(), "/links/0/sealed_evidence", json!("")),
            "seal_mismatch",
            "attestation_hash",
        ),
        invalid(
            "no chain_valid, and a false link",
            &without(pair(json!({ "seq": -1 })), "chain_valid"),
            "missing_field",
            "chain_valid",
        ),
        invalid("actions asked for", &honest, "wrong_profile", "kind").with("profile", "action"),
        invalid("root is a list", &json!([honest]), "not_an_object", ""),
    ];
    resealed.into_iter().chain(missing).chain(others).collect()
}

fn anchors() -> Vec<Case> {
    let document = pair(json!({}));
    let anchor = |changes| with(savings::anchor(&document, 1), changes).to_string();
    let refused =
        |name, anchor: &str, reason, field| invalid(name, &document, reason, field).with("anchor", anchor);
    let both = format!(r#""links":{},"links":"#, document["links"]);
    let replaced = pair(json!({ "ts": 1 })).to_string().replacen(r#""links":"#, &both, 1);
    let log = action::attestation(action::producer_links(2, 3));
    let log_anchor = |changes| with(action::anchor(&log, 1), changes).to_string();
    vec![
        refused("minted again", &anchor(json!({ "count": 2 })), "anchor_mismatch", "chain_hash")
            .with("link", "1"),
        Case::new("anchored links, then others")
            .expect("INVALID", "anchor_mismatch")
            .with("field", "chain_hash")
            .with("link", "1")
            .with("input", replaced)
            .with("anchor", savings::anchor(&document, 2).to_string())
            .with("passes", "2"),
        refused("cut short", &anchor(json!({ "count": 3 })), "anchor_beyond_chain", "anchor.count"),
        refused("genesis with a tip", &anchor(json!({ "count": 0 })), "bad_anchor", "anchor.tip"),
        refused("short tip", &anchor(json!({ "tip": "00" })), "bad_anchor", "anchor.tip"),
        refused("float count", &anchor(json!({ "count": 1.0 })), "bad_anchor", "anchor.count"),
        refused("other schema", &anchor(json!({ "schema": "v2" })), "bad_anchor", "anchor.schema"),
        refused("empty anchor", "", "bad_anchor", "anchor"),
        refused("anchor of actions", &log_anchor(json!({})), "anchor_profile", "anchor"),
        invalid("actions minted again", &log, "anchor_mismatch", "chain_hash")
            .with("anchor", log_anchor(json!({ "count": 2 })))
            .with("link", "1"),
    ]
}

fn covered_links() -> Vec<Case> {
    let attested = json!({ "evidence_tier": "tee_attested" });
    let lifted = savings::attestation(vec![link(1, 1.0), link(2, 1.0), with(link(3, 198.0), attested)]);
    let promoted = savings::attestation(vec![link(1, 30.0), link(2, 70.0), promotion(3, 1), promotion(4, 2)]);
    let numbered_from = |first| savings::attestation((first..first + 3).map(|seq| link(seq, 1.0)).collect());
    let version_6 =
        savings::attestation(vec![with(link(1, 1.0), json!({ "hash_version": 6 })), link(2, 1.0)]);
    let log = action::attestation(action::producer_links(4, 3));
    vec![
        valid_under_anchor("a link after the anchor lifts the floor", &lifted, 2),
        valid_under_anchor("anchor covers all", &lifted, 3),
        valid_under_anchor("anchor of count 0", &lifted, 0),
        valid_under_anchor("promotions after the anchor", &promoted, 2),
        valid_under_anchor("promotions on both sides of the anchor", &promoted, 3),
        valid_under_anchor("anchor's count is a high seq", &numbered_from(1000), 2),
        valid_under_anchor("anchor's count is a low seq", &numbered_from(0), 2),
        valid_under_anchor("anchor of count 0 and a seq of 0", &numbered_from(0), 0),
        valid_under_anchor("event types unbound under an anchor", &version_6, 2),
        valid_under_anchor("actions after the anchor", &log, 1),
        valid_under_anchor("anchor covers all actions", &log, 4),
        valid_under_anchor("actions and an anchor of count 0", &log, 0),
    ]
}

/// What JavaScript and jq do to a document, and edits that must not be blamed on them.
fn respelled_floats() -> Vec<Case> {
    let through_jq = |name, document: &Value, reason, field| {
        let text = document.to_string().replace(".0,", ",").replace(".0}", "}");
        Case::new(name).expect("INVALID", reason).with("field", field).with("input", text)
    };
    let version_4 = savings::attestation(vec![with(link(1, 5.0), json!({ "hash_version": 4 }))]);
    let some_integers = pair(json!({ "tokens_saved": 50 }));
    vec![
        through_jq("through jq", &pair(json!({})), "floats_respelled", "attestation_hash"),
        through_jq(
            "no links, through jq",
            &savings::attestation(vec![]),
            "floats_respelled",
            "attestation_hash",
        ),
        through_jq("version 4 through jq", &version_4, "floats_respelled", "chain_hash").with("link", "0"),
        through_jq(
            "edited, and through jq",
            &edited(pair(json!({})), "/links/1/ts", json!(1)),
            "chain_hash_mismatch",
            "chain_hash",
        )
        .with("link", "1"),
        invalid(
            "stale seal beside an integer amount",
            &edited(some_integers, "/links/0/sealed_evidence", json!("")),
            "seal_mismatch",
            "attestation_hash",
        ),
    ]
}

fn actions() -> Vec<Case> {
    let links = action::producer_links(2, 4);
    let pair = |changes| action::attestation(vec![links[0].clone(), with(links[1].clone(), changes)]);
    let honest = pair(json!({}));
    let edit = |pointer, value, reason, field| {
        invalid(&format!("actions {pointer} {value}"), &edited(honest.clone(), pointer, value), reason, field)
    };
    vec![
        valid("actions", &honest),
        valid("no actions", &action::attestation(vec![])),
        valid("action with no witness", &pair(json!({ "evidence_tier": "attested" }))),
        valid("action back in time", &pair(json!({ "ts": 5 }))),
        valid("action of any type", &pair(json!({ "tool": { "b": 1.0, "a": null }, "evidence_tier": 3 }))),
        invalid("savings asked of actions", &honest, "wrong_profile", "kind").with("profile", "savings"),
        edit("/links/1/status", json!("error"), "receipt_hash_mismatch", "receipt_hash").with("link", "1"),
        edit("/links/1/chain_hash", json!(genesis()), "chain_hash_mismatch", "chain_hash").with("link", "1"),
        edit("/links/1/receipt_id", json!("act-1"), "duplicate_id", "receipt_id").with("link", "1"),
        edit("/links/1/receipt_id", json!(null), "not_a_string", "receipt_id").with("link", "1"),
        edit("/action_hash_version", json!(2), "unknown_version", "action_hash_version"),
        edit("/action_count", json!(1), "count_mismatch", "action_count"),
        edit("/chain_tip", json!(genesis()), "head_mismatch", "chain_tip"),
        edit("/veracity/veracity_floor", json!(0.52), "amount_mismatch", "veracity.veracity_floor"),
    ]
}

fn syntax() -> Vec<Case> {
    let text = pair(json!({})).to_string();
    let after_a_failure =
        text.replacen(r#""seq":1"#, r#""seq":-1"#, 1).replacen(r#""seq":2"#, r#""seq":1e999"#, 1);
    let cases = [
        ("empty", "", "empty_input"),
        ("cut off", &text[..text.len() - 1], "unexpected_end"),
        ("zip", "PK\x03\x04\x14", "zip_input"),
        ("starts like a zip", "PK\x03{}", "expected_value"),
        ("twice", &text.repeat(2), "trailing_data"),
        ("overflow after a failed check", &after_a_failure, "number_overflow"),
    ];
    let cases = cases.map(|(name, input, reason)| (name, input.as_bytes(), reason));
    let gzip = ("gzip", &b"\x1f\x8b\x08\x00"[..], "gzip_input");
    let case = |(name, input, reason)| Case::new(name).expect("PARSE_ERROR", reason).with("input", input);
    cases.into_iter().chain([gzip]).map(case).collect()
}
