//! A PDR's fields and options as C has them.

use crate::call;
use crate::unchecked::kry_unchecked;
use kryverify::pdr::{self, Agent, EscrowLock, Expected, Fields, PaymentType, Verified, Work};
use kryverify::signature::{Ed25519Key, Verifier};
use kryverify::{Failure, Reason};

/// The length of the longest form of a PDR.
pub const KRY_PDR_MAX_LEN: usize = 239;

const _: () = assert!(KRY_PDR_MAX_LEN == pdr::MAX_LEN);

/// What a PDR must say. A pointer that is NULL, with length 0, asks for no check; so to compare with something
/// that may be empty, pass a pointer that is not NULL. A check that the record's form rules out fails.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_pdr_options {
    /// The notary's account. An internal record has none.
    pub issuer: *const u8,
    /// Its length.
    pub issuer_len: usize,
    /// The agent's account, whose hash the record holds.
    pub subject: *const u8,
    /// Its length.
    pub subject_len: usize,
    /// The 32 bytes of the work's SHA-256.
    pub work_hash: *const u8,
    /// The 64 bytes of the agent's signature, which a version 4 record binds to the work. Give it with `agent_key`
    /// and `work_hash`, and for no other version. `unchecked` tells whether the signature itself holds.
    pub agent_signature: *const u8,
    /// The 32 bytes of the agent's key.
    pub agent_key: *const u8,
    /// The raw internal record that locked the escrow which this one settles. It is verified under the same key.
    pub escrow_lock: *const u8,
    /// Its length.
    pub escrow_lock_len: usize,
    /// The payment types to accept, one byte each. With NULL an unpaid record passes too.
    pub payment_types: *const u8,
    /// Their number.
    pub payment_types_len: usize,
}

/// The options as `core` takes them.
#[derive(Default)]
pub(super) struct Checks<'a> {
    pub expected: Expected<'a>,
    payment_types: Option<&'a [u8]>,
}

impl Checks<'_> {
    /// # Safety
    ///
    /// `options` is NULL or readable, and so is each pointer in it for its length, for as long as the result lives.
    #[inline(never)]
    pub(super) unsafe fn read(
        options: *const kry_pdr_options,
        verify_lock: impl FnOnce(&[u8]) -> Result<EscrowLock, Failure>,
    ) -> Result<Self, Failure> {
        // SAFETY: each pointer is read for the length that the struct gives it.
        unsafe {
            let Some(options) = call::optional(options)? else { return Ok(Self::default()) };
            let agent =
                (call::optional(options.agent_signature.cast())?, call::optional(options.agent_key.cast())?);
            let work = match (call::optional(options.work_hash.cast())?, agent) {
                (None, (None, None)) => None,
                (Some(hash), (None, None)) => Some(Work { hash, agent: None }),
                (Some(hash), (Some(signature), Some(key))) => {
                    Some(Work { hash, agent: Some(Agent { signature, key }) })
                }
                _ => return Err(Reason::BadArgument.in_field("agent_signature")),
            };
            let escrow_lock = match call::optional_input(options.escrow_lock, options.escrow_lock_len)? {
                Some(lock) => Some(verify_lock(lock)?),
                None => None,
            };
            let expected = Expected {
                issuer: call::optional_input(options.issuer, options.issuer_len)?,
                subject: call::optional_input(options.subject, options.subject_len)?,
                work,
                escrow_lock,
            };
            let payment_types = call::optional_input(options.payment_types, options.payment_types_len)?;
            Ok(Self { expected, payment_types })
        }
    }

    /// Verifies a record and finishes it. Out of line, the record takes no stack while an escrow's lock is verified.
    #[inline(never)]
    pub(super) fn verify(
        &self,
        record: &[u8],
        key: &impl Verifier<Ed25519Key>,
        out: Option<&mut kry_pdr>,
    ) -> Result<(), Failure> {
        match &mut pdr::verify_signature(record, key) {
            Ok(record) => self.finish(record, out),
            Err(failure) => Err(*failure),
        }
    }

    /// Makes the checks on a record whose signature holds, and if it passes writes it to `out`, which is all zeros.
    #[inline(always)]
    pub(super) fn finish(&self, record: &mut Verified, out: Option<&mut kry_pdr>) -> Result<(), Failure> {
        record.check_in_place(&self.expected)?;
        self.check_payment(record)?;
        if let Some(out) = out {
            out.set_verified(record);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn check_payment(&self, record: &Verified) -> Result<(), Failure> {
        let Some(accepted) = self.payment_types else { return Ok(()) };
        record.require_payment(accepted.iter().copied().map(PaymentType)).map(drop)
    }
}

/// The fields of a PDR. Those that only the other form has are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_pdr {
    /// Seconds since 1970.
    pub timestamp: u64,
    /// Internal: the same in nanoseconds.
    pub timestamp_ns: u64,
    /// Internal: the record's number in the notary's sequence.
    pub global_seq: u64,
    /// Internal: in a settled escrow, the `global_seq` of its lock.
    pub parent_seq: u64,
    /// Internal: the reputation counter.
    pub reputation_count: u16,
    /// Whether this is the notary's 193-byte form.
    pub internal: bool,
    /// 2 for v2.2, 3 for v2.3 and the internal form, 4 for the bilateral v2.4.
    pub version: u8,
    /// Always 1, for Ed25519.
    pub sig_scheme: u8,
    /// How the notary was paid: see `kry_pdr_payment_name`. In v2.2 it is 1.
    pub payment_type: u8,
    /// Internal: the low half of the composite byte.
    pub pdr_type: u8,
    /// Internal: 1 for an ordinary record, 2 for a bilateral one.
    pub signing_mode: u8,
    /// External: the length of `issuer_id` without its padding.
    pub issuer_len: u8,
    /// Internal: signed, and not interpreted.
    pub reserved: [u8; 3],
    /// External: the notary's account, padded with NULs. It may fill the array, and need not be text.
    pub issuer_id: [u8; 36],
    /// The SHA-256 of the agent's account (internal: `agent_account_hash`). Often zero.
    pub subject_hash: [u8; 32],
    /// The SHA-256 of the work (internal: `work_hash`), or in version 4 the binding hash.
    pub payload_hash: [u8; 32],
    /// External: the root of the day's anchor. Often zero.
    pub merkle_root: [u8; 32],
    /// External: the hash of the payment's transaction.
    pub payment_hash: [u8; 32],
    /// Internal: the task's UUID.
    pub task_id: [u8; 16],
    /// Internal: its meaning is unpublished.
    pub semantic_anchor: [u8; 8],
    /// Internal: the first bytes of the payment's hash.
    pub payment_ref: [u8; 4],
    /// Internal: signed, and not interpreted.
    pub expansion_reserved: [u8; 4],
    /// The notary's signature.
    pub signature: [u8; 64],
    /// The key that signed. Zeros in an unverified record.
    pub key: [u8; 32],
    /// `KRY_UNCHECKED_WORK` and `KRY_UNCHECKED_AGENT_SIGNATURE`, where they apply. 0 in an unverified record.
    pub unchecked: kry_unchecked,
    /// Always 0.
    pub padding: u32,
}

