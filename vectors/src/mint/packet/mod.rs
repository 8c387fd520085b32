//! Savings packets.
//!
//! A [`Draft`] starts as a packet that passes every gate. A test edits its evidence, and states which checks
//! that must fail. The artifact then reports exactly those, so it is valid only if the verifier agrees.

mod artifact;
mod claims;
mod draft;
mod evidence;
mod identity;
mod prompt_cache;
mod reconcile;
mod report;
mod traffic;
mod written;

pub use draft::Draft;
pub use prompt_cache::Cached;
pub use traffic::{Kind, Request, SINCE, UNTIL, random_requests};

use super::json::{canon, indented};
use super::sha256_hex;
use draft::INPUTS;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use written::{Written, fixed_checklist};

/// The regular files of a packet, by name.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A time after every date in a draft: 2026-10-01T00:00:00Z.
pub const NOW: i64 = 1_790_812_800;

impl Draft {
    /// The inputs, the artifact, the checklist and the report.
    pub fn build(&self) -> Files {
        let mut written = Written { draft: self, inputs: BTreeMap::new() };
        let mut files = Files::new();
        for input in INPUTS {
            if let Some(path) = self.command_inputs[input].as_str() {
                files.extend(written.add(input, path).map(|bytes| (path.into(), bytes)));
            }
        }
        let artifact = artifact::build(&written);
        seal(&mut files, artifact);
        files
    }
}

impl Written<'_> {
    /// The bytes of an input, unless its file is to be lost.
    fn add(&mut self, input: &'static str, path: &str) -> Option<Vec<u8>> {
        let (bytes, value) = match self.draft.texts.get(input) {
            Some(None) => return None,
            Some(Some(bytes)) => (bytes.clone(), serde_json::from_slice(bytes).unwrap_or_default()),
            None => {
                let mut value = evidence::honest(input, self);
                for (_, pointer, new) in self.draft.edits.iter().filter(|edit| edit.0 == input) {
                    edit(&mut value, pointer, new.clone());
                }
                let mut text = match value.as_array().filter(|_| path.ends_with(".jsonl")) {
                    Some(lines) => lines.iter().map(|line| line.to_string() + "\n").collect(),
                    None => indented(&value) + "\n",
                };
                for (_, old, new) in self.draft.spellings.iter().filter(|spelling| spelling.0 == input) {
                    assert!(text.contains(old));
                    text = text.replace(old, new);
                }
                (text.into_bytes(), value)
            }
        };
        let record = json!({ "path": path, "sha256": sha256_hex(&bytes), "bytes": bytes.len() });
        self.inputs.insert(input, (record, value));
        Some(bytes)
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

/// The same packet with its artifact changed and sealed again.
pub fn forged(files: &Files, change: impl FnOnce(&mut Value)) -> Files {
    let (mut files, mut artifact) = (files.clone(), serde_json::from_slice(&files["artifact.json"]).unwrap());
    change(&mut artifact);
    seal(&mut files, artifact);
    files
}
