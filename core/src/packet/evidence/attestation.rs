//! The attestation, and the three totals that tie it to the usage log.

use super::object::Object;
use crate::attestation::{self, Options, Profile};
use crate::json::Value;
use crate::packet::base::{Cause, Fault, Input, Judgement, Workspace, ensure_is};
use crate::packet::{files::Context, python::equals_integer, usage::Totals};
use crate::{Verdict, saved::trim};

const TOTAL_TOLERANCE: f64 = 0.02;
const FLOOR_TOLERANCE: f64 = 0.0001;

pub struct Attestation<'a> {
    pub judgement: Judgement,
    /// What it declares, valid or not.
    pub declared: Result<Declared<'a>, Cause>,
}

#[derive(Clone, Copy)]
pub struct Declared<'a> {
    total_kry: Value<'a>,
    pub veracity: Value<'a>,
    event_type_counts: Value<'a>,
    pub links: Value<'a>,
}

impl<'a> Attestation<'a> {
    pub fn judge(Context { inputs, .. }: &Context<'a>, workspace: &mut Workspace) -> Result<Self, Fault> {
        let options = Options { profile: Some(Profile::Savings), ..Options::default() };
        let judgement = match inputs.file(Input::Attestation) {
            Err(cause) => Err(cause),
            Ok(file) => match attestation::verify(file.bytes, &options, workspace.free()) {
                // A valid attestation is well-formed JSON, so nothing has to scan it for that again.
                Ok(_) => {
                    file.parsed.get_or_init(|| Ok(Value::new(trim(file.bytes))));
                    Ok(())
                }
                Err(failure) if failure.verdict() != Verdict::NotChecked => Err(failure.into()),
                Err(failure) => return Err(inputs.blame(Input::Attestation, failure)),
            },
        };
        let declared = inputs.object(Input::Attestation).map(|root| {
            let [totals @ .., links] = root.pick(["total_kry", "veracity", "event_type_counts", "links"]);
            let [total_kry, veracity, event_type_counts] = totals.map(|total| total.unwrap_or(Value::NULL));
            Declared { total_kry, veracity, event_type_counts, links: links.unwrap_or(Value::new(b"[]")) }
        });
        Ok(Self { judgement: judgement.map_err(|cause| cause.in_input(Input::Attestation)), declared })
    }

    pub fn matches_total(&self, saved_kry: f64) -> Judgement {
        agrees(is_within(self.declared?.total_kry, saved_kry, TOTAL_TOLERANCE), "total_kry")
    }

    /// The `veracity_floor` that it declares, or null.
    pub fn declared_floor(&self) -> Result<Value<'a>, Cause> {
        Ok(Object(self.declared?.veracity).get("veracity_floor"))
    }

    pub fn matches_floor(&self, veracity_floor: f64) -> Judgement {
        agrees(is_within(self.declared_floor()?, veracity_floor, FLOOR_TOLERANCE), "veracity_floor")
    }

    /// The counts are exactly the log's, with an event that never happened left out.
    pub fn matches_event_counts(&self, totals: &Totals) -> Judgement {
        let logged = [("cache_hit", totals.cache_hits), ("short_circuit", totals.displacements)];
        let counts = self.declared?.event_type_counts;
        let is_logged = |(name, _)| logged.iter().any(|&(event, count)| count > 0 && name == event);
        let is_declared = |(event, count): (&str, u64)| {
            counts.get(event).map_or(count == 0, |declared| equals_integer(declared, count.into()))
        };
        let has_no_other = counts.members().is_some_and(|mut members| members.all(is_logged));
        agrees(has_no_other && logged.into_iter().all(is_declared), "event_type_counts")
    }
}

fn is_within(declared: Value, derived: f64, tolerance: f64) -> bool {
    declared.as_f64().is_some_and(|declared| (declared - derived).abs() <= tolerance)
}

fn agrees(holds: bool, field: &'static str) -> Judgement {
    ensure_is(holds, "what the usage log gives").map_err(|it| it.in_field(field).in_input(Input::Attestation))
}
