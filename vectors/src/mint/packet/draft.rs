//! A packet before it is written.

use super::traffic::{Kind, Request, SINCE, UNTIL};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Each binds the ones before it.
pub(super) const INPUTS: [&str; 10] = [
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
    /// Under the rules of kry 0.1.16: the number in the request id of each receipt. Those past the end have no id.
    pub receipt_ids: Vec<usize>,
    /// The same for the rows.
    pub row_ids: Vec<usize>,
    /// It follows the rules of kry 0.1.16, and not those of 0.1.2.
    pub(super) is_newer: bool,
    pub(super) command_inputs: Value,
    pub(super) edits: Vec<(&'static str, String, Option<Value>)>,
    pub(super) spellings: Vec<(&'static str, String, String)>,
    pub(super) texts: BTreeMap<&'static str, Option<Vec<u8>>>,
    pub(super) failing: Vec<&'static str>,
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
            receipt_ids: Vec::new(),
            row_ids: Vec::new(),
            is_newer: false,
            command_inputs,
            edits: Vec::new(),
            spellings: Vec::new(),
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

    /// The same under the rules of kry 0.1.16, in which each receipt has the request id of the row in its place.
    #[must_use]
    pub fn newer(self) -> Self {
        let ids = Vec::from_iter(0..self.requests.iter().filter(|it| it.kind == Kind::Displacement).count());
        Self { is_newer: true, receipt_ids: ids.clone(), row_ids: ids, ..self }
    }

    /// Takes the request ids from all receipts and rows.
    #[must_use]
    pub fn without_ids(self) -> Self {
        Self { receipt_ids: Vec::new(), row_ids: Vec::new(), ..self }
    }

    /// Adds a request at the end.
    #[must_use]
    pub fn and(mut self, request: Request) -> Self {
        self.requests.push(request);
        self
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

    /// Replaces a part of an input's text with one that must count alike, and that our JSON library cannot write.
    #[must_use]
    pub fn respell(mut self, input: &'static str, old: &str, new: &str) -> Self {
        self.spellings.push((input, old.into(), new.into()));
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

    pub(super) fn fails(&self, check: &str) -> bool {
        self.failing.contains(&check)
    }
}
