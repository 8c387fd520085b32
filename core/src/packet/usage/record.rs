//! One record of the usage log, which may give each of its facts under several names.

use super::prices;
use crate::json::{Field, Str, Value};
use crate::{
    Failure,
    packet::python::{Scratch, numeric},
};

/// What happened to a request. Amounts are in KRY.
#[derive(Clone, Copy)]
pub enum Event {
    /// It was sent on purpose past the cache, to measure what the cache avoids.
    Holdout { cost: f64 },
    /// The cache answered it.
    CacheHit { worth: f64 },
    /// A cheaper model served it.
    Displacement { cost: f64, saved: f64, tokens: f64 },
    /// It was sent as it came.
    Call { cost: f64 },
}

pub struct Record<'a> {
    pub class: Str<'a>,
    pub event: Event,
}

const KEYS: [&str; 11] = words![model model_name avoided_model served_model usage cache_hit cached holdout request_class class tag];
/// Only completion tokens earn savings. The first of these that is not zero counts.
const COMPLETION_KEYS: [&str; 4] =
    words![completion_tokens tokens_completion output_tokens native_tokens_completion];

impl<'a> Record<'a> {
    /// `None` for a record that is dropped: one with no model, or with a flag that is neither yes nor no.
    pub fn read(record: Value<'a>, scratch: &mut Scratch) -> Result<Option<Self>, Failure> {
        let [model, model_name, avoided, served, usage, cache_hit, cached, holdout, classes @ ..] =
            record.pick(KEYS);
        let Some(model) = first_truthy([model, model_name, avoided]) else { return Ok(None) };
        let usage = Field { name: "usage", value: usage.or(Some(record)) }.object()?;
        let tokens =
            first_truthy(usage.pick(COMPLETION_KEYS)).map_or(0.0, |count| whole_tokens(count, scratch));
        let Some((hit, holdout)) = flag(cache_hit.or(cached), scratch).zip(flag(holdout, scratch)) else {
            return Ok(None);
        };
        let string = |value, name| Field { name, value: Some(value) }.string();
        let (avoided, served) = (first_truthy([avoided]), first_truthy([served]));
        let class = string(first_truthy(classes).or(avoided).unwrap_or(model), "request_class")?;
        let model_name = string(model, "model")?;

        let cost = |name, scratch: &mut Scratch| prices::cost(scratch.unescaped(name), tokens);
        let value = |name, scratch: &mut Scratch| prices::value(scratch.lower_cased(name));
        let event = if holdout {
            Event::Holdout { cost: cost(model_name, scratch) }
        } else if hit {
            let avoided = string(avoided.unwrap_or(model), "avoided_model")?;
            Event::CacheHit { worth: tokens * value(avoided, scratch) }
        } else if let (Some(avoided), Some(served)) = (avoided, served)
            && let (avoided, served) = (string(avoided, "avoided_model")?, string(served, "served_model")?)
            && avoided != served
        {
            let gain = (value(avoided, scratch) - value(served, scratch)).max(0.0);
            Event::Displacement { cost: cost(served, scratch), saved: tokens * gain, tokens }
        } else {
            Event::Call { cost: cost(model_name, scratch) }
        };
        Ok(Some(Self { class, event }))
    }
}

fn first_truthy<const N: usize>(values: [Option<Value<'_>>; N]) -> Option<Value<'_>> {
    values.into_iter().flatten().find(|value| value.is_truthy())
}

fn whole_tokens(count: Value, scratch: &mut Scratch) -> f64 {
    let number = count.as_bool().map(f64::from).or_else(|| numeric(count, scratch));
    number.filter(|tokens| *tokens > 0.0).map_or(0.0, libm::trunc)
}

fn flag(value: Option<Value>, scratch: &mut Scratch) -> Option<bool> {
    let Some(value) = value.filter(|value| !value.is_null()) else { return Some(false) };
    match (scratch.folded(value), value.as_f64()) {
        (Some("true" | "1" | "yes"), _) | (_, Some(1.0)) => Some(true),
        (Some("false" | "0" | "no" | ""), _) | (_, Some(0.0)) => Some(false),
        _ => value.as_bool(),
    }
}
