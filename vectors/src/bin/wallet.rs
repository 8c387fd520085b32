//! Prints one input for the firmware's tests of attestations, each too large or too repetitive to commit.

use kryverify_vectors::case::{self, Case};
use kryverify_vectors::mint::{action, json::indented, savings};
use kryverify_vectors::suites;
use serde_json::Value;
use std::io::{self, Write};

const LINKS: usize = 10_000;
const PROMOTIONS: usize = 20;
const ACTION_KIND: &str = "kry_action_attestation";

fn main() -> io::Result<()> {
    let promoted = || savings::promoted_links(LINKS, PROMOTIONS, 1);
    let bytes = match std::env::args().nth(1).unwrap_or_default().as_str() {
        "savings-alone.txt" => cases_for_one_profile(false),
        "actions-alone.txt" => cases_for_one_profile(true),
        "action-chain.txt" => action_chain(),
        "promoted.json" => indented(&savings::attestation(promoted())).into(),
        "anchor.json" => savings::anchor(&savings::attestation(promoted()), LINKS / 3).to_string().into(),
        // Valid too, and the same up to its last link, which promotes another receipt.
        "changed.json" => {
            let mut links = promoted();
            links[LINKS - 1]["supersedes"] = savings::receipt_id(1).into();
            indented(&savings::attestation(links)).into()
        }
        name => return Err(io::Error::other(format!("no input is called {name:?}"))),
    };
    io::stdout().write_all(&bytes)
}

/// The attestation suite as a build of one profile must answer it.
fn cases_for_one_profile(has_actions: bool) -> Vec<u8> {
    let adapt = |case: Case| {
        if is_action(&case).is_none_or(|is_action| is_action == has_actions) {
            return case;
        }
        let inputs =
            ["input", "anchor", "profile"].into_iter().filter_map(|name| Some((name, case.get(name)?)));
        let refused = Case::new(case.name()).expect("NOT_CHECKED", "profile_not_built").with("field", "kind");
        inputs.fold(refused, |refused, (name, value)| refused.with(name, value))
    };
    case::file(&suites::attestation::cases().into_iter().map(adapt).collect::<Vec<_>>())
}

/// `None` for an input of neither profile, since it is not a JSON object.
fn is_action(case: &Case) -> Option<bool> {
    let input = case.get("input").filter(|_| case.text("verdict") != Some("PARSE_ERROR"))?;
    match serde_json::from_slice::<Value>(input) {
        Ok(document) => document.is_object().then(|| document["kind"] == ACTION_KIND),
        // serde_json refuses a byte-order mark and a lone surrogate.
        Err(_) => Some(String::from_utf8_lossy(input).contains(ACTION_KIND)),
    }
}

fn action_chain() -> Vec<u8> {
    let chain = Case::new("long chain")
        .expect("VALID", "verified")
        .with("unchecked", "anchor")
        .with("unchecked", "signer")
        .with("links", LINKS.to_string())
        .with("input", indented(&action::attestation(action::producer_links(LINKS, 1))));
    case::file(&[chain])
}
