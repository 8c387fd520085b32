//! One record of the usage log, which may give each of its facts under several names.

use super::{cache_call::Call, prices, prices::Charge};
use crate::json::{Field, Kind, Str, Value};
use crate::packet::files::Rules;
use crate::packet::python::{Scratch, numeric};
use crate::{Failure, Reason};

/// What happened to a request. Amounts are in KRY.
#[derive(Clone, Copy)]
pub enum Event {
    /// It was sent on purpose past the cache, to measure what the cache avoids.
    Holdout { charge: Charge },
    /// The cache answered it.
    CacheHit { worth: f64 },
    /// A cheaper model served it.
    Displacement { charge: Charge, saved: f64, tokens: f64 },
    /// It was sent as it came.
    Call { charge: Charge },
}

pub struct Record<'a> {
    pub class: Str<'a>,
    pub event: Event,
    /// Unless it is marked as a cache hit.
    pub call: Option<Call<'a>>,
}

const KEYS: [&str; 11] = words![model model_name avoided_model served_model usage cache_hit cached holdout request_class class tag];
/// Only completion tokens earn savings.
const COMPLETION_KEYS: [&str; 4] =
    words![completion_tokens tokens_completion output_tokens native_tokens_completion];

impl<'a> Record<'a> {
    /// `None` for a record that is dropped: one with no model, or with a flag that is neither yes nor no. A member of
    /// the wrong type drops it too under strict rules, and is a failure under the others.
    pub fn read(record: Value<'a>, rules: &Rules, scratch: &mut Scratch) -> Result<Option<Self>, Failure> {
        match Self::read_typed(record, rules, scratch) {
            Err(failure) if rules.strict_records && failure.reason != Reason::NumberOverflow => Ok(None),
            read => read,
        }
    }

    fn read_typed(record: Value<'a>, rules: &Rules, scratch: &mut Scratch) -> Result<Option<Self>, Failure> {
        if record.kind() != Kind::Object {
            return Err(Reason::NotAnObject.into());
        }
        let [model, model_name, avoided, served, usage, cache_hit, cached, holdout, classes @ ..] =
            record.pick(KEYS);
        let Some(model) = first_truthy([model, model_name, avoided]) else { return Ok(None) };
        let usage = Field { name: "usage", value: usage.or(Some(record)) }.object()?;
        let [Some(hit), Some(holdout)] = [cache_hit.or(cached), holdout].map(|it| flag(it, rules, scratch))
        else {
            return Ok(None);
        };
        let string = |value, name| Field { name, value: Some(value) }.string();
        let avoided = first_truthy([avoided]);
        let class = string(first_truthy(classes).or(avoided).unwrap_or(model), "request_class")?;
        let model_name = string(model, "model")?;
        if rules.strict_records {
            avoided.map(|it| string(it, "avoided_model")).transpose()?;
            served.filter(|it| !it.is_null()).map(|it| string(it, "served_model")).transpose()?;
        }
        let served = first_truthy([served]);
        let tokens = completion_tokens(usage, rules, scratch)?;

        let charge = |name, scratch: &mut Scratch| prices::charge(scratch.unescaped(name), tokens, rules);
        let value = |name, scratch: &mut Scratch| prices::value(scratch.lower_cased(name), rules);
        let event = if holdout {
            Event::Holdout { charge: charge(model_name, scratch) }
        } else if hit {
            let avoided = string(avoided.unwrap_or(model), "avoided_model")?;
            Event::CacheHit { worth: tokens * value(avoided, scratch).unwrap_or(0.0) }
        } else if let (Some(avoided), Some(served)) = (avoided, served)
            && let (avoided, served) = (string(avoided, "avoided_model")?, string(served, "served_model")?)
            && avoided != served
        {
            let values = value(avoided, scratch).zip(value(served, scratch));
            let gain = values.map_or(0.0, |(avoided, served)| (avoided - served).max(0.0));
            Event::Displacement { charge: charge(served, scratch), saved: tokens * gain, tokens }
        } else {
            Event::Call { charge: charge(model_name, scratch) }
        };
        let model = served.and_then(Value::as_str).unwrap_or(model_name);
        Ok(Some(Self { class, event, call: (!hit).then_some(Call { model, record, usage }) }))
    }
}

fn first_truthy<const N: usize>(values: [Option<Value<'_>>; N]) -> Option<Value<'_>> {
    values.into_iter().flatten().find(|value| value.is_truthy())
}

/// Strict rules read the first name that is there, and only an integer. The others read the first that is not zero,
/// and whatever Python can turn into a number.
fn completion_tokens(usage: Value, rules: &Rules, scratch: &mut Scratch) -> Result<f64, Reason> {
    let counts = usage.pick(COMPLETION_KEYS);
    if rules.strict_records {
        let count = counts.into_iter().flatten().next().filter(|count| count.is_count());
        return count.map_or(Some(0.0), Value::as_f64).ok_or(Reason::NumberOverflow);
    }
    let number = |count: Value| count.as_bool().map(f64::from).or_else(|| numeric(count, scratch));
    Ok(first_truthy(counts).and_then(number).filter(|tokens| *tokens > 0.0).map_or(0.0, libm::trunc))
}

fn flag(value: Option<Value>, rules: &Rules, scratch: &mut Scratch) -> Option<bool> {
    let Some(value) = value.filter(|value| !value.is_null()) else { return Some(false) };
    match (scratch.folded(value), value.as_f64()) {
        (_, Some(_)) if rules.strict_records && value.kind() == Kind::Float => None,
        (Some("true" | "1" | "yes"), _) | (_, Some(1.0)) => Some(true),
        (Some("false" | "0" | "no" | ""), _) | (_, Some(0.0)) => Some(false),
        _ => value.as_bool(),
    }
}
