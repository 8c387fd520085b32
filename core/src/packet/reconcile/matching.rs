//! Per-request matching: each receipt in turn takes the first unused provider row that is close enough.
//!
//! An index sorts the rows by prompt count, then completion count, then position. For each prompt count within the
//! tolerance, a search skips to the completion counts within it, so it never walks rows that cannot match.

use super::tokens::Tokens;
use crate::{Failure, Reason, invariant::OrEmpty, packet::base::Workspace, sort::sort_by};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The most skips through the provider's rows that all receipts together may take. Tolerance 0 takes one each.
pub const MAX_MATCHING_STEPS: u64 = 100_000_000;

#[derive(Clone, Copy, PartialEq, PartialOrd, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Indexed {
    tokens: Tokens,
    position: u64,
}

pub struct Matcher<'w> {
    rows: &'w [Tokens],
    index: &'w [Indexed],
    /// For each row, 1 once a receipt has taken it.
    used: &'w mut [u8],
    first_unused: usize,
    tolerance: u64,
    steps_left: u64,
}

impl<'w> Matcher<'w> {
    pub fn new(rows: &'w [Tokens], tolerance: u64, workspace: &mut Workspace<'w>) -> Result<Self, Failure> {
        let mut index = workspace.table();
        rows.iter().zip(0..).try_for_each(|(&tokens, position)| index.push(Indexed { tokens, position }))?;
        let (index, used) = (index.finish()?, workspace.take(rows.len())?);
        sort_by(index, |left, right| left < right);
        used.fill(0);
        Ok(Self { rows, index, used, first_unused: 0, tolerance, steps_left: MAX_MATCHING_STEPS })
    }

    /// Uses up the receipt's row, if it has one.
    pub fn take(&mut self, receipt: Tokens) -> Result<Option<Tokens>, Reason> {
        while self.is_used(self.first_unused) {
            self.first_unused += 1;
        }
        // Rows that come in the order of their receipts need no search, whatever the tolerance.
        let is_close = |row: &Tokens| row.iter().zip(receipt).all(|(a, b)| a.abs_diff(b) <= self.tolerance);
        let position = match self.rows.get(self.first_unused) {
            Some(row) if !is_close(row) => self.search(receipt)?,
            row => row.and(Some(self.first_unused)),
        };
        Ok(position.and_then(|position| {
            *self.used.get_mut(position)? = 1;
            self.rows.get(position).copied()
        }))
    }

    fn is_used(&self, position: usize) -> bool {
        self.used.get(position) == Some(&1)
    }

    fn search(&mut self, receipt: Tokens) -> Result<Option<usize>, Reason> {
        let lowest = receipt.map(|count| count.saturating_sub(self.tolerance));
        let highest = receipt.map(|count| count.saturating_add(self.tolerance));
        let mut rest = self.index.get(self.index.partition_point(|row| row.tokens < lowest)..).or_empty();
        let mut earliest = None;
        while let Some([prompt, completion]) = rest.first().map(|row| row.tokens).filter(|it| *it <= highest)
        {
            self.steps_left = self.steps_left.checked_sub(1).ok_or(Reason::WorkBudget)?;
            if completion < lowest[1] {
                take_while(&mut rest, |row| row.tokens < [prompt, lowest[1]]);
            } else if completion > highest[1] {
                take_while(&mut rest, |row| row.tokens[0] == prompt);
            } else {
                // Of rows with the same counts, the earlier is always taken first.
                let mut alike = take_while(&mut rest, |row| row.tokens == [prompt, completion]);
                take_while(&mut alike, |row| self.is_used(row.position as usize));
                earliest = earliest.into_iter().chain(alike.first().map(|row| row.position as usize)).min();
            }
        }
        Ok(earliest)
    }
}

/// Splits off the leading rows for which `holds`. They are mostly few, so the search widens from the front.
fn take_while<'r>(rows: &mut &'r [Indexed], holds: impl Fn(&Indexed) -> bool) -> &'r [Indexed] {
    let mut reach = 1;
    while rows.get(reach).is_some_and(&holds) {
        reach *= 2;
    }
    rows.split_off(..rows.get(..reach).unwrap_or(rows).partition_point(holds)).or_empty()
}
