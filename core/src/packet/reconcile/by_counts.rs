//! Matching by token counts: each receipt in turn takes the first unused provider row that is close enough. Failing
//! that, it takes the first that is so without its cached tokens.
//!
//! An index sorts the rows by prompt count, then completion count, then position. For each prompt count within the
//! tolerance, a search skips to the completion counts within it, so it never walks rows that cannot match.

use super::export::Row;
use super::tokens::{Tokens, are_close};
use crate::{Failure, Reason, invariant::OrEmpty, packet::base::Workspace, sort::sort_by};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The most skips through the provider's rows that all receipts together may take. Tolerance 0 takes two each at most.
pub const MAX_MATCHING_STEPS: u64 = 100_000_000;

/// The row that a receipt takes.
#[derive(Clone, Copy)]
pub struct Match {
    pub billed: Tokens,
    /// The two agree only if the row's cached tokens are left out.
    pub is_on_uncached: bool,
}

pub struct Matcher<'w> {
    rows: &'w [Row],
    billed: Index<'w>,
    uncached: Index<'w>,
    /// For each row, 1 once a receipt has taken it.
    used: &'w mut [u8],
    first_unused: usize,
    tolerance: u64,
    steps_left: u64,
}

impl<'w> Matcher<'w> {
    pub fn new(rows: &'w [Row], tolerance: u64, workspace: &mut Workspace<'w>) -> Result<Self, Failure> {
        let billed = Index::new(rows, |row| Some(row.tokens), workspace)?;
        let uncached = Index::new(rows, Row::uncached_tokens, workspace)?;
        let used = workspace.take(rows.len())?;
        used.fill(0);
        Ok(Self { rows, billed, uncached, used, first_unused: 0, tolerance, steps_left: MAX_MATCHING_STEPS })
    }

    /// Uses up the receipt's row, if it has one.
    pub fn take(&mut self, receipt: Tokens) -> Result<Option<Match>, Reason> {
        let Self { rows, billed, uncached, used, first_unused, tolerance, steps_left } = self;
        while used.get(*first_unused) == Some(&1) {
            *first_unused += 1;
        }
        let mut search = |index: &mut Index| index.search(receipt, *tolerance, used, steps_left);
        // Rows that come in the order of their receipts need no search, whatever the tolerance.
        let (position, is_on_uncached) = match rows.get(*first_unused) {
            None => return Ok(None),
            Some(row) if are_close(row.tokens, receipt, *tolerance) => (Some(*first_unused), false),
            Some(_) => match search(billed)? {
                None => (search(uncached)?, true),
                position => (position, false),
            },
        };
        Ok(position.and_then(|position| {
            *used.get_mut(position)? = 1;
            Some(Match { billed: rows.get(position)?.tokens, is_on_uncached })
        }))
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Indexed {
    tokens: Tokens,
    position: u64,
}

struct Index<'w> {
    sorted: &'w [Indexed],
    /// At the first of each run of equal counts: how many of the run's leading rows are known to be used. So no used
    /// row is passed twice.
    passed: &'w mut [u32],
}

impl<'w> Index<'w> {
    fn new(
        rows: &[Row],
        counts: fn(&Row) -> Option<Tokens>,
        workspace: &mut Workspace<'w>,
    ) -> Result<Self, Failure> {
        let mut table = workspace.table();
        let mut indexed = rows
            .iter()
            .zip(0..)
            .filter_map(|(row, position)| Some(Indexed { tokens: counts(row)?, position }));
        indexed.try_for_each(|row| table.push(row))?;
        let sorted = table.finish()?;
        sort_by(sorted, |left, right| left < right);
        let passed = workspace.take(sorted.len())?;
        passed.fill(0);
        Ok(Self { sorted, passed })
    }

    /// The position of the first unused row that is close to the receipt.
    fn search(
        &mut self,
        receipt: Tokens,
        tolerance: u64,
        used: &[u8],
        steps_left: &mut u64,
    ) -> Result<Option<usize>, Reason> {
        let lowest = receipt.map(|count| count.saturating_sub(tolerance));
        let highest = receipt.map(|count| count.saturating_add(tolerance));
        let mut rest = self.sorted.get(self.sorted.partition_point(|row| row.tokens < lowest)..).or_empty();
        let mut earliest = None;
        while let Some([prompt, completion]) = rest.first().map(|row| row.tokens).filter(|it| *it <= highest)
        {
            *steps_left = steps_left.checked_sub(1).ok_or(Reason::WorkBudget)?;
            if completion < lowest[1] {
                take_while(&mut rest, |row| row.tokens < [prompt, lowest[1]]);
            } else if completion > highest[1] {
                take_while(&mut rest, |row| row.tokens[0] == prompt);
            } else {
                let Some(passed) = self.passed.get_mut(self.sorted.len() - rest.len()) else { break };
                let run = take_while(&mut rest, |row| row.tokens == [prompt, completion]);
                let position = |at: u32| run.get(at as usize).map(|row| row.position as usize);
                while position(*passed).is_some_and(|position| used.get(position) == Some(&1)) {
                    *passed += 1;
                }
                earliest = earliest.into_iter().chain(position(*passed)).min();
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
