//! The seven settings in `command_inputs`.

use super::stated::Stated;
use crate::json::Value;
use crate::packet::base::{Fault, Input};

named! {
    pub enum Corpus {
        Synthetic = "synthetic",
        Internal = "internal",
        Real = "real",
    }
}

named! {
    pub enum Mode {
        PerRequest = "per-request",
        Aggregate = "aggregate",
    }
}

const NAMES: [&str; 7] = words![corpus mode tolerance tolerance_pct since until replay_pass_rate];

pub struct Settings<'a> {
    pub corpus: Corpus,
    pub mode: Mode,
    /// Tokens by which a receipt may differ from its provider row: a count of any size.
    pub tolerance: Value<'a>,
    /// How far the receipts' total may exceed the provider's, in aggregate mode.
    pub tolerance_pct: f64,
    /// Only receipts from this time on, and before the next, are reconciled.
    pub since: Option<f64>,
    pub until: Option<f64>,
    pub replay_pass_rate: f64,
}

impl<'a> Settings<'a> {
    pub fn read(stated: Stated<'a>) -> Result<Self, Fault> {
        for (key, member) in stated.members() {
            member.require(
                NAMES.into_iter().chain(Input::ALL.map(Input::name)).any(|name| key == name),
                "absent",
            )?;
        }
        let corpus = |value: Value| Corpus::ALL.into_iter().find(|corpus| value.is_str(corpus.name()));
        let mode = |value: Value| Mode::ALL.into_iter().find(|mode| value.is_str(mode.name()));
        let count = |value: Value<'a>| value.is_count().then_some(value);
        let percentage = |value: Value| value.as_f64().filter(|percentage| *percentage >= 0.0);
        let bound = |value: Value| if value.is_null() { Some(None) } else { value.as_f64().map(Some) };
        let rate = |value: Value| value.as_f64().filter(|rate| (0.0..=1.0).contains(rate));
        Ok(Self {
            corpus: stated.read("corpus", "synthetic, internal or real", corpus)?,
            mode: stated.read("mode", "per-request or aggregate", mode)?,
            tolerance: stated.read("tolerance", "an integer from 0", count)?,
            tolerance_pct: stated.read("tolerance_pct", "a number from 0", percentage)?,
            since: stated.read("since", "a number or null", bound)?,
            until: stated.read("until", "a number or null", bound)?,
            replay_pass_rate: stated.read("replay_pass_rate", "a number from 0 to 1", rate)?,
        })
    }

    pub fn is_aggregate(&self) -> bool {
        self.mode == Mode::Aggregate
    }

    /// A tolerance beyond 64 bits lets everything match, as the largest one within them does.
    pub fn token_tolerance(&self) -> u64 {
        self.tolerance.as_u64().unwrap_or(u64::MAX)
    }
}
