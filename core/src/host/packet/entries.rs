//! A packet whose files are in memory.

use crate::host::memory::with_workspace;
use crate::packet::{self, Entry, Options, Packet, Rejection, Require};

/// As [`packet::verify_requiring`], with a workspace from the heap.
#[expect(clippy::result_large_err, reason = "a packet is as large")]
pub fn verify_packet<'a>(
    entries: impl IntoIterator<Item = Entry<'a>, IntoIter: Clone>,
    options: &Options,
    require: Require,
) -> Result<Packet, Rejection> {
    let entries = entries.into_iter();
    with_workspace(packet::workspace_size(entries.clone()), |workspace| {
        packet::verify_requiring(entries.clone(), options, require, workspace)
    })
}
