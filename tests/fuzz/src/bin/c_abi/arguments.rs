//! Arguments as a C caller passes them. Each is an allocation of its own, so that ASan sees any overrun.

use kryverify_ffi::report::{KRY_VALID, kry_report, kry_result};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use std::{cell::Cell, ffi::c_void, ptr, slice};

/// Hands out the pointers of one call, and spoils at most one in a way that the header promises to refuse.
#[derive(Arbitrary, Debug)]
pub struct Arguments {
    until_mistake: Cell<u8>,
    misaligns: bool,
}

impl Arguments {
    pub fn state<T>(&self, good: *mut T) -> *mut T {
        match self.until_mistake.replace(self.until_mistake.get().wrapping_sub(1)) {
            1 if self.misaligns && align_of::<T>() > 1 => good.wrapping_byte_add(1),
            1 => ptr::null_mut(),
            _ => good,
        }
    }

    pub fn input<T>(&self, items: &[T]) -> (*const T, usize) {
        (self.state(items.as_ptr().cast_mut()), items.len())
    }

    pub fn memory(&self, bytes: &mut [u8]) -> (*mut c_void, usize) {
        (self.state(bytes.as_mut_ptr().cast::<u64>()).cast(), bytes.len())
    }

    /// Makes a call that verifies nothing, and so must never report `KRY_VALID`.
    pub fn attempt<T>(&self, call: impl FnOnce(*mut kry_report, *mut T) -> bool) {
        self.verify(1, |report, out| {
            call(report, out);
            0
        });
    }

    /// Makes a verify call for `count` records, and checks that its result and its reports agree.
    pub fn verify<T>(&self, count: usize, call: impl FnOnce(*mut kry_report, *mut T) -> kry_result) {
        let (mut reports, mut outs) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (reports, outs): (*mut kry_report, _) = (reports.as_mut_ptr(), outs.as_mut_ptr());
        let passed = self.state(reports);
        let result = call(passed, self.state(outs));
        if passed != reports || count == 0 {
            return assert_eq!(result, 0);
        }
        // SAFETY: the header promises that every report is written.
        let reports = unsafe { slice::from_raw_parts(reports, count) };
        assert!(reports.iter().all(|report| report.field.ends_with(&[0])));
        assert_eq!(
            result,
            if reports.iter().all(|report| report.verdict == KRY_VALID) { KRY_VALID } else { 0 }
        );
    }
}
