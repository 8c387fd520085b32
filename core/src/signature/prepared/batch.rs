//! Gathers records into batches, and hands each back with its own verdict, in order.
//!
//! A batch shares field inversions and nothing else. No equation is combined with another, so a bad record
//! can neither hide among good ones nor spoil them.

use crate::Failure;
use crate::signature::arithmetic::tables::Tables;
use crate::signature::verifier::{Scheme, mismatch_unless};
use core::iter;
use heapless::{Deque, Vec};

/// Records in a batch. More would save little time, and they live on the stack.
pub const BATCH: usize = 128;

/// Fewer equations than this are quicker one by one than with shared inversions.
const FEWEST_THAT_SHARE: usize = 16;

/// How far the check of a record's signature has come when the record joins a batch.
pub enum SignatureCheck<K: Scheme> {
    /// It was checked on its own, by a hook or under a key that has no tables.
    Passed,
    /// It holds if this equation does.
    Pending(K::Equation),
}

/// Yields each record whose signature holds, and a failure in place of each other one. It reads one batch ahead.
pub fn release_verified<K: Scheme, T>(
    key: &K,
    tables: Tables<'_, K>,
    records: impl Iterator<Item = Result<(T, SignatureCheck<K>), Failure>>,
) -> impl Iterator<Item = Result<T, Failure>> {
    let mut records = records.fuse();
    // Each record waits with the index of its equation in `holds`, if it has one.
    let mut waiting = Deque::<Result<(T, Option<usize>), Failure>, BATCH>::new();
    let mut holds = [false; BATCH];
    iter::from_fn(move || {
        if waiting.is_empty() {
            let mut equations = Vec::<K::Equation, BATCH>::new();
            for record in records.by_ref().take(BATCH) {
                let record = record.map(|(record, check)| match check {
                    SignatureCheck::Passed => (record, None),
                    SignatureCheck::Pending(equation) => {
                        equations.extend([equation]);
                        (record, Some(equations.len() - 1))
                    }
                });
                waiting.push_back(record).ok()?;
            }
            holds.fill(false);
            if equations.len() < FEWEST_THAT_SHARE {
                for (holds, equation) in holds.iter_mut().zip(&equations) {
                    *holds = key.holds(&tables, equation);
                }
            } else {
                key.each_holds(&tables, &equations, &mut holds);
            }
        }
        Some(waiting.pop_front()?.and_then(|(record, index)| {
            mismatch_unless(index.is_none_or(|index| holds.get(index) == Some(&true))).map(|()| record)
        }))
    })
}
