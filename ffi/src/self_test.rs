//! The self-test.

use crate::call;
use crate::report::{kry_report, kry_result};

/// Runs known answers, good and forged, through SHA-256 and each signature scheme that was built. Firmware that defines
/// the hooks of kryverify_hooks.h should call it once at start-up. If it fails, `report->field` names the hook.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_self_test(report: *mut kry_report) -> kry_result {
    // SAFETY: the caller lets us write `report`.
    unsafe { call::conclude(report, core::ptr::null_mut(), kryverify::self_test) }
}
