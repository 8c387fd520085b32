//! KRY verified-savings packets.

mod entries;
mod types;

pub use entries::*;
pub use types::*;

use crate::call;
use crate::report::{kry_report, kry_result};
use core::ffi::{c_char, c_void};
use core::ptr;
use kryverify::packet::{self, Options, ReadPlan, Require};
use kryverify::{Reason, report};

/// A buffer of this size holds the JSON report on any packet, with its NUL.
pub const KRY_PACKET_JSON_SIZE: usize = 24576;
/// The most bytes of artifact.json, the usage log, the attestation, the receipts and the provider's export.
pub const KRY_PACKET_MAX_FILE: usize = 268435456;
/// List a directory to no more entries than this, and refuse a larger one as `KRY_REASON_INPUT_TOO_LARGE`.
pub const KRY_PACKET_MAX_ENTRIES: usize = 50000;
/// Likewise for the parts of an entry's name: "logs/usage.jsonl" has two.
pub const KRY_PACKET_MAX_LEVELS: usize = 32;

const _: () = assert!(KRY_PACKET_JSON_SIZE == packet::MAX_REPORT_LEN);
const _: () = assert!(KRY_PACKET_MAX_FILE == packet::MAX_DATA_LEN);
const _: () = assert!(KRY_PACKET_MAX_ENTRIES == packet::MAX_ENTRIES);
const _: () = assert!(KRY_PACKET_MAX_LEVELS == packet::MAX_LEVELS);

/// The lowest ship scope that is valid: one of the `KRY_REQUIRE_SCOPE_` numbers.
pub type kry_scope_requirement = i32;
/// `KRY_SCOPE_INTERNAL` or higher.
pub const KRY_REQUIRE_SCOPE_INTERNAL: kry_scope_requirement = 0;
/// `KRY_SCOPE_EXTERNAL`.
pub const KRY_REQUIRE_SCOPE_EXTERNAL: kry_scope_requirement = 1;
/// Any, even `KRY_SCOPE_DO_NOT_SHIP`: the artifact need only be truthful.
pub const KRY_REQUIRE_SCOPE_NONE: kry_scope_requirement = -1;

/// What the caller asks of a packet. All zeros are the defaults.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_packet_options {
    /// A lower scope gives `KRY_REASON_SCOPE_TOO_LOW`.
    pub require: kry_scope_requirement,
    /// Zero.
    pub reserved: u32,
}

impl kry_packet_options {
    const fn requirement(&self) -> Result<Require, Reason> {
        match (self.require, self.reserved) {
            (KRY_REQUIRE_SCOPE_INTERNAL, 0) => Ok(Require::Internal),
            (KRY_REQUIRE_SCOPE_EXTERNAL, 0) => Ok(Require::External),
            (KRY_REQUIRE_SCOPE_NONE, 0) => Ok(Require::None),
            _ => Err(Reason::BadArgument),
        }
    }
}

/// Tells which files have to be read, given the bytes of artifact.json, valid or not. For each entry, `limits` gets
/// the most bytes that it may have, or 0 if it need not be read. Returns false for a bad argument.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_packet_read_limits(
    limits: *mut usize,
    entries: *const kry_packet_entry,
    entries_len: usize,
    artifact: *const u8,
    artifact_len: usize,
) -> bool {
    // SAFETY: `limits` has room for one size for each entry and overlaps no input; the inputs have their lengths.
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

/// Workspace for an ordinary packet with these entries. One that needs more gets `workspace_needed` in its report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_packet_workspace_size(
    entries: *const kry_packet_entry,
    entries_len: usize,
) -> usize {
    // SAFETY: the entries, and the bytes that they lead to, are readable until this call returns.
    packet::workspace_size(unsafe { read_entries(entries, entries_len) }.into_iter().flatten())
}

/// Verifies a packet, given every entry of its directory at every depth, in any order, and the time in seconds
/// since 1970. `KRY_VALID` shows that artifact.json truthfully reports the other files, and that their gates give
/// `KRY_SCOPE_INTERNAL` or higher. Nothing in a packet is signed, so one party may have written all of it.
///
/// `fault` may be NULL, and is filled in when the packet is not valid. `json` is NULL with length 0, or has at least
/// `KRY_PACKET_JSON_SIZE` bytes and gets the whole report as one JSON object and a NUL. Both stay empty after a bad
/// argument. The call takes up to 120 KiB of stack.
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
    // SAFETY: both functions ask the same of these arguments, and the options may be NULL.
    unsafe {
        kry_verify_packet_with(
            work,
            work_len,
            report,
            out,
            fault,
            json,
            json_len,
            entries,
            entries_len,
            now,
            ptr::null(),
        )
    }
}

/// As `kry_verify_packet`, with options, which may be NULL.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_packet_with(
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
    options: *const kry_packet_options,
) -> kry_result {
    // SAFETY: `fault` and `json` are each NULL or writable, they overlap no other argument, and zeros are valid in both.
    let (fault, json) = unsafe {
        (call::output(fault, usize::from(!fault.is_null())), call::output(json.cast::<u8>(), json_len))
    };
    // SAFETY: the entries, their bytes and the options stay as they are during this call, which alone uses `work`.
    let (entries, options, work) = unsafe {
        (read_entries(entries, entries_len), call::optional(options), call::workspace(work, work_len))
    };
    let verify = || {
        let (fault, json) = (fault?.first_mut(), json?);
        if (1..KRY_PACKET_JSON_SIZE).contains(&json.len()) {
            return Err(Reason::BadArgument.into());
        }
        let (entries, require) =
            (entries?, options?.map_or(Ok(Require::default()), kry_packet_options::requirement)?);
        #[allow(clippy::result_large_err, reason = "there is no heap to box it in")]
        let outcome = work?.grow_for(packet::workspace_size(entries.clone()), |workspace| {
            packet::verify_requiring(entries.clone(), &Options::at(now), require, workspace)
        });
        if let [text @ .., _nul] = json {
            report::to_json(&outcome, text)?;
        }
        outcome.as_ref().map(|packet| kry_packet::of(packet)).map_err(|rejection| {
            fault.into_iter().for_each(|fault| fault.describe(rejection));
            rejection.failure
        })
    };
    // SAFETY: `report` and `out` are each NULL or writable, and overlap no other argument.
    unsafe { call::conclude(report, out, verify) }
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
