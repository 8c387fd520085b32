//! The rows of a provider's export.

use super::tokens::{Tally, Tokens, to_tokens};
use crate::json::{Kind, Value};
use crate::packet::base::{Cause, Fault, Input, Span, TOKEN_KEYS, Workspace};
use crate::packet::files::Context;
use crate::saved::offset_in;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// One call, as the provider billed it.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Row {
    /// Where it is written.
    pub text: Span,
    pub tokens: Tokens,
    /// Its prompt without the tokens that the provider's cache held, if it gives that. Otherwise its whole prompt.
    uncached_prompt: u64,
}

impl Row {
    /// The counts that an older receipt has for this call, where those differ.
    pub fn uncached_tokens(&self) -> Option<Tokens> {
        let [prompt, completion] = self.tokens;
        (self.uncached_prompt != prompt).then_some([self.uncached_prompt, completion])
    }
}

pub enum Export<'w> {
    /// Rows that are all well formed, in file order, and their sum.
    Rows(&'w [Row], Tally),
    /// In aggregate mode, a file that is neither an array nor an object.
    Scalar,
    /// The file is missing or malformed.
    Unusable(Cause),
}

impl<'w> Export<'w> {
    pub fn read(
        Context { inputs, settings, rules, .. }: &Context,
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
            let read = read_row(row, file, rules.prompt_cache);
            let Some(read) = read.map_err(|fault| inputs.blame(Input::ProviderExport, fault))? else {
                let cause = Cause::new("a row is not an object whose token counts are integers from 0");
                return Ok(Self::Unusable(
                    cause.at(offset_in(file, row.text()) as u64).in_input(Input::ProviderExport),
                ));
            };
            rows.push(read)?;
            tally.add(read.tokens);
        }
        Ok(Self::Rows(rows.finish()?, tally))
    }
}

/// `None` if the row is malformed. Each count stands under the first of its names that is present.
fn read_row(row: Value, file: &[u8], bills_cached_tokens: bool) -> Result<Option<Row>, Fault> {
    let usage = row.get("usage").unwrap_or(row);
    let [first, second, input, fourth, fifth, sixth] = usage.pick(TOKEN_KEYS);
    let (whole_prompt, completion) = (first.or(second), fourth.or(fifth).or(sixth));
    // Anthropic's `input_tokens` leaves out what its cache held, where the other two names take that in.
    let cached = match whole_prompt {
        None if bills_cached_tokens => usage.pick(["cache_read_input_tokens", "cache_creation_input_tokens"]),
        _ => [None; 2],
    };
    let counts =
        [[whole_prompt.or(input), completion], cached].map(|it| it.map(|it| it.unwrap_or(Value::new(b"0"))));
    if usage.kind() != Kind::Object || !counts.as_flattened().iter().all(|count| count.is_count()) {
        return Ok(None);
    }
    let ([stated, completion], [read, written]) = (to_tokens(counts[0], file)?, to_tokens(counts[1], file)?);
    let text = Span::of(row.text(), file);
    let prompt = stated.checked_add(read).and_then(|sum| sum.checked_add(written));
    let prompt = prompt.ok_or_else(|| Fault::count_too_large(text.start.into()))?;
    Ok(Some(Row { text, tokens: [prompt, completion], uncached_prompt: input.map_or(prompt, |_| stated) }))
}

fn has_a_count(row: Value) -> bool {
    let usage = row.get("usage").filter(|usage| usage.kind() == Kind::Object);
    usage.unwrap_or(row).pick(TOKEN_KEYS).iter().any(Option::is_some)
}
