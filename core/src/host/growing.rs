//! A stream that owns a workspace which grows with its input.

#[cfg(feature = "std")]
use super::error::Error;
use super::memory::zeroed;
use crate::{Failure, Streaming};
use alloc::vec::Vec;

/// The most input that a stream is given at once, which bounds the workspace that it wants. It is small enough to
/// stay in the processor's cache between being read and being scanned.
pub(super) const CHUNK: usize = 64 << 10;

pub(super) struct Growing<S> {
    pub stream: S,
    pub workspace: Vec<u8>,
}

impl<S: Streaming> Growing<S> {
    pub fn new(first_size: usize, start: impl FnOnce(&mut [u8]) -> S) -> Result<Self, Failure> {
        let mut workspace = zeroed(first_size)?;
        Ok(Self { stream: start(&mut workspace), workspace })
    }

    /// Returns false once more input cannot change the verdict.
    pub fn update(&mut self, chunk: &[u8]) -> Result<bool, Failure> {
        self.make_room(chunk.len())?;
        Ok(self.stream.update(&mut self.workspace, chunk))
    }

    pub fn finish(&mut self) -> Result<S::Verified, Failure> {
        self.make_room(0)?;
        self.stream.finish(&mut self.workspace)
    }

    /// The verdict on an input that is wholly in memory.
    pub fn verify_whole(&mut self, input: &[u8]) -> Result<S::Verified, Failure> {
        loop {
            for chunk in input.chunks(CHUNK) {
                if !self.update(chunk)? {
                    break;
                }
            }
            let verdict = self.finish();
            if !self.stream.rewind() {
                return verdict;
            }
        }
    }

    /// The verdict on one reading of `reader`. Before each chunk, `check_limits` is told how much was read.
    #[cfg(feature = "std")]
    pub fn verify_once(
        &mut self,
        reader: &mut dyn std::io::Read,
        check_limits: impl Fn(&S, u64) -> Result<(), Error>,
    ) -> Result<S::Verified, Error> {
        use std::io::{BufRead, BufReader, ErrorKind};
        let (mut reader, mut total) = (BufReader::with_capacity(CHUNK, reader), 0);
        loop {
            let chunk = match reader.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                chunk => chunk?,
            };
            let len = chunk.len();
            total += len as u64;
            check_limits(&self.stream, total)?;
            if len == 0 || !self.update(chunk)? {
                return Ok(self.finish()?);
            }
            reader.consume(len);
        }
    }

    fn make_room(&mut self, chunk_len: usize) -> Result<(), Failure> {
        // A stream uses no more than 4 GiB, and says so itself if that is too little.
        let wanted = self.stream.workspace_wanted(chunk_len).min(u32::MAX as usize);
        if wanted > self.workspace.len() {
            // Most of a workspace is never used. Unlike `resize` or a plain copy, this leaves those pages untouched.
            const UNUSED: [u8; 4096] = [0; 4096];
            let mut larger = zeroed(wanted)?;
            for (page, copy) in self.workspace.chunks(UNUSED.len()).zip(larger.chunks_mut(UNUSED.len())) {
                if page != UNUSED {
                    copy.split_at_mut(page.len()).0.copy_from_slice(page);
                }
            }
            self.workspace = larger;
        }
        Ok(())
    }
}
