//! The `provider_metered` receipts of a T1 manifest or a mint log.

use super::tokens::{Tokens, to_tokens};
use crate::json::{Kind, Value};
use crate::packet::base::{Cause, Fault, Input, Span, T1_SCHEMA, Tier, Workspace};
use crate::packet::files::{Context, Settings};
use crate::{Failure, Reason, packet::python::records};
use zerocopy::{FromBytes, Immutable, IntoBytes};

pub fn is_metered(tier: Option<Value>) -> bool {
    tier.is_some_and(|tier| tier.is_str(Tier::ProviderMetered.name()))
}

named! {
    /// Why a receipt took no row of the provider's export.
    #[non_exhaustive]
    pub enum UnmatchedReason {
        MissingReceiptId = "MISSING_RECEIPT_ID",
        InvalidReceiptId = "INVALID_RECEIPT_ID",
        DuplicateId = "DUPLICATE_ID",
        TokenMismatch = "TOKEN_MISMATCH",
        MissingProviderId = "MISSING_PROVIDER_ID",
        InvalidProviderId = "INVALID_PROVIDER_ID",
        NoMatchingProviderId = "NO_MATCHING_PROVIDER_ID",
    }
}

impl UnmatchedReason {
    /// The same for a person, with no full stop.
    pub const fn sentence(self) -> &'static str {
        match self {
            Self::MissingReceiptId => "the receipt has no request id",
            Self::InvalidReceiptId => "the receipt's request id is malformed, or it has two that differ",
            Self::DuplicateId => "two receipts, or two rows, have its request id",
            Self::TokenMismatch => "no row that it may take has its token counts",
            Self::MissingProviderId => "no row has its request id, and some row has none",
            Self::InvalidProviderId => "no row has its request id, and some row's is malformed",
            Self::NoMatchingProviderId => "no row has its request id",
        }
    }
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Receipt {
    /// Where it is written.
    pub text: Span,
    pub tokens: Tokens,
    /// NaN, which lies within no bounds, if it has no time.
    pub ts: f64,
    /// A place in [`UnmatchedReason::ALL`], or none of them.
    unmatched: u64,
}

impl Receipt {
    /// Why per-request matching has found no row for it, if that is so.
    pub fn unmatched(&self) -> Option<UnmatchedReason> {
        UnmatchedReason::ALL.get(self.unmatched as usize).copied()
    }

    pub fn set_unmatched(&mut self, reason: Option<UnmatchedReason>) {
        self.unmatched = reason.map_or(u64::MAX, |reason| reason as u64);
    }

    /// Its `receipt_id`, given its file.
    pub fn id<'f>(&self, file: &'f [u8]) -> Option<Value<'f>> {
        Value::new(self.text.within(file)).get("receipt_id")
    }

    /// Whether it lies within `since` and `until`. No other receipt is reconciled.
    pub fn is_kept(&self, Settings { since, until, .. }: &Settings) -> bool {
        since.is_none_or(|since| since <= self.ts) && until.is_none_or(|until| self.ts < until)
    }
}

/// The receipts of a file in its order, unless it is missing or malformed.
pub enum Receipts<'w> {
    Read(&'w mut [Receipt]),
    Unusable(Cause),
}

impl<'w> Receipts<'w> {
    pub fn read(
        Context { inputs, settings, .. }: &Context,
        source: Input,
        workspace: &mut Workspace<'w>,
    ) -> Result<Self, Fault> {
        let unusable = |cause: Cause| Ok(Self::Unusable(cause.in_input(source)));
        let listed = inputs.file(source).and_then(|file| {
            Ok((file.bytes, records(file.bytes, array_in(inputs.json(source).unwrap_or(Value::NULL))?)?))
        });
        let (file, records) = match listed {
            Ok(listed) => listed,
            Err(cause) => return unusable(cause),
        };
        let is_bounded = settings.since.or(settings.until).is_some();
        let mut receipts = workspace.table();
        for record in records {
            match record.and_then(|record| read_metered(record, file, is_bounded)) {
                Ok(None) => {}
                Ok(Some((text, counts, ts))) => {
                    let tokens = to_tokens(counts, file).map_err(|fault| inputs.blame(source, fault))?;
                    receipts.push(Receipt { text, tokens, ts, unmatched: u64::MAX })?;
                }
                Err(failure) => return unusable(failure.into()),
            }
        }
        Ok(Self::Read(receipts.finish()?))
    }
}

/// The `receipts` of a T1 manifest. Any other file is an array itself, or is read as lines.
fn array_in(whole: Value<'_>) -> Result<Value<'_>, Failure> {
    match whole.pick(["schema", "receipts"]) {
        [Some(schema), receipts] if schema.is_str(T1_SCHEMA) => {
            let receipts = Some(receipts.unwrap_or(Value::new(b"[]"))).filter(|it| it.kind() == Kind::Array);
            receipts.ok_or(Reason::NotAnArray.in_field("receipts"))
        }
        _ => Ok(whole),
    }
}

/// A receipt's place, counts and time, or `None` if it is of another tier.
fn read_metered<'a>(
    record: Value<'a>,
    file: &[u8],
    is_bounded: bool,
) -> Result<Option<(Span, [Value<'a>; 2], f64)>, Failure> {
    let [tier, pair, ts] = record.pick(["evidence_tier", "metered_tokens", "ts"]);
    let text = Span::of(record.text(), file);
    let refuse = |reason: Reason, field| Err(reason.in_field(field).at(text.start.into()));
    match (pair.and_then(Value::as_count_pair), ts.and_then(Value::as_f64)) {
        _ if record.kind() != Kind::Object => Err(Failure::new(Reason::NotAnObject).at(text.start.into())),
        _ if !is_metered(tier) => Ok(None),
        (None, _) => refuse(Reason::BadMeteredTokens, "metered_tokens"),
        (_, None) if is_bounded && !ts.is_none_or(Value::is_null) => refuse(Reason::NotANumber, "ts"),
        (Some(counts), ts) => Ok(Some((text, counts, ts.unwrap_or(f64::NAN)))),
    }
}
