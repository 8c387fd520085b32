//! Comparing the metered receipts with what the provider billed.

use super::inputs::{Input, Inputs};
use super::matching::Matcher;
use super::receipts::{Receipt, Receipts};
use super::rows::{Export, Rows};
use super::settings::Settings;
use super::tokens::Tally;
use super::{Cause, Fault, Workspace};
use crate::Failure;
use crate::json::round;

/// The independent agreement that the science gate asks for.
pub(super) const AGREEMENT_BAR: f64 = 0.8;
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
pub(super) enum Outcome<'w> {
    NoExportNamed,
    SourceMissing(Cause),
    Error(Cause),
    NoReceiptsKept,
    NullExport,
    PerRequest {
        rows: u64,
        /// The rows that receipts took.
        matched: Tally,
        /// For each receipt that is kept, 1 if it has a row.
        has_row: &'w [u8],
    },
    Aggregate {
        billed: Tally,
    },
}

pub(super) struct Reconciliation<'a> {
    /// The input that holds the receipts, if one is named.
    pub source: Option<Input>,
    pub receipts: Option<Receipts<'a>>,
    kept: Tally,
    pub outcome: Outcome<'a>,
    pub verdict: Reconciled,
    /// The independent agreement.
    pub fraction: Option<f64>,
}

impl<'a> Reconciliation<'a> {
    pub fn new(
        inputs: &Inputs<'a>,
        rows: &Export,
        settings: &Settings,
        workspace: &mut Workspace<'a>,
    ) -> Result<Self, Fault> {
        let source =
            [Input::T1Manifest, Input::MintLog].into_iter().find(|&input| inputs.named(input).is_some());
        let file = inputs.present(source.unwrap_or(Input::T1Manifest));
        let receipts = match file {
            Ok(file) => Receipts::read(file, settings, workspace)?,
            Err(cause) => Err(cause),
        };
        let kept = receipts.as_ref().map(Receipts::tally_kept).unwrap_or_default();
        let export = inputs.json(Input::ProviderExport);
        let outcome = match (export.and(check_settings(settings)), &receipts, rows) {
            _ if inputs.named(Input::ProviderExport).is_none() => Outcome::NoExportNamed,
            (_, Err(cause), _) if file.is_err() => Outcome::SourceMissing(*cause),
            (Err(cause), ..) | (_, &Err(cause), _) => Outcome::Error(cause),
            _ if kept.count == 0 => Outcome::NoReceiptsKept,
            _ if export.is_ok_and(|export| export.is_null()) => Outcome::NullExport,
            (.., Err(cause)) => Outcome::Error(*cause),
            (.., Ok(None)) => {
                Outcome::Error(Cause::new("the file holds no rows").in_input(Input::ProviderExport))
            }
            (.., Ok(Some(rows))) if settings.is_aggregate() => Outcome::Aggregate { billed: rows.tally },
            (_, Ok(receipts), Ok(Some(rows))) => match_each(receipts, &kept, rows, settings, workspace)
                .map_err(|failure| inputs.reject(Input::ProviderExport, failure))?,
        };
        let (verdict, fraction) = judge(&outcome, &kept, settings);
        Ok(Self { source, receipts: receipts.ok(), kept, outcome, verdict, fraction })
    }

    /// The receipts that are kept, where the assessment came far enough to report them.
    pub fn assessed(&self) -> Option<Tally> {
        match self.outcome {
            Outcome::NoExportNamed | Outcome::SourceMissing(_) | Outcome::Error(_) => None,
            _ => Some(self.kept),
        }
    }

    /// Why there was no assessment.
    pub const fn error(&self) -> Option<Cause> {
        match self.outcome {
            Outcome::SourceMissing(cause) | Outcome::Error(cause) => Some(cause),
            _ => None,
        }
    }

    pub fn is_agreed(&self) -> bool {
        self.fraction.is_some_and(|fraction| fraction >= AGREEMENT_BAR)
    }

    /// How many receipts the provider's export accounts for, and the tokens that it bills for them.
    pub fn confirmed(&self) -> Tally {
        match (self.outcome, self.verdict) {
            (Outcome::PerRequest { matched, .. }, _) => matched,
            (Outcome::Aggregate { billed }, Reconciled::Reconciled) => Tally {
                count: self.kept.count,
                prompt: self.kept.prompt.min(billed.prompt),
                completion: self.kept.completion.min(billed.completion),
            },
            _ => Tally::default(),
        }
    }

    /// The receipts that found no row in per-request mode.
    pub fn unmatched(&self) -> impl Iterator<Item = Receipt<'a>> {
        let has_row = match self.outcome {
            Outcome::PerRequest { has_row, .. } if has_row.contains(&0) => has_row,
            _ => &[],
        };
        let marked = has_row.iter().zip(self.receipts.iter().flat_map(Receipts::kept));
        marked.filter_map(|(&has_row, receipt)| (has_row == 0).then_some(receipt))
    }
}

fn check_settings(settings: &Settings) -> Result<(), Cause> {
    let problem = match settings.since.zip(settings.until) {
        Some((since, until)) if since >= until => "since is not before until",
        None if settings.is_aggregate() => "aggregate mode needs both since and until",
        _ if settings.is_aggregate() && settings.tolerance_pct > MAX_TOLERANCE_PCT => {
            "tolerance_pct is above 5"
        }
        _ => return Ok(()),
    };
    Err(Cause::new(problem))
}

fn match_each<'w>(
    receipts: &Receipts,
    kept: &Tally,
    rows: &Rows,
    settings: &Settings,
    workspace: &mut Workspace<'w>,
) -> Result<Outcome<'w>, Failure> {
    let has_row = workspace.bytes(kept.count as usize)?;
    let mut matcher = Matcher::new(rows, settings.token_tolerance(), &mut workspace.scope())?;
    let mut matched = Tally::default();
    for (receipt, has_row) in receipts.kept().zip(&mut *has_row) {
        let row = matcher.take(receipt.tokens)?;
        *has_row = row.is_some().into();
        matched = row.into_iter().fold(matched, Tally::plus);
    }
    Ok(Outcome::PerRequest { rows: rows.tally.count, matched, has_row })
}

fn judge(outcome: &Outcome, kept: &Tally, settings: &Settings) -> (Reconciled, Option<f64>) {
    let (reconciled, fraction) = match outcome {
        Outcome::NoExportNamed | Outcome::NullExport => return (Reconciled::NoOracle, None),
        Outcome::SourceMissing(_) => return (Reconciled::SourceMissing, None),
        Outcome::Error(_) => return (Reconciled::AssessmentError, None),
        Outcome::PerRequest { matched, .. } => {
            (matched.count == kept.count, matched.count as f64 / kept.count as f64)
        }
        Outcome::Aggregate { billed } if kept.total() > 0 => {
            let allowed = billed.total() as f64 * (1.0 + settings.tolerance_pct / 100.0);
            (kept.total() <= allowed as i128, (billed.total() as f64 / kept.total() as f64).min(1.0))
        }
        Outcome::NoReceiptsKept | Outcome::Aggregate { .. } => return (Reconciled::NoReceipts, None),
    };
    (if reconciled { Reconciled::Reconciled } else { Reconciled::Discrepancy }, Some(round(fraction, 4)))
}
