//! Savings packets.
//!
//! A [`Draft`] starts as a packet that passes every gate. A test edits its evidence, and states which checks
//! that must fail. The artifact then reports exactly those, so it is valid only if the verifier agrees.

mod artifact;
mod claims;
mod evidence;
mod reconcile;
mod report;
mod traffic;

pub use traffic::{Kind, Request, random_requests};

use super::json::{canon, indented};
use super::sha256_hex;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The regular files of a packet, by name.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A time after every date in a draft: 2026-10-01T00:00:00Z.
pub const NOW: i64 = 1_790_812_800;
/// The start of the collection window: 2026-09-21T00:00:00Z.
pub const SINCE: f64 = 1_789_948_800.0;
/// Its end, a week later.
pub const UNTIL: f64 = SINCE + 604_800.0;

/// Each binds the ones before it.
const INPUTS: [&str; 10] = [
    "usage_log",
    "attestation",
    "mint_log",
    "t1_manifest",
    "provider_export",
    "provider_export_manifest",
    "corpus_manifest",
    "outside_review",
    "buyer_feedback",
    "legal_review",
];

/// A packet before it is written.
#[derive(Clone)]
pub struct Draft {
    /// What the usage log records.
    pub requests: Vec<Request>,
    /// The tokens in each row of the provider's export, or `None` if its text has no well-formed rows.
    pub rows: Option<Vec<[u64; 2]>>,
    command_inputs: Value,
    edits: Vec<(&'static str, String, Option<Value>)>,
    texts: BTreeMap<&'static str, Option<Vec<u8>>>,
    failing: Vec<&'static str>,
}

impl Default for Draft {
    fn default() -> Self {
        Self::new(vec![
            Request::new("support", Kind::CacheHit, [1200, 48_000]),
            Request::new("search", Kind::Displacement, [2600, 91_000]),
            Request::new("drafting", Kind::Paid, [700, 64_000]),
            Request::new("search", Kind::Displacement, [1900, 57_500]),
            Request::new("drafting", Kind::Free, [150, 80]),
        ])
    }
}

impl Draft {
    /// A packet that passes every gate, if some request is a displacement.
    pub fn new(requests: Vec<Request>) -> Self {
        let mut command_inputs = json!({
            "corpus": "real", "mode": "per-request", "tolerance": 0, "tolerance_pct": 2.0, "since": null,
            "until": null, "replay_pass_rate": 1.0,
        });
        for input in INPUTS {
            command_inputs[input] = match input {
                "usage_log" => "usage_log.jsonl".into(),
                "mint_log" => Value::Null,
                _ => format!("{input}.json").into(),
            };
        }
        let displaced = requests.iter().filter(|request| request.kind == Kind::Displacement);
        let rows = Some(displaced.map(|request| request.tokens).collect());
        Self {
            requests,
            rows,
            command_inputs,
            edits: Vec::new(),
            texts: BTreeMap::new(),
            failing: Vec::new(),
        }
    }

    /// A synthetic packet with no provider and no reviews.
    pub fn demo() -> Self {
        let omitted = INPUTS[4..].iter().fold(Self::default(), |draft, input| draft.with(input, Value::Null));
        omitted.with("corpus", "synthetic").failing(&[
            "corpus_declared_real",
            "corpus_manifest_valid",
            "validation_plan_valid",
            "provider_export_supplied",
            "provider_export_manifest_valid",
            "corpus_provider_windows_align",
            "outside_review_valid",
            "buyer_feedback_valid",
            "legal_review_valid",
        ])
    }

    /// Sets a path or a setting in `command_inputs`.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.command_inputs[key] = value.into();
        self
    }

    /// Reconciles the totals over the collection window.
    #[must_use]
    pub fn aggregate(self) -> Self {
        self.with("mode", "aggregate").with("since", SINCE).with("until", UNTIL)
    }

    /// Sets or adds the value at a JSON pointer in an input. The usage log counts as an array.
    #[must_use]
    pub fn set(mut self, input: &'static str, pointer: &str, value: impl Into<Value>) -> Self {
        self.edits.push((input, pointer.into(), Some(value.into())));
        self
    }

    /// Removes the value at a JSON pointer in an input.
    #[must_use]
    pub fn remove(mut self, input: &'static str, pointer: &str) -> Self {
        self.edits.push((input, pointer.into(), None));
        self
    }

    /// Gives an input these bytes.
    #[must_use]
    pub fn text(mut self, input: &'static str, bytes: impl Into<Vec<u8>>) -> Self {
        self.texts.insert(input, Some(bytes.into()));
        self
    }

    /// Leaves out the file of an input that is still named.
    #[must_use]
    pub fn lose(mut self, input: &'static str) -> Self {
        self.texts.insert(input, None);
        self
    }

