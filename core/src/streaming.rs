//! What every verifier of a file in pieces has in common, so that the code which feeds one is written once.

use crate::Failure;

/// A verification that takes its input in pieces, cut at any byte.
///
/// Every call takes the same workspace. Between calls it may be moved, or enlarged if its contents stay at its start.
pub trait Streaming {
    /// What a valid input shows.
    type Verified;

    /// A workspace size with which no input can run short in the next `chunk_len` bytes, or in [`Self::finish`].
    /// A caller with a heap enlarges its workspace to this before each update.
    fn workspace_wanted(&self, chunk_len: usize) -> usize;

    /// Reads the next piece. Returns false once more input cannot change the verdict, which only [`Self::finish`] gives.
    fn update(&mut self, workspace: &mut [u8], chunk: &[u8]) -> bool;

    /// The verdict on everything read, unless [`Self::rewind`] then returns true.
    fn finish(&mut self, workspace: &mut [u8]) -> Result<Self::Verified, Failure>;

    /// After [`Self::finish`], returns whether the input is needed once more from its first byte, and prepares for that.
    fn rewind(&mut self) -> bool;

    /// The verdict on an input that is wholly in memory.
    fn verify_whole(&mut self, workspace: &mut [u8], input: &[u8]) -> Result<Self::Verified, Failure> {
        loop {
            self.update(workspace, input);
            let verdict = self.finish(workspace);
            if !self.rewind() {
                return verdict;
            }
        }
    }
}
