//! Per-request mode: each receipt is held against a row of its own.

use super::by_counts::{Match, Matcher};
use super::receipts::{Receipt, UnmatchedReason};
use super::{by_id::match_by_id, export::Row, tokens::Tally};
use crate::packet::base::{Fault, Input, Workspace};
use crate::packet::files::Context;

named! {
    /// What ties a receipt to its row. Equal token counts do not show that the two are about the same request.
    pub enum MatchingBasis {
        TokenCountsOnly = "token_counts_only",
        RequestId = "request_id",
    }
}

#[derive(Clone, Copy)]
pub struct Matching {
    pub basis: MatchingBasis,
    pub rows: u64,
    /// The sum of the rows that receipts took.
    pub matched: Tally,
    /// How many of those fit only without their cached tokens.
    pub matched_on_uncached: u64,
    /// If ids leave a receipt unmatched: how many receipts the token counts alone would have matched.
    pub would_match_on_counts: Option<u64>,
}

impl Matching {
    /// Gives each kept receipt that takes no row its reason.
    pub fn new(
        Context { inputs, settings, rules, .. }: &Context,
        (receipts, receipts_file): (&mut [Receipt], &[u8]),
        rows: &[Row],
        workspace: &mut Workspace,
    ) -> Result<Self, Fault> {
        let mut matching = Self {
            basis: MatchingBasis::TokenCountsOnly,
            rows: rows.len() as u64,
            matched: Tally::default(),
            matched_on_uncached: 0,
            would_match_on_counts: None,
        };
        if rules.request_ids {
            let rows = (rows, inputs.bytes(Input::ProviderExport));
            let on_match = |found| matching.add(found);
            if match_by_id((receipts, receipts_file), rows, settings, &mut workspace.scope(), on_match)? {
                matching.basis = MatchingBasis::RequestId;
                if receipts.iter().all(|receipt| receipt.unmatched().is_none()) {
                    return Ok(matching);
                }
                matching.would_match_on_counts = Some(0);
            }
        }
        let mut matcher = Matcher::new(rows, settings.token_tolerance(), &mut workspace.scope())?;
        for receipt in receipts.iter_mut().filter(|receipt| receipt.is_kept(settings)) {
            let found = matcher.take(receipt.tokens).map_err(|it| inputs.blame(Input::ProviderExport, it))?;
            if let Some(would_match) = &mut matching.would_match_on_counts {
                *would_match += u64::from(found.is_some());
            } else {
                receipt.set_unmatched(found.is_none().then_some(UnmatchedReason::TokenMismatch));
                found.into_iter().for_each(|found| matching.add(found));
            }
        }
        Ok(matching)
    }

    fn add(&mut self, Match { billed, is_on_uncached }: Match) {
        self.matched.add(billed);
        self.matched_on_uncached += u64::from(is_on_uncached);
    }
}
