//! What a verify hook's answer means.

use crate::Reason;
use crate::hooks::Answer;

/// Only the one unlikely word is success. PSA's 0 for success is not, and nor is a C function's 1 for true.
pub fn outcome(answer: Answer) -> Result<(), Reason> {
    match answer {
        Answer::VALID => Ok(()),
        Answer::INVALID => Err(Reason::SignatureMismatch),
        Answer::KEY_OFF_CURVE => Err(Reason::KeyOffCurve),
        _ => Err(Reason::HardwareFailed),
    }
}
