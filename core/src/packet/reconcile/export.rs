//! The rows of a provider's export.

use super::inputs::{Input, Inputs};
use super::settings::Settings;
use super::tokens::{Tally, Tokens, Uncountable, narrow};
use super::workspace::{Table, offset_in};
use super::{Cause, Fault, Workspace};
use crate::json::{Kind, Value};

/// The names of the prompt count, then those of the completion count. The first that is present counts.
pub(super) const TOKEN_KEYS: [&str; 6] = [
    "prompt_tokens",
    "tokens_prompt",
    "input_tokens",
    "completion_tokens",
    "tokens_completion",
    "output_tokens",
];

/// `None` for a scalar in aggregate mode, which cannot be read as rows.
pub(super) type Export<'w> = Result<Option<Rows<'w>>, Cause>;

/// Rows that are all well formed, in file order.
pub(super) struct Rows<'w> {
    pub table: Table<'w, 2>,
    pub tally: Tally,
}

impl<'w> Rows<'w> {
    pub fn read(
        inputs: &Inputs,
        settings: &Settings,
        workspace: &mut Workspace<'w>,
    ) -> Result<Export<'w>, Fault> {
        let (file, export) = match (inputs.present(Input::ProviderExport), inputs.json(Input::ProviderExport))
        {
            (Ok(file), Ok(export)) => (file, export),
            (Err(cause), _) | (_, Err(cause)) => return Ok(Err(cause)),
        };
        let [data, records] = export.pick(["data", "records"]);
        let list = [Some(export), data, records].into_iter().flatten().find_map(Value::elements);
        let only = match export.kind() {
            _ if list.is_some() => None,
            Kind::Object => Some(export).filter(|&row| settings.is_aggregate() || has_token_key(row)),
            _ if settings.is_aggregate() => return Ok(Ok(None)),
            _ => None,
        };
        let rows = list
            .into_iter()
            .flatten()
            .chain(only)
            .map(|row| read_row(row, offset_in(file.bytes, row.text())));
        let rows = workspace.gather(rows).map(|table| Some(Self { tally: Tally::of(table.iter()), table }));
        Uncountable::settle(rows, file)
    }
}

fn token_fields(usage: Value<'_>) -> [Option<Value<'_>>; 2] {
    let [prompt @ .., fourth, fifth, sixth] = usage.pick(TOKEN_KEYS);
    [prompt, [fourth, fifth, sixth]].map(|aliases| aliases.into_iter().flatten().next())
}

fn has_token_key(row: Value) -> bool {
    let usage = row.get("usage").filter(|usage| usage.kind() == Kind::Object);
    token_fields(usage.unwrap_or(row)).iter().any(Option::is_some)
}

fn read_row(row: Value, offset: u64) -> Result<Tokens, Uncountable> {
    let usage = row.get("usage").unwrap_or(row);
    let counts = token_fields(usage).map(|count| count.unwrap_or(Value::new(b"0")));
    if usage.kind() != Kind::Object || !counts.iter().all(|count| count.is_count()) {
        let cause = Cause::new("a row is not an object whose token counts are integers from 0");
        return Err(Uncountable::Malformed(cause.at(offset)));
    }
    narrow(counts, offset)
}