/// What a record says, with no signature checked: anyone could have written it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_pdr_unverified {
    /// The fields.
    pub claimed: kry_pdr,
}

/// The raw bytes of a PDR, not verified.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_pdr_bytes {
    /// The record, then zeros.
    pub bytes: [u8; KRY_PDR_MAX_LEN],
    /// Its length.
    pub len: u8,
}

// A record is too large to pass by value on a firmware's stack, so these fill in one that is all zeros.
impl kry_pdr {
    pub(super) fn zeroed() -> Self {
        // SAFETY: zeros are a valid `kry_pdr`, which holds only integers and a bool.
        unsafe { core::mem::zeroed() }
    }

    pub(super) fn set_verified(&mut self, record: &Verified) {
        self.set_fields(record.fields());
        self.key = *record.key();
        self.unchecked = record.unchecked().flags();
    }

    pub(super) fn set_fields(&mut self, fields: &Fields) {
        let (subject_hash, payload_hash, signature) = match fields {
            Fields::External(record) => {
                (self.version, self.sig_scheme) = (record.version, record.sig_scheme);
                (self.issuer_id, self.issuer_len) = (record.issuer_id, record.issuer().len() as u8);
                self.merkle_root = record.merkle_root;
                self.payment_hash = record.payment_hash;
                (&record.subject_hash, &record.payload_hash, &record.signature)
            }
            Fields::Internal(record) => {
                (self.version, self.sig_scheme) = (record.version, record.sig_scheme);
                self.internal = true;
                self.timestamp_ns = record.timestamp_ns;
                self.global_seq = record.global_seq;
                self.parent_seq = record.parent_seq;
                self.reputation_count = record.reputation_count;
                self.pdr_type = record.pdr_type;
                self.signing_mode = record.signing_mode;
                self.reserved = record.reserved;
                self.task_id = record.task_id;
                self.semantic_anchor = record.semantic_anchor;
                self.payment_ref = record.payment_ref;
                self.expansion_reserved = record.expansion_reserved;
                (&record.agent_account_hash, &record.work_hash, &record.signature)
            }
        };
        self.timestamp = fields.timestamp();
        self.payment_type = fields.payment_type().0;
        self.subject_hash = *subject_hash;
        self.payload_hash = *payload_hash;
        self.signature = *signature;
    }
}
