//! KRY savings and action attestations.

mod types;

pub use types::*;

use crate::call;
use crate::report::{kry_report, kry_result};
use core::ffi::c_void;
use core::ptr;
use kryverify::Failure;
use kryverify::attestation::{self, Attestation, MIN_WORKSPACE, Options, Stream};

type Feed = crate::feed::Feed<Stream>;

/// What a stream needs before it has read anything.
fn size_to_start(options: &Options) -> usize {
    MIN_WORKSPACE + options.multipliers.map_or(0, size_of_val)
}

/// As [`call::conclude`], with the figures written straight into `out`, which spares firmware's stack two copies.
///
/// # Safety
///
/// As for that function.
#[inline]
unsafe fn conclude(
    report: *mut kry_report,
    out: *mut kry_attestation,
    verify: impl FnOnce() -> Result<Attestation, Failure>,
) -> kry_result {
    // SAFETY: each is NULL or writable, they overlap nothing, and zeros are valid figures.
    unsafe {
        let out = call::output(out, usize::from(!out.is_null()));
        call::conclude(report, ptr::null_mut(), || {
            let (out, verdict) = (out?, verify());
            let verified = verdict.as_ref().map_err(|failure| *failure)?;
            out.iter_mut().for_each(|out| out.fill_in(verified));
            Ok(())
        })
    }
}

/// The state of an attestation that arrives in pieces. It holds no pointers, so it may be copied between calls.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_attestation_stream {
    /// Private.
    pub opaque: [u64; 128],
}

/// Workspace for an attestation of this length, with room to spare for any that a producer writes. One that
/// needs more, say for one huge link, gets `workspace_needed` in its report.
#[unsafe(no_mangle)]
pub extern "C" fn kry_attestation_workspace_size(json_len: usize) -> usize {
    attestation::workspace_size(json_len)
}

/// Verifies a whole savings or action attestation, with its members in any order. `options` may be NULL.
///
/// `KRY_VALID` shows that the chain is intact and that the declared figures follow from it. It does not show
/// that the events took place, nor, without an anchor, that the chain was never cut short or minted again.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_attestation(
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    out: *mut kry_attestation,
    json: *const u8,
    json_len: usize,
    options: *const kry_attestation_options,
) -> kry_result {
    // SAFETY: the caller passes writable outputs and workspace that overlap nothing, and inputs readable for their lengths.
    unsafe {
        conclude(report, out, || {
            let (json, options) = (call::input(json, json_len)?, read_options(options)?);
            let size = attestation::workspace_size(json.len()) + size_to_start(&options);
            call::workspace(work, work_len)?
                .grow_for(size, |workspace| attestation::verify(json, &options, workspace))
        })
    }
}

/// Starts to verify an attestation that arrives in pieces. `options` may be NULL, and is not needed afterwards.
/// A bad argument, here or in an update, is reported by `kry_attestation_final`.
///
/// Every call on the stream takes the same workspace. Between calls it may be moved, or enlarged if its
/// contents stay at its start, as with `realloc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_attestation_init(
    stream: *mut kry_attestation_stream,
    work: *mut c_void,
    work_len: usize,
    options: *const kry_attestation_options,
) {
    // SAFETY: the caller passes a writable state and workspace that overlap nothing, and readable options.
    unsafe {
        Feed::init_in_place(stream, (work, work_len), |stream, workspace| {
            let options = read_options(options)?;
            stream.restart(&options, workspace.first(size_to_start(&options)));
            Ok(())
        });
    }
}

/// A workspace size with which no input can run short in the next `chunk_len` bytes, or in the final call.
/// A caller with a heap enlarges its workspace to this before each update. 0 if the stream is not live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_attestation_workspace_wanted(
    stream: *mut kry_attestation_stream,
    chunk_len: usize,
) -> usize {
    // SAFETY: the caller passes a state that no other thread is using.
    unsafe { Feed::workspace_wanted(stream, chunk_len) }
}

/// Reads the next piece, cut at any byte. Returns false once more input cannot change the verdict. True is not
/// a verdict: only `kry_attestation_final` gives one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_attestation_update(
    stream: *mut kry_attestation_stream,
    work: *mut c_void,
    work_len: usize,
    chunk: *const u8,
    chunk_len: usize,
) -> bool {
    // SAFETY: the caller passes its state and workspace, which overlap nothing, and `chunk_len` readable bytes.
    unsafe { Feed::update(stream, (work, work_len), (chunk, chunk_len)) }
}

/// Ends the stream, with the report that `kry_verify_attestation` gives for the same bytes, unless the document must
/// be read again: see `kry_attestation_rewind`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_attestation_final(
    stream: *mut kry_attestation_stream,
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    out: *mut kry_attestation,
) -> kry_result {
    // SAFETY: the caller passes its state and workspace, and writable outputs, none of which overlap.
    unsafe { conclude(report, out, || Feed::finish(stream, work, work_len)) }
}

/// After a refusal, returns true if reading the document again can give a verdict, and prepares the stream to take it
/// from its first byte in the same workspace. That happens at most once after each of `KRY_REASON_MEMBER_ORDER` and,
/// for promotions, `KRY_REASON_WORKSPACE_TOO_SMALL`. The verdict is on the bytes of the last pass alone, so drop
/// whatever you took from earlier ones. A document that has changed gets `KRY_REASON_CHANGED_BETWEEN_PASSES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_attestation_rewind(stream: *mut kry_attestation_stream) -> bool {
    // SAFETY: the caller passes a state that no other thread is using.
    unsafe { Feed::rewind(stream) }
}
