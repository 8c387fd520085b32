//! What the targets in `src/bin` share.

pub mod seed;

use fastrand::Rng;
use kryverify::signature::{Key, Prepared, Slot};
use kryverify::{Failure, Verdict};
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hasher};

/// Parts the fields of an input. Unlike a length, it survives insertions and deletions.
pub const SEPARATOR: &[u8] = b"\n\xFF\xFE\n";

/// Enough records for a batch to share its inversions.
pub const BATCH: usize = 16;

/// The first `N` fields of an input. Missing ones are empty.
pub fn fields<const N: usize>(mut input: &[u8]) -> [&[u8]; N] {
    std::array::from_fn(|_| {
        let (field, rest) = input.split_at(memchr::memmem::find(input, SEPARATOR).unwrap_or(input.len()));
        input = rest.strip_prefix(SEPARATOR).unwrap_or_default();
        field
    })
}

/// A field, unless it is empty.
pub fn given(field: &[u8]) -> Option<&[u8]> {
    (!field.is_empty()).then_some(field)
}

/// Draws cuts, sizes and options. The same input always draws the same ones.
pub fn choices(input: &[u8]) -> Rng {
    let mut hasher = DefaultHasher::new();
    hasher.write(input);
    Rng::with_seed(hasher.finish())
}

/// `key` with its smallest tables.
pub fn prepare<K: Key>(key: K) -> Prepared<K, Vec<Slot<K>>> {
    Prepared::new(key, vec![Slot::default(); Slot::<K>::needed(0)]).unwrap()
}

/// An outcome's verdict.
pub fn verdict<T>(outcome: &Result<T, Failure>) -> Verdict {
    outcome.as_ref().map_or_else(Failure::verdict, |_| Verdict::Valid)
}

/// A workspace of `size` bytes gives the `expected` verdict, or asks for a size that does.
pub fn check_with_less<T: PartialEq + Debug>(
    expected: &Result<T, Failure>,
    size: usize,
    run: impl Fn(&mut [u8]) -> Result<T, Failure>,
) {
    let outcome = match run(&mut vec![0xA5; size]) {
        Err(Failure { workspace_needed: Some(needed), .. }) => run(&mut vec![0xA5; needed]),
        outcome => outcome,
    };
    assert!(!matches!(outcome, Err(Failure { workspace_needed: Some(_), .. })), "in {size}: {outcome:?}");
    assert_eq!(verdict(&outcome), verdict(expected), "in {size}: {outcome:?}, not {expected:?}");
    assert_eq!(outcome.as_ref().ok(), expected.as_ref().ok(), "in {size}");
}
