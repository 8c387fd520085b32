//! The metered receipts of a T1 manifest or a mint log.

use super::inputs::File;
use super::lines::Records;
use super::savings::Tier;
use super::settings::Settings;
use super::tokens::{Tally, Tokens, Uncountable, narrow};
use super::workspace::{Table, offset_in, span, spanned};
use super::{Cause, Fault, Workspace};
use crate::json::{Kind, Value};
use crate::{Failure, Reason};

pub(super) const T1_SCHEMA: &str = "kry_t1_reconciliation_manifest/v1";

pub(super) fn is_metered(tier: Option<Value>) -> bool {
    tier.is_some_and(|tier| tier.is_str(Tier::ProviderMetered.name()))
}

/// A receipt of the tier `provider_metered`.
#[derive(Clone, Copy)]
pub(super) struct Receipt<'a> {
    pub id: Option<Value<'a>>,
    pub tokens: Tokens,
    pub ts: Option<f64>,
}

impl<'a> Receipt<'a> {
    /// `None` for a receipt of another tier.
    fn read(record: Value<'a>, offset: u64, is_bounded: bool) -> Result<Option<Self>, Uncountable> {
        let [tier, pair, id, written] = record.pick(["evidence_tier", "metered_tokens", "receipt_id", "ts"]);
        if !is_metered(tier) {
            return Ok(None);
        }
        let counts = pair
            .and_then(Value::as_count_pair)
            .ok_or(Reason::BadMeteredTokens.in_field("metered_tokens").at(offset))?;
        let ts = written.and_then(Value::as_f64);
        if is_bounded && ts.is_none() && !written.is_none_or(Value::is_null) {
            return Err(Reason::NotANumber.in_field("ts").at(offset).into());
        }
        Ok(Some(Self { id, tokens: narrow(counts, offset)?, ts }))
    }

    fn to_row(self, file: &[u8]) -> [u64; 5] {
        let ([start, end], [prompt, completion]) =
            (self.id.map_or([0, 0], |id| span(file, id.text())), self.tokens);
        [start, end, prompt, completion, self.ts.unwrap_or(f64::NAN).to_bits()]
    }

    fn from_row([start, end, prompt, completion, ts]: [u64; 5], file: &'a [u8]) -> Self {
        let id = (start < end).then(|| Value::new(spanned(file, [start, end])));
        Self { id, tokens: [prompt, completion], ts: Some(f64::from_bits(ts)).filter(|ts| !ts.is_nan()) }
    }
}

/// Receipts that are all well formed, in file order.
pub(super) struct Receipts<'a> {
    file: &'a [u8],
    table: Table<'a, 5>,
    bounds: [Option<f64>; 2],
}

impl<'a> Receipts<'a> {
    pub fn read(
        file: &File<'a>,
        settings: &Settings,
        workspace: &mut Workspace<'a>,
    ) -> Result<Result<Self, Cause>, Fault> {
        let bounds = [settings.since, settings.until];
        let row = |record: Result<Value, Failure>| {
            let record = record?;
            let receipt = Receipt::read(record, offset_in(file.bytes, record.text()), bounds != [None; 2])?;
            Ok(receipt.map(|receipt| receipt.to_row(file.bytes)))
        };
        let table = records(file).map_err(Uncountable::from).and_then(|records| {
            workspace.gather(records.into_iter().flatten().map(row).filter_map(Result::transpose))
        });
        Uncountable::settle(table.map(|table| Self { file: file.bytes, table, bounds }), file)
    }

    pub fn iter(&self) -> impl Iterator<Item = Receipt<'a>> {
        self.table.iter().map(|row| Receipt::from_row(row, self.file))
    }

    /// Those within `since` and `until`, which are the ones that get reconciled.
    pub fn kept(&self) -> impl Iterator<Item = Receipt<'a>> {
        let [since, until] = self.bounds;
        self.iter().filter(move |Receipt { ts, .. }| {
            since.is_none_or(|since| ts.is_some_and(|ts| since <= ts))
                && until.is_none_or(|until| ts.is_some_and(|ts| ts < until))
        })
    }

    pub fn tally_kept(&self) -> Tally {
        Tally::of(self.kept().map(|receipt| receipt.tokens))
    }
}

fn records<'a>(file: &File<'a>) -> Result<Option<Records<'a>>, Failure> {
    let whole = file.json().unwrap_or(Value::NULL);
    let list = match whole.pick(["schema", "receipts"]) {
        [Some(schema), list] if schema.is_str(T1_SCHEMA) => list,
        _ if whole.kind() == Kind::Array => Some(whole),
        _ => return Records::of_lines(file.bytes).map(Some),
    };
    let elements =
        list.map(|list| list.elements().ok_or(Reason::NotAnArray.in_field("receipts"))).transpose()?;
    Ok(elements.map(|elements| Records::of_array(file.bytes, elements)))
}
