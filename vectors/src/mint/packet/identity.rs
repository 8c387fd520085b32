//! The request ids of kry 0.1.16.

use crate::mint::sha256_hex;
use serde_json::Value;
use std::collections::BTreeSet;

const MARKER: &str = "/openrouter:";

/// What a receipt or a row says about its request.
pub(super) struct Ids {
    pub claims_one: bool,
    /// The digest, if there is exactly one and no id is bad.
    pub identity: Option<String>,
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1C'..='\x1F').contains(&character)
}

fn digest(id: &Value) -> Option<String> {
    id.as_str().filter(|id| !id.is_empty() && id.trim_matches(is_space) == *id).map(sha256_hex)
}

fn ids(digests: BTreeSet<Option<String>>, has_marker: bool) -> Ids {
    let identity = digests.first().filter(|_| digests.len() == 1).cloned().flatten();
    Ids { claims_one: has_marker || !digests.is_empty(), identity }
}

pub(super) fn of_row(row: &Value) -> Ids {
    ids(["id", "request_id"].iter().filter_map(|key| row.get(key)).map(digest).collect(), false)
}

pub(super) fn of_receipt(receipt: &Value) -> Ids {
    let is_digest = |text: &&str| text.len() == 64 && text.chars().all(|it| "0123456789abcdef".contains(it));
    let given =
        receipt.get("provider_request_id_sha256").map(|it| it.as_str().filter(is_digest).map(Into::into));
    let runs = receipt["detail"].as_str().unwrap_or_default().split(MARKER).skip(1);
    let runs =
        runs.filter_map(|rest| rest.split(|it| it == '/' || is_space(it)).next().filter(|it| !it.is_empty()));
    let digests = runs.map(|run| Some(sha256_hex(run))).chain(receipt.get("provider_request_id").map(digest));
    ids(digests.chain(given).collect(), receipt["detail"].to_string().contains(MARKER))
}
