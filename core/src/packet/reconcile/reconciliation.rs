//! The verdict on the receipts and the provider's rows.

use super::per_request::{Matching, MatchingBasis};
use super::receipts::{Receipt, Receipts, UnmatchedReason};
use super::{aggregate::compare_sums, export::Export, tokens::Tally};
use crate::json::round;
use crate::packet::base::{Cause, Fault, Input, Judgement, Workspace, ensure};
use crate::packet::files::{Context, Settings};

/// The independent agreement that the science gate asks for.
pub const AGREEMENT_BAR: f64 = 0.8;
/// Beyond this `tolerance_pct`, an aggregate is not even assessed.
const MAX_TOLERANCE_PCT: f64 = 5.0;

named! {
    /// How the metered receipts compare with the provider's export.
    pub enum Reconciled {
        NoOracle = "NO_ORACLE",
        SourceMissing = "RECONCILIATION_SOURCE_MISSING",
        AssessmentError = "ASSESSMENT_ERROR",
        NoReceipts = "NO_T1_RECEIPTS",
        Discrepancy = "DISCREPANCY",
        Reconciled = "RECONCILED",
    }
}

/// How far the comparison came.
#[derive(Clone, Copy)]
pub enum Comparison {
    NoExportNamed,
    SourceMissing(Cause),
    Error(Cause),
    NoReceiptsKept,
    NullExport,
    PerRequest(Matching),
    Aggregate { billed: Tally },
}

pub struct Reconciliation<'w> {
    /// The input that holds the receipts, if one is named.
    pub source: Option<Input>,
    pub file: &'w [u8],
    /// All of them, or none if their file is unusable.
    pub receipts: &'w [Receipt],
    /// The sum of those within `since` and `until`.
    pub kept: Tally,
    pub comparison: Comparison,
    pub verdict: Reconciled,
    /// The share of the kept receipts that the export confirms. In aggregate mode it is the share of their tokens.
    pub agreement: Option<f64>,
}

impl<'w> Reconciliation<'w> {
    pub fn new(context: &Context<'w>, export: &Export, workspace: &mut Workspace<'w>) -> Result<Self, Fault> {
        let Context { inputs, settings, .. } = context;
        let source = [Input::T1Manifest, Input::MintLog].into_iter().find(|&it| inputs.named(it).is_some());
        let input = source.unwrap_or(Input::T1Manifest);
        let (receipts, are_usable) = match Receipts::read(context, input, workspace)? {
            Receipts::Read(receipts) => (receipts, Ok(())),
            Receipts::Unusable(cause) => (&mut [][..], Err(cause)),
        };
        let mut kept = Tally::default();
        receipts.iter().filter(|receipt| receipt.is_kept(settings)).for_each(|it| kept.add(it.tokens));

        let export_json = inputs.json(Input::ProviderExport);
        let comparison =
            match (inputs.file(input), export_json.and(check_settings(settings)).and(are_usable), export) {
                _ if inputs.named(Input::ProviderExport).is_none() => Comparison::NoExportNamed,
                (Err(cause), ..) => Comparison::SourceMissing(cause),
                (_, Err(cause), _) => Comparison::Error(cause),
                _ if kept.count == 0 => Comparison::NoReceiptsKept,
                _ if export_json.is_ok_and(|export| export.is_null()) => Comparison::NullExport,
                (.., Export::Unusable(cause)) => Comparison::Error(*cause),
                (.., Export::Scalar) => {
                    Comparison::Error(Cause::new("the file holds no rows").in_input(Input::ProviderExport))
                }
                (.., Export::Rows(_, billed)) if settings.is_aggregate() => {
                    Comparison::Aggregate { billed: *billed }
                }
                (Ok(file), _, Export::Rows(rows, _)) => {
                    Comparison::PerRequest(Matching::new(context, (receipts, file.bytes), rows, workspace)?)
                }
            };
        let (verdict, agreement) = judge(comparison, kept, context);
        Ok(Self { source, file: inputs.bytes(input), receipts, kept, comparison, verdict, agreement })
    }

    /// Whether the comparison came as far as counting the receipts.
    pub const fn is_assessed(&self) -> bool {
        !matches!(self.comparison, Comparison::NoExportNamed) && self.error().is_none()
    }

    /// Why a named export could not be compared.
    pub const fn error(&self) -> Option<Cause> {
        match self.comparison {
            Comparison::SourceMissing(cause) | Comparison::Error(cause) => Some(cause),
            _ => None,
        }
    }

    pub fn is_agreed(&self) -> bool {
        self.agreement.is_some_and(|agreement| agreement >= AGREEMENT_BAR)
    }

    /// What tied the receipts to their rows, if they were compared one by one.
    pub const fn basis(&self) -> Option<MatchingBasis> {
        if let Comparison::PerRequest(matching) = self.comparison { Some(matching.basis) } else { None }
    }

    /// Whether the rules ask for request ids, and nothing shows them. Only an aggregate that is assessed needs none.
    pub fn lacks_request_ids(&self, Context { rules, settings, .. }: &Context) -> bool {
        let needs_none = self.is_assessed() && settings.is_aggregate();
        rules.request_ids && !needs_none && self.basis() != Some(MatchingBasis::RequestId)
    }

    /// The receipts that took no row, in file order, and why.
    pub fn unmatched(&self) -> impl Iterator<Item = (&'w Receipt, UnmatchedReason)> + use<'w> {
        self.receipts.iter().filter_map(|receipt| Some((receipt, receipt.unmatched()?)))
    }

    /// How many receipts the provider's export accounts for, and the tokens that it bills for them.
    pub fn confirmed(&self) -> Tally {
        let Tally { count, prompt, completion } = self.kept;
        match (self.comparison, self.verdict) {
            (Comparison::PerRequest(Matching { matched, .. }), _) => matched,
            (Comparison::Aggregate { billed }, Reconciled::Reconciled) => Tally {
                count,
                prompt: prompt.min(billed.prompt),
                completion: completion.min(billed.completion),
            },
            _ => Tally::default(),
        }
    }
}

fn check_settings(settings: &Settings) -> Judgement {
    let (bounds, is_aggregate) = (settings.since.zip(settings.until), settings.is_aggregate());
    ensure(bounds.is_none_or(|(since, until)| since < until), "since is not before until")?;
    ensure(!is_aggregate || bounds.is_some(), "aggregate mode needs both since and until")?;
    ensure(!is_aggregate || settings.tolerance_pct <= MAX_TOLERANCE_PCT, "tolerance_pct is above 5")
}

fn judge(comparison: Comparison, kept: Tally, context: &Context) -> (Reconciled, Option<f64>) {
    let (reconciled, share) = match comparison {
        Comparison::NoExportNamed | Comparison::NullExport => return (Reconciled::NoOracle, None),
        Comparison::SourceMissing(_) => return (Reconciled::SourceMissing, None),
        Comparison::Error(_) => return (Reconciled::AssessmentError, None),
        Comparison::PerRequest(Matching { matched, .. }) => {
            (matched.count == kept.count, matched.count as f64 / kept.count as f64)
        }
        Comparison::Aggregate { billed } if kept.total() > 0 => {
            compare_sums(kept.total(), billed.total(), context)
        }
        Comparison::NoReceiptsKept | Comparison::Aggregate { .. } => return (Reconciled::NoReceipts, None),
    };
    (if reconciled { Reconciled::Reconciled } else { Reconciled::Discrepancy }, Some(round(share, 4)))
}
