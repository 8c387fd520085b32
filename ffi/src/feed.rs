//! The calls that every stream with a workspace has, each written once.

use crate::call::{self, Slot};
use crate::workspace::{Extent, Workspace};
use core::ffi::c_void;
use kryverify::{Failure, Reason, Streaming};

/// A stream wants workspace in proportion to its next piece, so a longer chunk is cut into pieces of this length.
const MAX_PIECE: usize = 256 << 10;

/// A stream together with how much of its workspace is in use.
pub(crate) struct Feed<S> {
    stream: S,
    extent: Extent,
}

// In each of these, `block` is NULL, zeroed, or as `Slot::init` with `Feed::new` and later calls left it. `work` has
// `work_len` writable bytes, and starts with what the last call left in it. Nothing overlaps.
impl<S: Streaming> Feed<S> {
    /// Starts a stream on the first `size` bytes of the workspace.
    pub fn new(mut workspace: Workspace, size: usize, start: impl FnOnce(&mut [u8]) -> S) -> Self {
        Self { stream: start(workspace.first(size)), extent: workspace.extent() }
    }

    /// As [`Slot::init`] with [`Self::new`], for a stream that can start where it lies. That keeps the copies of its
    /// state off the stack while it reads its options. `start` is given the stream and the whole workspace.
    pub unsafe fn init_in_place<Block>(
        block: *mut Block,
        (work, work_len): (*mut c_void, usize),
        start: impl FnOnce(&mut S, &mut Workspace) -> Result<(), Reason>,
    ) where
        S: Default,
    {
        // SAFETY: the block is writable, and `idle` leaves it as `Slot::with` requires, which records any refusal.
        let _ = unsafe {
            Self::idle(block);
            Slot::with(block, |feed: &mut Self| {
                let mut workspace = call::workspace(work, work_len)?;
                start(&mut feed.stream, &mut workspace)?;
                feed.extent = workspace.extent();
                Ok(())
            })
        };
    }

    #[inline(never)]
    unsafe fn idle<Block>(block: *mut Block)
    where
        S: Default,
    {
        // SAFETY: the block is NULL or writable.
        unsafe { Slot::init(block, || Ok(Self::new(Workspace::new(&mut []), 0, |_| S::default()))) }
    }

    pub unsafe fn workspace_wanted<Block>(block: *mut Block, chunk_len: usize) -> usize {
        // SAFETY: the block is as `Slot::with` requires.
        unsafe { Slot::with(block, |feed: &mut Self| Ok(feed.stream.workspace_wanted(chunk_len))) }
            .unwrap_or(0)
    }

    pub unsafe fn update<Block>(
        block: *mut Block,
        (work, work_len): (*mut c_void, usize),
        (chunk, chunk_len): (*const u8, usize),
    ) -> bool {
        // SAFETY: `extent` was taken at the end of the last call, and `chunk` has `chunk_len` readable bytes.
        let wants_more = unsafe {
            Slot::with(block, |feed: &mut Self| {
                let workspace = call::workspace(work, work_len)?.resume(feed.extent);
                Ok(feed.read(workspace, call::input(chunk, chunk_len)?))
            })
        };
        wants_more == Ok(true)
    }

    pub unsafe fn finish<Block>(
        block: *mut Block,
        work: *mut c_void,
        work_len: usize,
    ) -> Result<S::Verified, Failure> {
        // SAFETY: `extent` was taken at the end of the last call.
        let (stream, room) = unsafe {
            Slot::with(block, |feed: &mut Self| {
                let mut workspace = call::workspace(work, work_len)?.resume(feed.extent);
                let size = workspace.first(feed.stream.workspace_wanted(0)).len();
                feed.extent = workspace.extent();
                Ok((&raw mut feed.stream, workspace.zeroed(size)))
            })?
        };
        // Passing the verdict out through `Slot::with` would cost firmware a copy of it on the stack.
        // SAFETY: `Slot::with` has just found this stream live, and the block is still this call's alone.
        unsafe { (*stream).finish(room) }
    }

    pub unsafe fn rewind<Block>(block: *mut Block) -> bool {
        // SAFETY: the block is as `Slot::with` requires.
        unsafe { Slot::with(block, |feed: &mut Self| Ok(feed.stream.rewind())) == Ok(true) }
    }

    fn read(&mut self, mut workspace: Workspace, mut chunk: &[u8]) -> bool {
        loop {
            let (piece, rest) = chunk.split_at(chunk.len().min(MAX_PIECE));
            let room = workspace.first(self.stream.workspace_wanted(piece.len()));
            let wants_more = self.stream.update(room, piece);
            (chunk, self.extent) = (rest, workspace.extent());
            if !wants_more || chunk.is_empty() {
                return wants_more;
            }
        }
    }
}
