//! A stream together with how much of its workspace is in use.

use crate::workspace::{Extent, Workspace};
use kryverify::Failure;
use kryverify::attestation::{Attestation, MIN_WORKSPACE, Options, Stream};

/// A stream wants workspace in proportion to its next piece, so a longer chunk is cut into pieces of this length.
const MAX_PIECE: usize = 256 << 10;

pub(super) struct Feed {
    pub stream: Stream,
    extent: Extent,
}

/// What a stream needs before it has read anything.
pub(super) fn size_to_start(options: &Options) -> usize {
    MIN_WORKSPACE + options.multipliers.map_or(0, size_of_val)
}

impl Feed {
    pub fn new(options: &Options, mut workspace: Workspace) -> Self {
        let stream = Stream::new(options, workspace.first(size_to_start(options)));
        Self { stream, extent: workspace.extent() }
    }

    /// # Safety
    ///
    /// `workspace` starts with what the last call on this feed left in its own.
    pub unsafe fn update(&mut self, workspace: Workspace, mut chunk: &[u8]) -> bool {
        // SAFETY: `extent` was taken at the end of that last call.
        let mut workspace = unsafe { workspace.resume(self.extent) };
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

    /// # Safety
    ///
    /// As for [`Self::update`].
    pub unsafe fn finish(&mut self, workspace: Workspace) -> Result<Attestation, Failure> {
        // SAFETY: `extent` was taken at the end of the last call, whose bytes the workspace starts with.
        let mut workspace = unsafe { workspace.resume(self.extent) };
        let room = workspace.first(self.stream.workspace_wanted(0));
        let verdict = self.stream.finish(room);
        self.extent = workspace.extent();
        verdict
    }
}
