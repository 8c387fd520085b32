//! Token counts, as both sides of a reconciliation have them.

use crate::{json::Value, packet::base::Fault, saved::offset_in};

/// Prompt tokens, then completion tokens.
pub type Tokens = [u64; 2];

/// Whether neither count differs by more than the tolerance.
pub fn are_close(left: Tokens, right: Tokens, tolerance: u64) -> bool {
    left.iter().zip(right).all(|(left, right)| left.abs_diff(right) <= tolerance)
}

/// Two counts in a file.
#[inline]
pub fn to_tokens([first, second]: [Value; 2], file: &[u8]) -> Result<Tokens, Fault> {
    let read = |count: Value| count.as_u64().ok_or_else(|| offset_in(file, count.text()) as u64);
    read(first).and_then(|first| Ok([first, read(second)?])).map_err(Fault::count_too_large)
}

/// The sum over some rows or receipts.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub count: u64,
    pub prompt: i128,
    pub completion: i128,
}

impl Tally {
    pub fn add(&mut self, [prompt, completion]: Tokens) {
        self.count += 1;
        self.prompt += i128::from(prompt);
        self.completion += i128::from(completion);
    }

    pub const fn total(&self) -> i128 {
        self.prompt + self.completion
    }
}
