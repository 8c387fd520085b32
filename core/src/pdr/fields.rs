//! The byte layouts. Integers are little-endian.

use crate::signature::Signature;
use crate::{Failure, Reason};
use core::ffi::CStr;

/// The length of the longest form.
pub const MAX_LEN: usize = 239;
const V2_LEN: usize = 238;
pub(super) const INTERNAL_LEN: usize = 193;
pub(super) const LENGTHS: [usize; 3] = [MAX_LEN, V2_LEN, INTERNAL_LEN];

const ED25519: u8 = 1;

/// What a record says. Only inside a [`Verified`](super::Verified) is it known to come from the notary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fields {
    /// The form that clients receive: 239 bytes, or 238 in v2.2.
    External(External),
    /// The form that the notary stores: 193 bytes.
    Internal(Internal),
}

/// The fields of an external record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct External {
    /// 2 for v2.2, 3 for v2.3, and 4 for the bilateral v2.4.
    pub version: u8,
    /// Always 1, for Ed25519.
    pub sig_scheme: u8,
    /// In v2.2, which has no such field, [`PaymentType::NEAR_DIRECT`].
    pub payment_type: PaymentType,
    /// Seconds since 1970.
    pub timestamp: u64,
    /// The notary's account, padded with NULs: see [`Self::issuer`].
    pub issuer_id: [u8; 36],
    /// The SHA-256 of the agent's account. Often zero.
    pub subject_hash: [u8; 32],
    /// The SHA-256 of the work, or in v2.4 the binding hash.
    pub payload_hash: [u8; 32],
    /// The root of the day's anchor. Often zero.
    pub merkle_root: [u8; 32],
    /// The hash of the payment's transaction.
    pub payment_hash: [u8; 32],
    /// The notary's signature.
    pub signature: Signature,
}

/// The fields of an internal record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Internal {
    /// Always 3.
    pub version: u8,
    /// The high half of the composite byte.
    pub payment_type: PaymentType,
    /// The low half of the composite byte.
    pub pdr_type: u8,
    /// The task's UUID.
    pub task_id: [u8; 16],
    /// The SHA-256 of the agent's account. Often zero.
    pub agent_account_hash: [u8; 32],
    /// The SHA-256 of the work.
    pub work_hash: [u8; 32],
    /// Nanoseconds since 1970.
    pub timestamp_ns: u64,
    /// The record's number in the notary's sequence.
    pub global_seq: u64,
    /// In a settled escrow, the `global_seq` of its lock.
    pub parent_seq: u64,
    /// The first bytes of the payment's hash.
    pub payment_ref: [u8; 4],
    /// Its meaning is unpublished.
    pub semantic_anchor: [u8; 8],
    /// 1 for an ordinary record, 2 for a bilateral one.
    pub signing_mode: u8,
    /// The reputation counter.
    pub reputation_count: u16,
    /// Signed, and not interpreted.
    pub reserved: [u8; 3],
    /// Always 1, for Ed25519.
    pub sig_scheme: u8,
    /// Signed, and not interpreted.
    pub expansion_reserved: [u8; 4],
    /// The notary's signature.
    pub signature: Signature,
}

/// How the notary was paid. No value is refused: the notary uses new ones before it publishes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaymentType(pub u8);

impl PaymentType {
    /// A direct NEAR payment.
    pub const NEAR_DIRECT: Self = Self(0x01);
    /// Escrow locked: the record is provisional.
    pub const NEAR_ESCROW_LOCK: Self = Self(0x04);
    /// Escrow released.
    pub const NEAR_ESCROW_SETTLED: Self = Self(0x09);

    /// The notary's name for this value, if it has one.
    pub fn name(self) -> Option<&'static str> {
        self.c_name()?.to_str().ok()
    }

    /// The same, for C.
    pub const fn c_name(self) -> Option<&'static CStr> {
        Some(match self {
            Self(0x00) => c"UNPAID",
            Self::NEAR_DIRECT => c"NEAR_DIRECT",
            Self(0x02) => c"AGENT_MARKET_SUBMIT",
            Self(0x03) => c"AGENT_MARKET_RELEASE",
            Self::NEAR_ESCROW_LOCK => c"NEAR_ESCROW_LOCK",
            Self(0x05) => c"X402_BASE",
            Self(0x06) => c"X402_POLYGON",
            Self(0x07) => c"X402_NEAR",
            Self(0x08) => c"CHAIN_SIG_PAYMENT",
            Self::NEAR_ESCROW_SETTLED => c"NEAR_ESCROW_SETTLED",
            Self(0x0A) => c"X402_SOLANA",
            Self(0xFF) => c"UNKNOWN",
            _ => return None,
        })
    }
}

/// A name in any case, such as `X402_BASE`, or a number.
impl core::str::FromStr for PaymentType {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        let is_named = |known: &Self| known.name().is_some_and(|name| name.eq_ignore_ascii_case(text));
        let known = text.parse().ok().map(Self).or_else(|| (0..=u8::MAX).map(Self).find(is_named));
        known.ok_or(Reason::BadArgument.in_field("payment_type"))
    }
}

impl Fields {
    /// When it was notarised, in seconds since 1970.
    pub const fn timestamp(&self) -> u64 {
        match self {
            Self::External(record) => record.timestamp,
            Self::Internal(record) => whole_seconds(record.timestamp_ns),
        }
    }

    /// Whether this is version 4, whose `payload_hash` covers the agent's signature and key with the work's hash.
    pub(super) const fn binds_agent(&self) -> bool {
        matches!(self, Self::External(External { version: 4, .. }))
    }

