//! The rows of a provider's export.

use super::tokens::{Tally, Tokens, to_tokens};
use crate::json::{Kind, Value};
use crate::packet::base::{Cause, Fault, Input, TOKEN_KEYS, Workspace};
use crate::packet::files::Context;
use crate::saved::offset_in;

pub enum Export<'w> {
    /// Rows that are all well formed, in file order, and their sum.
    Rows(&'w [Tokens], Tally),
    /// In aggregate mode, a file that is neither an array nor an object.
    Scalar,
    /// The file is missing or malformed.
    Unusable(Cause),
}

impl<'w> Export<'w> {
    pub fn read(
        Context { inputs, settings, .. }: &Context,
        workspace: &mut Workspace<'w>,
    ) -> Result<Self, Fault> {
        let (file, export) = match (inputs.file(Input::ProviderExport), inputs.json(Input::ProviderExport)) {
            (Ok(file), Ok(export)) => (file.bytes, export),
            (Err(cause), _) | (_, Err(cause)) => return Ok(Self::Unusable(cause)),
        };
        let [data, records] = export.pick(["data", "records"]);
        let list = [Some(export), data, records].into_iter().flatten().find_map(Value::elements);
        let single_row = match export.kind() {
            _ if list.is_some() => None,
            Kind::Object => Some(export).filter(|&row| settings.is_aggregate() || has_a_count(row)),
            _ if settings.is_aggregate() => return Ok(Self::Scalar),
            _ => None,
        };
        let (mut rows, mut tally) = (workspace.table(), Tally::default());
        for row in list.into_iter().flatten().chain(single_row) {
            let usage = row.get("usage").unwrap_or(row);
            let counts = counts_in(usage).map(|count| count.unwrap_or(Value::new(b"0")));
            if usage.kind() != Kind::Object || !counts.iter().all(|count| count.is_count()) {
                let cause = Cause::new("a row is not an object whose token counts are integers from 0");
                return Ok(Self::Unusable(
                    cause.at(offset_in(file, row.text()) as u64).in_input(Input::ProviderExport),
                ));
            }
            let tokens =
                to_tokens(counts, file).map_err(|fault| inputs.blame(Input::ProviderExport, fault))?;
            rows.push(tokens)?;
            tally.add(tokens);
        }
        Ok(Self::Rows(rows.finish()?, tally))
    }
}

/// The prompt count and the completion count, each under the first of its names that is present.
fn counts_in(usage: Value<'_>) -> [Option<Value<'_>>; 2] {
    let [prompt @ .., fourth, fifth, sixth] = usage.pick(TOKEN_KEYS);
    [prompt, [fourth, fifth, sixth]].map(|aliases| aliases.into_iter().flatten().next())
}

fn has_a_count(row: Value) -> bool {
    let usage = row.get("usage").filter(|usage| usage.kind() == Kind::Object);
    counts_in(usage.unwrap_or(row)).iter().any(Option::is_some)
}
