//! The attestation, and the three totals that tie it to the usage log.

use super::{Fields, Outcome};
use crate::Verdict;
use crate::attestation::{self, Options, Profile};
use crate::json::{Kind, Value};
use crate::packet::expected::{Errors, Expected, object};
use crate::packet::inputs::{Input, Inputs};
use crate::packet::savings::Totals;
use crate::packet::text::equals_integer;
use crate::packet::{Cause, Fault, Workspace};

const TOTAL_TOLERANCE: f64 = 0.02;
const FLOOR_TOLERANCE: f64 = 0.0001;

pub(in crate::packet) struct Attestation<'a> {
    pub outcome: Outcome,
    /// What it declares, valid or not.
    pub declared: Result<Declared<'a>, Cause>,
}

/// A missing member is null.
#[derive(Clone, Copy)]
pub(in crate::packet) struct Declared<'a> {
    total_kry: Value<'a>,
    veracity: Value<'a>,
    event_type_counts: Value<'a>,
    /// Here a missing member counts as empty, and null does not.
    pub links: Option<Value<'a>>,
}

impl<'a> Attestation<'a> {
    pub fn judge(inputs: &Inputs<'a>, workspace: &mut Workspace) -> Result<Self, Fault> {
        let options = Options { profile: Some(Profile::Savings), ..Options::default() };
        let outcome = match inputs.present(Input::Attestation) {
            Ok(file) => match workspace.lend(|free| attestation::verify(file.bytes, &options, free)) {
                Err(failure) if failure.verdict() == Verdict::NotChecked => return Err(file.reject(failure)),
                verdict => {
                    verdict.map(drop).map_err(|failure| Cause::from(failure).in_input(Input::Attestation))
                }
            },
            Err(cause) => Err(cause),
        };
        let declared = inputs.object(Input::Attestation).map(|root| {
            let [totals @ .., links] = root.pick(["total_kry", "veracity", "event_type_counts", "links"]);
            let [total_kry, veracity, event_type_counts] = totals.map(|total| total.unwrap_or(Value::NULL));
            Declared { total_kry, veracity, event_type_counts, links }
        });
        Ok(Self { outcome, declared })
    }

    pub fn matches_total(&self, saved_kry: f64) -> Outcome {
        let holds = is_within(self.declared?.total_kry, saved_kry, TOTAL_TOLERANCE);
        agrees(holds, "total_kry")
    }

    pub fn matches_floor(&self, veracity_floor: f64) -> Outcome {
        let holds =
            is_within(Fields(self.declared?.veracity).get("veracity_floor"), veracity_floor, FLOOR_TOLERANCE);
        agrees(holds, "veracity_floor")
    }

    /// The counts are exactly the log's, with an event that never happened left out.
    pub fn matches_event_counts(&self, totals: &Totals) -> Outcome {
        const EVENTS: [&str; 2] = ["cache_hit", "short_circuit"];
        let counts = self.declared?.event_type_counts;
        let has_count = |(declared, count): (Option<Value>, u64)| {
            declared.map_or(count == 0, |declared| count > 0 && equals_integer(declared, count.into()))
        };
        let holds = counts.kind() == Kind::Object
            && counts
                .members()
                .into_iter()
                .flatten()
                .all(|(name, _)| EVENTS.iter().any(|event| name == *event))
            && counts.pick(EVENTS).into_iter().zip([totals.cache_hits, totals.displacements]).all(has_count);
        agrees(holds, "event_type_counts")
    }

    pub fn expected(&self) -> impl Expected {
        object! { "ok": self.outcome, "errors": Errors { ok: self.outcome.is_ok() } }
    }
}

fn is_within(declared: Value, derived: f64, tolerance: f64) -> bool {
    declared.as_f64().is_some_and(|declared| (declared - derived).abs() <= tolerance)
}

fn agrees(holds: bool, field: &'static str) -> Outcome {
    super::is(holds, "what the usage log gives")
        .map_err(|cause| cause.in_field(field).in_input(Input::Attestation))
}