    /// How the notary was paid.
    pub const fn payment_type(&self) -> PaymentType {
        match self {
            Self::External(record) => record.payment_type,
            Self::Internal(record) => record.payment_type,
        }
    }
}

/// Divides by 10^9, which is 2^9 times 5^9, without the routine for 64-bit division: that is 500 bytes of firmware.
///
/// The shifted count is below 2^55 and the reciprocal is too large by less than 2^-76, so the product is off by less
/// than 2^-21. That is less than 5^-9, and so never reaches the next whole number.
const fn whole_seconds(nanoseconds: u64) -> u64 {
    const RECIPROCAL: u64 = (1_u128 << 76).div_ceil(5_u128.pow(9)) as u64;
    (((nanoseconds >> 9) as u128 * RECIPROCAL as u128) >> 76) as u64
}

impl External {
    /// The notary's account without its padding. It need not be UTF-8, or fit for a terminal.
    pub fn issuer(&self) -> &[u8] {
        let mut issuer = self.issuer_id.as_slice();
        while let [name @ .., 0] = issuer {
            issuer = name;
        }
        issuer
    }
}

/// A record whose length, version and scheme have been checked.
pub(super) struct Framed<'a> {
    /// What the notary signed.
    pub payload: &'a [u8],
    pub signature: &'a Signature,
    form: Form<'a>,
}

enum Form<'a> {
    /// The first three bytes, of which version 2 lacks the last, and the rest, which is the same in every version.
    External(&'a [u8; 3], &'a [u8; MAX_LEN - 3]),
    Internal(&'a [u8; INTERNAL_LEN]),
}

impl<'a> Framed<'a> {
    #[inline]
    pub fn new(record: &'a [u8]) -> Result<Self, Failure> {
        let (scheme_offset, form) = match (record.len(), record.first()) {
            (MAX_LEN, Some(3 | 4)) | (V2_LEN, Some(2)) => (
                1,
                record.first_chunk().zip(record.last_chunk()).map(|(head, rest)| Form::External(head, rest)),
            ),
            (INTERNAL_LEN, Some(3)) => (124, record.first_chunk().map(Form::Internal)),
            (MAX_LEN | V2_LEN | INTERNAL_LEN, Some(0 | 1 | 5..)) => return Err(Reason::PdrVersion.into()),
            (0, _) => return Err(Reason::EmptyInput.into()),
            _ => return Err(Reason::PdrLength.into()),
        };
        if record.get(scheme_offset) != Some(&ED25519) {
            return Err(Reason::SignatureScheme.in_field("sig_scheme"));
        }
        let ((payload, signature), form) = record.split_last_chunk().zip(form).ok_or(Reason::PdrLength)?;
        Ok(Self { payload, signature, form })
    }

    #[inline(always)]
    pub fn fields(&self) -> Fields {
        match self.form {
            Form::External(head, rest) => external(head, rest),
            Form::Internal(record) => internal(record),
        }
    }
}

/// Reads a record's fields **without checking its signature**: anyone could have written them.
pub fn parse_unverified(record: &[u8]) -> Result<Fields, Failure> {
    Framed::new(record).map(|record| record.fields())
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    // Inlined, the offsets are constants and the bounds checks go.
    #[inline(always)]
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let Some((bytes, rest)) = self.0.split_first_chunk() else { return [0; N] };
        self.0 = rest;
        *bytes
    }

    #[inline(always)]
    fn byte(&mut self) -> u8 {
        u8::from_le_bytes(self.take())
    }

    #[inline(always)]
    fn u64(&mut self) -> u64 {
        u64::from_le_bytes(self.take())
    }
}

// Inlined together, these two would shuffle their fields into common temporaries, at a cost in flash and stack.
#[inline(never)]
fn external(&[version, sig_scheme, payment_type]: &[u8; 3], rest: &[u8; MAX_LEN - 3]) -> Fields {
    let mut reader = Reader(rest);
    Fields::External(External {
        version,
        sig_scheme,
        payment_type: if version == 2 { PaymentType::NEAR_DIRECT } else { PaymentType(payment_type) },
        timestamp: reader.u64(),
        issuer_id: reader.take(),
        subject_hash: reader.take(),
        payload_hash: reader.take(),
        merkle_root: reader.take(),
        payment_hash: reader.take(),
        signature: reader.take(),
    })
}

#[inline(never)]
fn internal(record: &[u8; INTERNAL_LEN]) -> Fields {
    let mut reader = Reader(record);
    let [version, composite] = reader.take();
    Fields::Internal(Internal {
        version,
        payment_type: PaymentType(composite >> 4),
        pdr_type: composite & 0x0F,
        task_id: reader.take(),
        agent_account_hash: reader.take(),
        work_hash: reader.take(),
        timestamp_ns: reader.u64(),
        global_seq: reader.u64(),
        parent_seq: reader.u64(),
        payment_ref: reader.take(),
        semantic_anchor: reader.take(),
        signing_mode: reader.byte(),
        reputation_count: u16::from_le_bytes(reader.take()),
        reserved: reader.take(),
        sig_scheme: reader.byte(),
        expansion_reserved: reader.take(),
        signature: reader.take(),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn whole_seconds_agrees_with_division_on_both_sides_of_a_second() {
        const BILLION: u64 = 1_000_000_000;
        for second in (1..=u64::MAX / BILLION).rev().step_by(1_000_003).chain([1]) {
            let around = [second * BILLION - 1, second * BILLION];
            assert_eq!(around.map(super::whole_seconds), [second - 1, second]);
        }
        assert_eq!(super::whole_seconds(u64::MAX), u64::MAX / BILLION);
    }
}
