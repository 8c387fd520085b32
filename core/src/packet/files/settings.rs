//! The seven settings in `command_inputs`.

use super::Fault;
use super::inputs::Input;
use super::saved::Saved;
use crate::Reason;
use crate::json::Value;

named! {
    pub(super) enum Corpus {
        Synthetic = "synthetic",
        Internal = "internal",
        Real = "real",
    }
}

named! {
    pub(super) enum Mode {
        PerRequest = "per-request",
        Aggregate = "aggregate",
    }
}

const NAMES: [&str; 7] =
    ["corpus", "mode", "tolerance", "tolerance_pct", "since", "until", "replay_pass_rate"];

pub(super) struct Settings<'a> {
    pub corpus: Corpus,
    pub mode: Mode,
    /// Tokens by which a receipt may differ from its provider row: a count of any size.
    pub tolerance: Value<'a>,
    pub tolerance_pct: f64,
    pub since: Option<f64>,
    pub until: Option<f64>,
    pub replay_pass_rate: f64,
}

impl<'a> Settings<'a> {
    pub fn read(command_inputs: Saved<'a>) -> Result<Self, Fault> {
        Self::read_each(command_inputs).map_err(|fault| fault.because(Reason::BadSetting))
    }

    fn read_each(saved: Saved<'a>) -> Result<Self, Fault> {
        let known = || NAMES.into_iter().chain(Input::ALL.map(Input::name));
        if let Some((_, unknown)) = saved.members().find(|(key, _)| !known().any(|name| *key == name)) {
            return Err(unknown.mismatch("absent"));
        }
        let corpus = |value: Value| {
            [Corpus::Synthetic, Corpus::Internal, Corpus::Real].into_iter().find(|it| value.is_str(it.name()))
        };
        let mode =
            |value: Value| [Mode::PerRequest, Mode::Aggregate].into_iter().find(|it| value.is_str(it.name()));
        let count = |value: Value<'a>| value.is_count().then_some(value);
        let percentage = |value: Value| value.as_f64().filter(|percentage| *percentage >= 0.0);
        let bound = |value: Value| if value.is_null() { Some(None) } else { value.as_f64().map(Some) };
        let rate = |value: Value| value.as_f64().filter(|rate| (0.0..=1.0).contains(rate));
        Ok(Self {
            corpus: saved.read("corpus", "synthetic, internal or real", corpus)?,
            mode: saved.read("mode", "per-request or aggregate", mode)?,
            tolerance: saved.read("tolerance", "an integer from 0", count)?,
            tolerance_pct: saved.read("tolerance_pct", "a number from 0", percentage)?,
            since: saved.read("since", "a number or null", bound)?,
            until: saved.read("until", "a number or null", bound)?,
            replay_pass_rate: saved.read("replay_pass_rate", "a number from 0 to 1", rate)?,
        })
    }

    pub fn is_aggregate(&self) -> bool {
        self.mode == Mode::Aggregate
    }

    /// No two token counts that can be checked are further apart than this.
    pub fn token_tolerance(&self) -> u64 {
        self.tolerance.as_u64().unwrap_or(u64::MAX)
    }
}
