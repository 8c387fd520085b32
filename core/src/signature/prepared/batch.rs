//! Gathers records into batches, and hands each back with its own verdict, in order.
//!
//! A batch shares field inversions and nothing else. No equation is combined with another, so a bad record
//! can neither hide among good ones nor spoil them.

use crate::Failure;
use crate::signature::{mismatch_unless, sealed::Curve, tables::Tables};
use core::iter;
use heapless::{Deque, Vec};

/// Records in a batch. More would save little time, and they live on the stack.
pub const BATCH: usize = 128;

/// Fewer equations than this are quicker one by one.
const WORTH_SHARING: usize = 16;

/// The state of a record's signature.
pub enum Check<K: Curve> {
    /// It was checked on its own, under a key that has no tables.
    #[cfg_attr(not(feature = "receipt"), expect(dead_code))]
    Passed,
    /// It holds if this equation does.
    Pending(K::Equation),
}

pub fn settle<K: Curve, T>(
    key: &K,
    tables: Tables<'_, K>,
    records: impl Iterator<Item = Result<(T, Check<K>), Failure>>,
) -> impl Iterator<Item = Result<T, Failure>> {
    let mut records = records.fuse();
    // Each record waits with the place of its equation, if it has one.
    let mut waiting = Deque::<Result<(T, Option<usize>), Failure>, BATCH>::new();
    let mut holds = [false; BATCH];
    iter::from_fn(move || {
        if waiting.is_empty() {
            let mut equations = Vec::<K::Equation, BATCH>::new();
            for record in records.by_ref().take(BATCH) {
                let record = record.map(|(record, check)| match check {
                    Check::Passed => (record, None),
                    Check::Pending(equation) => {
                        let place = equations.len();
                        equations.extend([equation]);
                        (record, Some(place))
                    }
                });
                waiting.push_back(record).ok()?;
            }
            holds.fill(false);
            if equations.len() < WORTH_SHARING {
                holds
                    .iter_mut()
                    .zip(&equations)
                    .for_each(|(holds, equation)| *holds = key.holds(&tables, equation));
            } else {
                key.each_holds(&tables, &equations, &mut holds);
            }
        }
        Some(waiting.pop_front()?.and_then(|(record, place)| {
            mismatch_unless(place.is_none_or(|place| holds.get(place) == Some(&true))).map(|()| record)
        }))
    })
}
