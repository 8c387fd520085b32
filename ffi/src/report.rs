//! The report that every verify call writes.

use core::ffi::c_char;
use kryverify::{Failure, Reason, Verdict};

/// What a verify call returns: `KRY_VALID` or 0, and nothing else.
pub type kry_result = i32;

/// One of `KRY_VALID`, `KRY_INVALID`, `KRY_PARSE_ERROR` and `KRY_NOT_CHECKED`.
pub type kry_verdict = i32;

/// Every check passed. The only value that means so, and many bit flips away from 0.
pub const KRY_VALID: kry_verdict = 0x3CA5_965A;
/// Nothing is known: too little workspace, a stated limit or a bad argument. Not a sign of forgery.
pub const KRY_NOT_CHECKED: kry_verdict = 0;
/// The input was read, and a check failed.
pub const KRY_INVALID: kry_verdict = 1;
/// The input is not well formed.
pub const KRY_PARSE_ERROR: kry_verdict = 2;

/// The cause of a verdict: one of the `KRY_REASON_` numbers in kryverify_reasons.h. Later versions add more.
pub type kry_reason = i32;

/// The verdict, its cause and its place. All zeros mean "not verified". It holds no text from the input.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_report {
    /// The verdict.
    pub verdict: kry_verdict,
    /// Its cause.
    pub reason: kry_reason,
    /// With `KRY_REASON_WORKSPACE_TOO_SMALL`: a workspace size that is enough for this input. Otherwise 0.
    pub workspace_needed: u64,
    /// If `has_offset`: bytes from the start of the input to the fault, or to the link or member that holds it.
    pub offset: u64,
    /// If `has_link`: the position in `links`, from 0.
    pub link: u32,
    /// Whether `offset` applies.
    pub has_offset: bool,
    /// Whether `link` applies.
    pub has_link: bool,
    /// The name of the member at fault, or "". Always ends in a NUL.
    pub field: [c_char; 66],
}

impl kry_report {
    pub(crate) fn set_reason(&mut self, reason: Reason) {
        self.reason = reason.code().into();
        self.verdict = match reason.verdict() {
            Verdict::Valid => KRY_VALID,
            Verdict::Invalid => KRY_INVALID,
            Verdict::ParseError => KRY_PARSE_ERROR,
            Verdict::NotChecked => KRY_NOT_CHECKED,
        };
    }

    /// Fills in a report that is all zeros.
    pub(crate) fn set_failure(&mut self, failure: &Failure) {
        self.set_reason(failure.reason);
        self.workspace_needed = failure.workspace_needed.unwrap_or(0) as u64;
        (self.has_offset, self.offset) = (failure.offset.is_some(), failure.offset.unwrap_or(0));
        (self.has_link, self.link) = (failure.link.is_some(), failure.link.unwrap_or(0));
        let [field @ .., _nul] = &mut self.field;
        for (slot, byte) in field.iter_mut().zip(failure.field.unwrap_or_default().bytes()) {
            *slot = byte as c_char;
        }
    }
}

fn known(reason: kry_reason) -> Option<Reason> {
    Reason::from_code(reason.try_into().ok()?)
}

/// A verdict's name, such as "PARSE_ERROR", as static text. Any unassigned number is "NOT_CHECKED".
#[unsafe(no_mangle)]
pub extern "C" fn kry_verdict_name(verdict: kry_verdict) -> *const c_char {
    match verdict {
        KRY_VALID => c"VALID",
        KRY_INVALID => c"INVALID",
        KRY_PARSE_ERROR => c"PARSE_ERROR",
        _ => c"NOT_CHECKED",
    }
    .as_ptr()
}

/// A reason's stable name, such as "chain_hash_mismatch", as static text. An unassigned number is "unknown".
#[unsafe(no_mangle)]
pub extern "C" fn kry_reason_name(reason: kry_reason) -> *const c_char {
    known(reason).map_or(c"unknown", Reason::c_name).as_ptr()
}

/// A reason as one sentence for a person, as static text. Its wording may change.
#[unsafe(no_mangle)]
pub extern "C" fn kry_reason_sentence(reason: kry_reason) -> *const c_char {
    known(reason).map_or(c"The reason is unknown to this version", Reason::c_sentence).as_ptr()
}
