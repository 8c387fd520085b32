//! Token counts, as both sides of a reconciliation have them.

use super::inputs::File;
use super::{Cause, Fault};
use crate::json::Value;
use crate::{Failure, Reason};

/// Prompt tokens, then completion tokens.
pub(super) type Tokens = [u64; 2];

/// The sum over some rows or receipts.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub count: u64,
    pub prompt: i128,
    pub completion: i128,
}

impl Tally {
    pub fn of(all: impl Iterator<Item = Tokens>) -> Self {
        all.fold(Self::default(), Self::plus)
    }

    pub fn plus(self, [prompt, completion]: Tokens) -> Self {
        Self {
            count: self.count + 1,
            prompt: self.prompt + i128::from(prompt),
            completion: self.completion + i128::from(completion),
        }
    }

    pub const fn total(&self) -> i128 {
        self.prompt + self.completion
    }
}

/// Why a file's counts cannot be summed.
pub(super) enum Uncountable {
    /// The file is at fault, and the artifact has to say so.
    Malformed(Cause),
    /// A count is beyond 64 bits, which is this verifier's limit and not the format's.
    TooLarge { offset: u64 },
}

impl From<Failure> for Uncountable {
    fn from(failure: Failure) -> Self {
        Self::Malformed(failure.into())
    }
}

impl Uncountable {
    /// Parts what fails a check from what ends the verification.
    pub fn settle<T>(outcome: Result<T, Self>, file: &File) -> Result<Result<T, Cause>, Fault> {
        match outcome {
            Ok(value) => Ok(Ok(value)),
            Err(Self::Malformed(cause)) => Ok(Err(cause.in_input(file.named.input))),
            Err(Self::TooLarge { offset }) => Err(file
                .reject(Failure::new(Reason::InputTooLarge).at(offset))
                .with_hint("A token count must be below 2^64")),
        }
    }
}

/// Two counts of the row or receipt at `offset`.
pub(super) fn narrow([prompt, completion]: [Value; 2], offset: u64) -> Result<Tokens, Uncountable> {
    prompt.as_u64().zip(completion.as_u64()).map(Into::into).ok_or(Uncountable::TooLarge { offset })
}
