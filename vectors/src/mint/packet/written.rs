//! The inputs that have been written so far, and what later files take from them.

use super::draft::Draft;
use crate::mint::json::canon;
use crate::mint::savings::with;
use crate::mint::sha256_hex;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const SETTINGS: &str = "corpus mode tolerance tolerance_pct since until replay_pass_rate";

pub(super) struct Written<'a> {
    pub draft: &'a Draft,
    /// Each one's file record, and its JSON value if it has one.
    pub inputs: BTreeMap<&'static str, (Value, Value)>,
}

impl Written<'_> {
    pub fn record(&self, input: &str) -> &Value {
        self.inputs.get(input).map_or(&Value::Null, |(record, _)| record)
    }

    pub fn json(&self, input: &str) -> &Value {
        self.inputs.get(input).map_or(&Value::Null, |(_, value)| value)
    }

    pub fn setting(&self, key: &str) -> &Value {
        &self.draft.command_inputs[key]
    }

    /// `X_sha256` for each of these inputs.
    pub fn digests(&self, inputs: &[&str]) -> Value {
        inputs.iter().map(|input| (format!("{input}_sha256"), self.record(input)["sha256"].clone())).collect()
    }
}

fn with_digest(object: Value) -> Value {
    let digest = sha256_hex(canon(&object));
    with(object, json!({ "sha256": digest }))
}

/// These packets do not come from the reference's tool, and do not say that they do.
pub(super) fn tool_manifest() -> Value {
    let file = json!({ "path": "kryverify-vectors", "sha256": sha256_hex(""), "bytes": 0 });
    with_digest(json!({ "schema": "kry_tool_manifest/v1", "files": [file] }))
}

pub(super) fn review_basis(written: &Written) -> Value {
    let files = "usage_log attestation provider_export provider_export_manifest corpus_manifest t1_manifest";
    let inputs = written.digests(&files.split(' ').collect::<Vec<_>>());
    with_digest(json!({
        "schema": "kry_review_basis/v1",
        "inputs": with(inputs, json!({ "tool_manifest_sha256": tool_manifest()["sha256"] })),
        "config": summary(&written.draft.command_inputs, SETTINGS),
    }))
}

pub(super) fn metered(links: &Value) -> impl Iterator<Item = &Value> {
    elements(links).iter().filter(|link| link["evidence_tier"] == "provider_metered")
}

pub(super) fn fixed_checklist() -> Value {
    serde_json::from_str(include_str!("checklist.json")).unwrap()
}

/// An object of these members of `source`, or null if that is no object.
pub(super) fn summary(source: &Value, keys: &str) -> Value {
    source
        .as_object()
        .map(|_| keys.split_whitespace().map(|key| (key, source[key].clone())).collect::<Value>())
        .into()
}

pub(super) fn elements(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}