    /// States checks that fail. Readiness, agreement and the kill triggers follow by themselves, except for
    /// `reconciliation_assessment_error`.
    #[must_use]
    pub fn failing(mut self, checks: &[&'static str]) -> Self {
        self.failing.extend(checks);
        self
    }

    /// Takes back that a check fails.
    #[must_use]
    pub fn passing(mut self, check: &str) -> Self {
        self.failing.retain(|failing| *failing != check);
        self
    }

    /// The inputs, the artifact, the checklist and the report.
    pub fn build(&self) -> Files {
        let mut written = Written { draft: self, inputs: BTreeMap::new(), files: Files::new() };
        for input in INPUTS {
            if let Some(path) = self.command_inputs[input].as_str() {
                written.add(input, path);
            }
        }
        let artifact = artifact::build(&written);
        seal(&mut written.files, artifact);
        written.files
    }

    fn fails(&self, check: &str) -> bool {
        self.failing.contains(&check)
    }
}

/// The inputs so far.
struct Written<'a> {
    draft: &'a Draft,
    /// Each one's file record, and its JSON value if it has one.
    inputs: BTreeMap<&'static str, (Value, Value)>,
    files: Files,
}

impl Written<'_> {
    fn add(&mut self, input: &'static str, path: &str) {
        let (bytes, value) = match self.draft.texts.get(input) {
            Some(None) => return,
            Some(Some(bytes)) => (bytes.clone(), serde_json::from_slice(bytes).unwrap_or_default()),
            None => {
                let mut value = evidence::honest(input, self);
                for (_, pointer, new) in self.draft.edits.iter().filter(|edit| edit.0 == input) {
                    edit(&mut value, pointer, new.clone());
                }
                let text = match value.as_array().filter(|_| path.ends_with(".jsonl")) {
                    Some(lines) => lines.iter().map(|line| line.to_string() + "\n").collect(),
                    None => indented(&value) + "\n",
                };
                (text.into_bytes(), value)
            }
        };
        let record = json!({ "path": path, "sha256": sha256_hex(&bytes), "bytes": bytes.len() });
        self.inputs.insert(input, (record, value));
        self.files.insert(path.into(), bytes);
    }

    fn record(&self, input: &str) -> &Value {
        self.inputs.get(input).map_or(&Value::Null, |(record, _)| record)
    }

    fn json(&self, input: &str) -> &Value {
        self.inputs.get(input).map_or(&Value::Null, |(_, value)| value)
    }

    fn setting(&self, key: &str) -> &Value {
        &self.draft.command_inputs[key]
    }

    /// `X_sha256` for each of these inputs.
    fn digests(&self, inputs: &[&str]) -> Value {
        inputs.iter().map(|input| (format!("{input}_sha256"), self.record(input)["sha256"].clone())).collect()
    }
}

fn edit(document: &mut Value, pointer: &str, new: Option<Value>) {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match (document.pointer_mut(parent).unwrap(), new) {
        (Value::Array(elements), new) => {
            let at: usize = key.parse().unwrap();
            elements.splice(at..elements.len().min(at + 1), new);
        }
        (object, Some(new)) => object[key] = new,
        (object, None) => drop(object.as_object_mut().unwrap().shift_remove(key).unwrap()),
    }
}

/// Saves an artifact, truthful or not, with a fresh hash and with the checklist and report that go with it.
pub fn seal(files: &mut Files, mut artifact: Value) {
    let set_hash = |artifact: &mut Value, hash: &str| {
        artifact["artifact_hash"] = hash.into();
        artifact["claim_evidence_manifest"]["artifact"]["artifact_hash"] = hash.into();
    };
    set_hash(&mut artifact, "");
    let hash = sha256_hex(canon(&artifact));
    set_hash(&mut artifact, &hash);

    let mut checklist = fixed_checklist();
    checklist["artifact"] = json!({ "path": "artifact.json", "artifact_hash": hash });
    checklist["basis"] = json!({
        "tool_manifest_sha256": artifact["review_basis"]["inputs"]["tool_manifest_sha256"],
        "review_basis_sha256": artifact["review_basis"]["sha256"],
    });
    files.insert("reviewer_checklist.json".into(), (indented(&checklist) + "\n").into());
    files.insert("finops_report.md".into(), report::render(&artifact).into());
    files.insert("artifact.json".into(), (indented(&artifact) + "\n").into());
}

fn fixed_checklist() -> Value {
    serde_json::from_str(include_str!("checklist.json")).unwrap()
}

/// The same packet with its artifact changed and sealed again.
pub fn forged(files: &Files, change: impl FnOnce(&mut Value)) -> Files {
    let (mut files, mut artifact) = (files.clone(), serde_json::from_slice(&files["artifact.json"]).unwrap());
    change(&mut artifact);
    seal(&mut files, artifact);
    files
}

/// An object of these members of `source`, or null if that is no object.
fn summary(source: &Value, keys: &str) -> Value {
    source
        .as_object()
        .map(|_| keys.split_whitespace().map(|key| (key, source[key].clone())).collect::<Value>())
        .into()
}

fn elements(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}
