//! Token counts, as both sides of a reconciliation have them.

use crate::packet::base::Fault;
use crate::saved::offset_in;
use crate::{Failure, Reason, json::Value};

/// Prompt tokens, then completion tokens.
pub type Tokens = [u64; 2];

/// Two counts in a file. That they fit in 64 bits is this verifier's limit and not the format's, so it is no check.
#[inline]
pub fn to_tokens([prompt, completion]: [Value; 2], file: &[u8]) -> Result<Tokens, Fault> {
    let too_large =
        |count: Value| Failure::new(Reason::InputTooLarge).at(offset_in(file, count.text()) as u64);
    let read = |count: Value| count.as_u64().ok_or_else(|| too_large(count));
    let tokens = read(prompt).and_then(|prompt| Ok([prompt, read(completion)?]));
    tokens.map_err(|failure| Fault::new(failure, "A token count must be below 2^64"))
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
