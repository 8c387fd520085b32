//! One record of the usage log, normalised.

use super::{Workspace, prices, text};
use crate::json::{Kind, Str, Value};
use crate::{Failure, Reason};

/// What happened to a request. Amounts are in KRY.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// It was sent on purpose, to measure what the cache avoids.
    Holdout {
        cost: f64,
    },
    CacheHit {
        worth: f64,
    },
    /// A cheaper model served it.
    Displacement {
        cost: f64,
        saved: f64,
        tokens: f64,
    },
    Call {
        cost: f64,
    },
}

pub(super) struct Record<'a> {
    pub class: Str<'a>,
    pub event: Event,
}

/// In the order in which they are tried.
const TOKEN_KEYS: [&str; 4] =
    ["completion_tokens", "tokens_completion", "output_tokens", "native_tokens_completion"];

impl<'a> Record<'a> {
    /// `None` for a record that is dropped: one with no model, or with a flag that is neither yes nor no.
    pub fn normalise(record: Value<'a>, workspace: &mut Workspace) -> Result<Option<Self>, Failure> {
        let [model, model_name, avoided, served, usage, cache_hit, cached, holdout, classes @ ..] = record
            .pick([
                "model",
                "model_name",
                "avoided_model",
                "served_model",
                "usage",
                "cache_hit",
                "cached",
                "holdout",
                "request_class",
                "class",
                "tag",
            ]);
        let Some(model) = first_truthy([model, model_name, avoided]) else { return Ok(None) };
        let usage = usage.unwrap_or(record);
        if usage.kind() != Kind::Object {
            return Err(Reason::NotAnObject.in_field("usage"));
        }
        let tokens = first_truthy(usage.pick(TOKEN_KEYS)).map_or(0.0, |count| whole_tokens(count, workspace));
        let (Some(hit), Some(holdout)) = (flag(cache_hit.or(cached), workspace), flag(holdout, workspace))
        else {
            return Ok(None);
        };
        let (avoided, served) = (first_truthy([avoided]), first_truthy([served]));
        let class = string(first_truthy(classes).or(avoided).unwrap_or(model), "request_class")?;
        let model_name = string(model, "model")?;

        let cost = |name, workspace: &mut Workspace| prices::cost(workspace.unescaped(name), tokens);
        let value = |name, workspace: &mut Workspace| prices::value(workspace.lower_cased(name));
        let event = if holdout {
            Event::Holdout { cost: cost(model_name, workspace) }
        } else if hit {
            Event::CacheHit {
                worth: tokens * value(string(avoided.unwrap_or(model), "avoided_model")?, workspace),
            }
        } else if let (Some(avoided), Some(served)) = (avoided, served)
            && let (avoided, served) = (string(avoided, "avoided_model")?, string(served, "served_model")?)
            && avoided != served
        {
            let gain = (value(avoided, workspace) - value(served, workspace)).max(0.0);
            Event::Displacement { cost: cost(served, workspace), saved: tokens * gain, tokens }
        } else {
            Event::Call { cost: cost(model_name, workspace) }
        };
        Ok(Some(Self { class, event }))
    }
}

fn first_truthy<const N: usize>(values: [Option<Value<'_>>; N]) -> Option<Value<'_>> {
    values.into_iter().flatten().find(|value| value.is_truthy())
}

fn string<'a>(value: Value<'a>, field: &'static str) -> Result<Str<'a>, Failure> {
    value.as_str().ok_or(Reason::NotAString.in_field(field))
}

fn whole_tokens(count: Value, workspace: &mut Workspace) -> f64 {
    let number = count.as_bool().map(f64::from).or_else(|| text::numeric(count, workspace));
    number.filter(|tokens| *tokens > 0.0).map_or(0.0, libm::trunc)
}

fn flag(value: Option<Value>, workspace: &mut Workspace) -> Option<bool> {
    let Some(value) = value.filter(|value| !value.is_null()) else { return Some(false) };
    match (text::folded(value, workspace), value.as_f64()) {
        (Some("true" | "1" | "yes"), _) | (_, Some(1.0)) => Some(true),
        (Some("false" | "0" | "no" | ""), _) | (_, Some(0.0)) => Some(false),
        _ => value.as_bool(),
    }
}
