//! Per-request matching: each receipt in turn takes the first unused provider row that is close enough.
//!
//! Rows with the same counts form a run of a sorted index, and are used up in file order. A receipt looks at the
//! runs whose prompt count is within the tolerance, so at tolerance 0 at one run.

use super::Workspace;
use super::rows::Rows;
use super::tokens::Tokens;
use super::workspace::Table;
use crate::{Failure, Reason};

/// The most runs of provider rows that all receipts together may look at. Tolerance 0 takes one step a receipt.
pub const MAX_MATCHING_STEPS: u64 = 100_000_000;

pub(super) struct Matcher<'w> {
    rows: &'w Table<'w, 2>,
    /// For each row, 1 once it is used.
    used: &'w mut [u8],
    /// Sorted: the counts, the row's position, and in a run's first entry its first unused entry and its end.
    index: Table<'w, 5>,
    first_unused: usize,
    tolerance: u64,
    steps_left: u64,
}

impl<'w> Matcher<'w> {
    pub fn new(export: &'w Rows, tolerance: u64, workspace: &mut Workspace<'w>) -> Result<Self, Failure> {
        let (rows, count) = (&export.table, export.tally.count as usize);
        let (used, mut index) = (workspace.bytes(count)?, workspace.table(count)?);
        used.fill(0);
        for ([prompt, completion], position) in rows.iter().zip(0..) {
            index.push([prompt, completion, position, 0, 0]);
        }
        index.sort();
        let mut start = 0;
        while let Some([prompt, completion, position, ..]) = index.get(start) {
            let is_in_run = |at| index.get(at).is_some_and(|[p, c, ..]| [p, c] == [prompt, completion]);
            let end = (start..count).find(|&at| !is_in_run(at)).unwrap_or(count);
            index.set(start, [prompt, completion, position, start as u64, end as u64]);
            start = end;
        }
        Ok(Self { rows, used, index, first_unused: 0, tolerance, steps_left: MAX_MATCHING_STEPS })
    }

    /// Uses up the receipt's row, if it has one.
    pub fn take(&mut self, receipt: Tokens) -> Result<Option<Tokens>, Failure> {
        while self.is_used(self.first_unused) {
            self.first_unused += 1;
        }
        // Rows that come in the order of their receipts need no search, whatever the tolerance.
        let position = match self.rows.get(self.first_unused) {
            Some(row) if self.is_close(row, receipt) => Some(self.first_unused),
            Some(_) => self.search(receipt)?,
            None => None,
        };
        Ok(position.and_then(|position| {
            *self.used.get_mut(position)? = 1;
            self.rows.get(position)
        }))
    }

    fn is_used(&self, position: usize) -> bool {
        self.used.get(position) == Some(&1)
    }

    fn is_close(&self, row: Tokens, receipt: Tokens) -> bool {
        row.iter().zip(receipt).all(|(billed, metered)| billed.abs_diff(metered) <= self.tolerance)
    }

    fn search(&mut self, receipt: Tokens) -> Result<Option<usize>, Failure> {
        let lowest = receipt.map(|count| count.saturating_sub(self.tolerance));
        let highest = receipt.map(|count| count.saturating_add(self.tolerance));
        let mut run = self.index.partition_point(|[prompt, completion, ..]| [prompt, completion] < lowest);
        let mut earliest = None;
        while let Some([prompt, completion, .., end]) = self.index.get(run)
            && [prompt, completion] <= highest
        {
            self.steps_left = self.steps_left.checked_sub(1).ok_or(Reason::WorkBudget)?;
            run = if completion < lowest[1] {
                self.seek(end as usize, |row| row < [prompt, lowest[1]])
            } else if completion > highest[1] {
                self.seek(end as usize, |row| row[0] == prompt)
            } else {
                earliest = earliest.into_iter().chain(self.first_unused_of(run)).min();
                end as usize
            };
        }
        Ok(earliest)
    }

    /// The first entry from `start` on that is not before the goal. Strides double, since the goal is mostly near.
    fn seek(&self, mut start: usize, is_before: impl Fn(Tokens) -> bool) -> usize {
        let mut stride = 1;
        while stride > 0 {
            if self
                .index
                .get(start + stride - 1)
                .is_some_and(|[prompt, completion, ..]| is_before([prompt, completion]))
            {
                start += stride;
                stride *= 2;
            } else {
                stride /= 2;
            }
        }
        start
    }

    fn first_unused_of(&mut self, run: usize) -> Option<usize> {
        let [prompt, completion, position, unused, end] = self.index.get(run)?;
        let position_at = |at: u64| self.index.get(at as usize).map(|[_, _, position, ..]| position as usize);
        let found =
            (unused..end).find_map(|at| Some((at, position_at(at).filter(|&row| !self.is_used(row))?)));
        self.index.set(run, [prompt, completion, position, found.map_or(end, |(at, _)| at), end]);
        found.map(|(_, position)| position)
    }
}
