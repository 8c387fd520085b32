//! A report for each record of a batch.

use crate::call;
use crate::report::{KRY_VALID, kry_report, kry_result};
use core::ptr;
use kryverify::{Failure, Reason};

/// The caller's arrays, of which `done` entries are written.
pub struct Reports<T> {
    reports: *mut kry_report,
    outs: *mut T,
    count: usize,
    done: usize,
    valid: usize,
}

impl<T> Reports<T> {
    /// Writes the next reports.
    pub fn write(&mut self, outcomes: impl Iterator<Item = Result<T, Failure>>) {
        for outcome in outcomes.take(self.count - self.done) {
            let out = if self.outs.is_null() { ptr::null_mut() } else { self.outs.wrapping_add(self.done) };
            // SAFETY: `done` is below `count`, and only `conclude` builds this, from writable arrays of `count` entries.
            let result = unsafe { call::conclude(self.reports.add(self.done), out, || outcome) };
            self.valid += usize::from(result == KRY_VALID);
            self.done += 1;
        }
    }
}

/// Runs `verify`, which writes the reports. If it fails instead, that is every record's failure.
///
/// # Safety
///
/// `reports` and `outs` are each NULL or writable for `count` entries, and overlap nothing that `verify` uses.
pub unsafe fn conclude<T>(
    reports: *mut kry_report,
    outs: *mut T,
    count: usize,
    verify: impl FnOnce(&mut Reports<T>) -> Result<(), Failure>,
) -> kry_result {
    if count == 0 || count > isize::MAX as usize / size_of::<kry_report>() || call::usable(reports).is_err() {
        return 0;
    }
    let mut reports = Reports { reports, outs, count, done: 0, valid: 0 };
    let failure = verify(&mut reports).err().unwrap_or(Reason::NotVerified.into());
    reports.write(core::iter::repeat_with(|| Err(failure)));
    if reports.valid == count { KRY_VALID } else { 0 }
}
