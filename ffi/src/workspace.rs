//! The caller's scratch memory, which need not be initialised.
//!
//! Rust may not see such memory as bytes, and zeroing all of it would make a small job pay for a large workspace.
//! So a call zeroes only a first part, in proportion to its input, and `core` sees only that part.

#![cfg_attr(not(feature = "default"), allow(dead_code, reason = "no one format needs every way in"))]

use core::mem::MaybeUninit;
use core::slice;
use kryverify::Failure;

/// How much larger each try of [`Workspace::grow_for`] is than the last.
const GROWTH: usize = 4;

pub(crate) struct Workspace<'a> {
    memory: &'a mut [MaybeUninit<u8>],
    /// So many bytes at the start of `memory` are initialised. Never more than it has.
    ready: usize,
}

/// What a stream remembers of its workspace between calls. It uses at most 4 GiB, and its state has little room.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    len: u32,
    ready: u32,
}

/// An error that may ask for more workspace.
pub(crate) trait Refusal {
    fn workspace_needed(&self) -> Option<usize>;
}

impl Refusal for Failure {
    // Inlined, this is also worked out for a success and then dropped, which Valgrind reports as a read of unset bytes.
    #[inline(never)]
    fn workspace_needed(&self) -> Option<usize> {
        self.workspace_needed
    }
}

#[cfg(feature = "packet")]
impl Refusal for kryverify::packet::Rejection {
    fn workspace_needed(&self) -> Option<usize> {
        self.failure.workspace_needed
    }
}

impl<'a> Workspace<'a> {
    pub(crate) fn new(memory: &'a mut [MaybeUninit<u8>]) -> Self {
        Self { memory, ready: 0 }
    }

    /// Takes up a stream's workspace as its last call left it. One that has shrunk counts as empty, which the
    /// stream then reports.
    ///
    /// # Safety
    ///
    /// The memory starts with the bytes that it held when `earlier` was taken, unless it is shorter than it was.
    pub(crate) unsafe fn resume(self, earlier: Extent) -> Self {
        match self.extent().len {
            len if len < earlier.len => Self::new(&mut []),
            len => Self { memory: &mut self.memory[..len as usize], ready: earlier.ready.min(len) as usize },
        }
    }

    pub(crate) fn extent(&self) -> Extent {
        let capped = |size: usize| size.try_into().unwrap_or(u32::MAX);
        Extent { len: capped(self.memory.len()), ready: capped(self.ready) }
    }

    /// The first `size` bytes, or all if there are fewer, and never less than before. New bytes are zero.
    pub(crate) fn first(&mut self, size: usize) -> &mut [u8] {
        let first = Workspace { memory: self.memory, ready: self.ready }.zeroed(size);
        self.ready = first.len();
        first
    }

    /// As [`Self::first`], for a call that knows a size that is enough.
    pub(crate) fn zeroed(self, size: usize) -> &'a mut [u8] {
        let end = size.min(self.memory.len()).max(self.ready);
        let start = self.memory.as_mut_ptr().cast::<u8>();
        // SAFETY: `ready` <= `end` <= the length of `memory`. The bytes before `ready` were initialised already, and
        // the rest are zeroed before the slice is made.
        unsafe {
            start.add(self.ready).write_bytes(0, end - self.ready);
            slice::from_raw_parts_mut(start, end)
        }
    }

    /// Runs `call` on the first `size` bytes, and again on more for as long as it asks for more and there is more.
    #[inline]
    pub(crate) fn grow_for<T, E: Refusal>(
        mut self,
        mut size: usize,
        mut call: impl FnMut(&mut [u8]) -> Result<T, E>,
    ) -> Result<T, E> {
        loop {
            let outcome = call(self.first(size));
            let needed = outcome.as_ref().err().and_then(E::workspace_needed).unwrap_or(0);
            if needed.min(self.memory.len()) <= self.ready {
                return outcome;
            }
            // What is asked for is enough for the worst input of this length, and can be far more than this one needs.
            size = needed.min(self.ready.max(1).saturating_mul(GROWTH));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STALE: MaybeUninit<u8> = MaybeUninit::new(0xEE);

    #[test]
    fn a_call_sees_only_bytes_that_were_zeroed_or_that_it_wrote() {
        let mut memory = [STALE; 8];
        let mut workspace = Workspace::new(&mut memory);
        workspace.first(2).fill(1);
        assert_eq!(workspace.first(1), [1, 1]);
        assert_eq!(workspace.first(4), [1, 1, 0, 0]);
        let extent = workspace.extent();
        // SAFETY: it is the same memory, untouched since.
        unsafe {
            assert_eq!(
                Workspace::new(&mut memory).resume(extent).zeroed(usize::MAX),
                [1, 1, 0, 0, 0, 0, 0, 0]
            );
            assert_eq!(Workspace::new(&mut memory[..7]).resume(extent).zeroed(4), []);
        }
    }

    #[test]
    fn it_grows_until_the_call_has_enough_or_has_it_all() {
        let last_size = |len: usize, enough: usize| {
            let mut last = 0;
            let outcome = Workspace::new(&mut [STALE; 1000][..len]).grow_for(10, |workspace| {
                last = workspace.len();
                if last < enough { Err(Failure::needs_workspace(900)) } else { Ok(()) }
            });
            (last, outcome.is_ok())
        };
        assert_eq!(last_size(1000, 5), (10, true));
        assert_eq!(last_size(1000, 100), (160, true));
        assert_eq!(last_size(1000, 700), (900, true));
        assert_eq!(last_size(50, 100), (50, false));
    }
}
