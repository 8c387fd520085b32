//! KRY's settlement registry, and offers against it.

use crate::attestation::{KRY_PROFILE_SAVINGS, kry_attestation};
use crate::call::{self, Slot};
use crate::report::{kry_report, kry_result};
use crate::unchecked::kry_unchecked;
use core::ffi::c_void;
use kryverify::Reason;
use kryverify::registry::{self, Balance, Options, Registry, Stream};

type Feed = crate::feed::Feed<Stream>;

/// What the caller trusts and asks about. All zeros are the defaults.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_registry_options {
    /// The JSON text of an anchor that the registry's keeper published. Only NULL is none: an empty one is invalid.
    pub anchor: *const u8,
    /// Its length.
    pub anchor_len: usize,
    /// The party whose total is wanted, in UTF-8, or NULL. It is compared exactly.
    pub party: *const u8,
    /// Its length.
    pub party_len: usize,
}

/// What a valid registry shows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_registry {
    /// If `has_party`: what the party in the options has settled.
    pub settled: f64,
    /// The number of entries.
    pub entries: u64,
    /// The distinct parties in them.
    pub parties: u32,
    /// The grant ids in them, which all differ.
    pub grants: u32,
    /// The parties for which the anchor gives a total above 0. Each has settled at least that.
    pub anchored_parties: u32,
    /// What this verdict leaves open.
    pub unchecked: kry_unchecked,
    /// The hash of the last entry, or zeros if there is none.
    pub head: [u8; 32],
    /// Whether the options named a party.
    pub has_party: bool,
    /// Zero.
    pub reserved: [u8; 7],
}

/// An offer that fits.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_offer {
    /// What is offered.
    pub kry: f64,
    /// What the party has settled.
    pub settled: f64,
    /// What it has left before this offer.
    pub available: f64,
}

/// The state of a registry that arrives in pieces. It holds no pointers, so it may be copied between calls.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_registry_stream {
    /// Private.
    pub opaque: [u64; 32],
}

impl From<Registry> for kry_registry {
    fn from(verified: Registry) -> Self {
        same_fields!(
            verified => Self { entries parties grants anchored_parties head }
            settled: verified.settled.unwrap_or(0.0),
            has_party: verified.settled.is_some(),
            unchecked: verified.unchecked.flags(),
            reserved: [0; 7],
        )
    }
}

unsafe fn read_options<'a>(options: *const kry_registry_options) -> Result<Options<'a>, Reason> {
    // SAFETY: the caller passes NULL or a readable struct, whose pointers are each NULL or readable for their length.
    unsafe {
        let Some(options) = call::optional(options)? else { return Ok(Options::default()) };
        let party = call::optional_input(options.party, options.party_len)?.map(str::from_utf8);
        let party = party.transpose().map_err(|_| Reason::BadArgument)?;
        Ok(Options { anchor: call::optional_input(options.anchor, options.anchor_len)?, party })
    }
}

/// Workspace for a registry of this length as its producer writes it, or with length 0, to start a stream. `options`
/// may be NULL. A registry that needs more, as a compacted one may, gets `workspace_needed` in its report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_registry_workspace_size(
    registry_len: usize,
    options: *const kry_registry_options,
) -> usize {
    // SAFETY: the caller passes NULL or readable options.
    let for_options = unsafe { read_options(options) }.map_or(0, |options| options.workspace_size());
    registry::workspace_size(registry_len).saturating_add(for_options)
}

/// Verifies a whole settlement registry. `options` may be NULL. An offset in the report is in the anchor if the field
/// starts with "registry_anchor", and otherwise in the registry.
///
/// `KRY_VALID` shows that its chain is intact and that no grant is settled twice. Without an anchor, it does not show
/// that no entry was removed from its end.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_registry(
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    out: *mut kry_registry,
    text: *const u8,
    text_len: usize,
    options: *const kry_registry_options,
) -> kry_result {
    // SAFETY: the caller passes writable outputs and workspace that overlap nothing, and inputs readable for their lengths.
    unsafe {
        call::conclude(report, out, || {
            let (text, options) = (call::input(text, text_len)?, read_options(options)?);
            let size = registry::workspace_size(text.len()) + options.workspace_size();
            call::workspace(work, work_len)?
                .grow_for(size, |workspace| registry::verify(text, &options, workspace))
                .map(Into::into)
        })
    }
}

/// Checks that an offer of `kry` fits what a savings attestation minted, less what a party has settled. Both structs
/// must come from calls that returned `KRY_VALID`, the registry's with the party in its options.
///
/// `KRY_VALID` does not show that the attestation is that party's.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_check_offer(
    report: *mut kry_report,
    out: *mut kry_offer,
    attestation: *const kry_attestation,
    registry: *const kry_registry,
    kry: f64,
) -> kry_result {
    // SAFETY: the caller passes writable outputs that overlap nothing, and structs that this library wrote or that are zeroed.
    unsafe {
        call::conclude(report, out, || {
            let verified = call::optional(attestation)?.zip(call::optional(registry)?);
            let (attestation, registry) = verified.ok_or(Reason::NullPointer)?;
            let minted = (attestation.profile == KRY_PROFILE_SAVINGS).then_some(attestation.total_kry);
            let offer =
                Balance::of(minted, registry.has_party.then_some(registry.settled))?.check_offer(kry)?;
            Ok(same_fields!(offer => kry_offer { kry settled available }))
        })
    }
}

/// As `kry_attestation_init`, for a registry, of which it holds only one line, the totals and the grant ids. The
/// workspace must have `kry_registry_workspace_size(0, options)` bytes already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_registry_init(
    stream: *mut kry_registry_stream,
    work: *mut c_void,
    work_len: usize,
    options: *const kry_registry_options,
) {
    // SAFETY: the caller passes a writable state and workspace that overlap nothing, and readable options.
    unsafe {
        Slot::init(stream, || {
            let (options, workspace) = (read_options(options)?, call::workspace(work, work_len)?);
            Ok(Feed::new(workspace, options.workspace_size(), |workspace| Stream::new(&options, workspace)))
        });
    }
}

/// As `kry_attestation_workspace_wanted`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_registry_workspace_wanted(
    stream: *mut kry_registry_stream,
    chunk_len: usize,
) -> usize {
    // SAFETY: the caller passes a state that no other thread is using.
    unsafe { Feed::workspace_wanted(stream, chunk_len) }
}

/// As `kry_attestation_update`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_registry_update(
    stream: *mut kry_registry_stream,
    work: *mut c_void,
    work_len: usize,
    chunk: *const u8,
    chunk_len: usize,
) -> bool {
    // SAFETY: the caller passes its state and workspace, which overlap nothing, and `chunk_len` readable bytes.
    unsafe { Feed::update(stream, (work, work_len), (chunk, chunk_len)) }
}

/// Ends the stream, with the report that `kry_verify_registry` gives for the same bytes.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_registry_final(
    stream: *mut kry_registry_stream,
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    out: *mut kry_registry,
) -> kry_result {
    // SAFETY: the caller passes its state and workspace, and writable outputs, none of which overlap.
    unsafe { call::conclude(report, out, || Feed::finish(stream, work, work_len).map(Into::into)) }
}
