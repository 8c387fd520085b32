//! KRY verified-savings packets.

mod entries;
mod types;

pub use entries::*;
pub use types::*;

use crate::call;
use crate::report::{kry_report, kry_result};
use core::ffi::{c_char, c_void};
use kryverify::packet::{self, Options, ReadPlan};
use kryverify::{Reason, report};

/// A buffer of this size holds the JSON report on any packet, with its NUL.
pub const KRY_PACKET_JSON_SIZE: usize = 16384;
/// The most bytes of artifact.json, the usage log, the attestation, the receipts and the provider's export.
pub const KRY_PACKET_MAX_FILE: usize = 268435456;

const _: () =
    assert!(KRY_PACKET_JSON_SIZE == packet::MAX_REPORT_LEN && KRY_PACKET_MAX_FILE == packet::MAX_DATA_LEN);

/// Tells which files of a packet have to be read, given the bytes of its artifact.json, valid or not.
///
/// For each entry, `limits` gets the most bytes that it may have, or 0 if it need not be read. Pass a file that
/// is not needed, or is over its limit, as `KRY_ENTRY_UNREAD`. Returns false for a bad argument.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_packet_read_limits(
    limits: *mut usize,
    entries: *const kry_packet_entry,
    entries_len: usize,
    artifact: *const u8,
    artifact_len: usize,
) -> bool {
    // SAFETY: the header's rules.
    let arguments = unsafe {
        (
            call::output(limits, entries_len),
            read_entries(entries, entries_len),
            call::input(artifact, artifact_len),
        )
    };
    let (Ok(limits), Ok(entries), Ok(artifact)) = arguments else { return false };
    let plan = ReadPlan::new(artifact);
    for (limit, entry) in limits.iter_mut().zip(entries) {
        *limit = plan.limit(entry.name).unwrap_or(0);
    }
    true
}

/// Workspace for a packet with these entries, with room to spare for an ordinary one. One that needs more gets
/// `workspace_needed` in its report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_packet_workspace_size(
    entries: *const kry_packet_entry,
    entries_len: usize,
) -> usize {
    // SAFETY: the header's rules.
    packet::workspace_size(unsafe { read_entries(entries, entries_len) }.into_iter().flatten())
}

/// Verifies a packet, given every entry of its directory at every depth, in any order, and the time in seconds
/// since 1970. Everything in artifact.json is derived again from the other files.
///
/// `KRY_VALID` shows that the artifact truthfully reports its inputs, which may be that they fail every gate:
/// read `ship_scope` before relying on the packet. Nothing in a packet is signed, so one party may have written
/// all of its evidence.
///
/// `fault` may be NULL, and is filled in when the packet is not valid. `json` may be NULL with length 0.
/// Otherwise it has at least `KRY_PACKET_JSON_SIZE` bytes, and gets the verdict and all the details as one JSON
/// object with a NUL after it. Both stay empty after a bad argument.
///
/// It takes up to 120 KiB of stack.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_packet(
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    out: *mut kry_packet,
    fault: *mut kry_packet_fault,
    json: *mut c_char,
    json_len: usize,
    entries: *const kry_packet_entry,
    entries_len: usize,
    now: i64,
) -> kry_result {
    // SAFETY: the header's rules.
    unsafe {
        let fault = call::output(fault, usize::from(!fault.is_null()));
        let json = call::output(json.cast::<u8>(), json_len);
        call::conclude(report, out, || {
            let (fault, json) = (fault?.first_mut(), json?);
            if (1..KRY_PACKET_JSON_SIZE).contains(&json.len()) {
                return Err(Reason::BadArgument.into());
            }
            let (entries, work) = (read_entries(entries, entries_len)?, call::workspace(work, work_len)?);
            #[allow(clippy::result_large_err, reason = "there is no heap to box it in")]
            let outcome = work.grow_for(packet::workspace_size(entries.clone()), |workspace| {
                packet::verify(entries.clone(), &Options::at(now), workspace)
            });
            if let [text @ .., _nul] = json {
                report::to_json(&outcome, text)?;
            }
            outcome.map(|verified| (&verified).into()).map_err(|rejection| {
                fault.into_iter().for_each(|fault| fault.describe(&rejection));
                rejection.failure
            })
        })
    }
}

/// A scope's name, such as "internal_or_demo_only", as static text. Any unassigned number is "do_not_ship".
#[unsafe(no_mangle)]
pub extern "C" fn kry_ship_scope_name(scope: kry_ship_scope) -> *const c_char {
    match scope {
        KRY_SCOPE_EXTERNAL => c"external_verified_savings_candidate",
        KRY_SCOPE_INTERNAL => c"internal_or_demo_only",
        _ => c"do_not_ship",
    }
    .as_ptr()
}

/// A status's name, such as "allowed", as static text. Any unassigned number is "blocked".
#[unsafe(no_mangle)]
pub extern "C" fn kry_claim_status_name(status: kry_claim_status) -> *const c_char {
    match status {
        KRY_CLAIM_ALLOWED => c"allowed",
        KRY_CLAIM_FORBIDDEN => c"forbidden",
        _ => c"blocked",
    }
    .as_ptr()
}
