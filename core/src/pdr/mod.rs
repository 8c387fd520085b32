//! AOTrust's Provenance Data Records: external v2.2, v2.3 and v2.4, and the notary's internal form.
//!
//! ```
//! use kryverify::pdr::{self, Expected};
//! use kryverify::signature::Ed25519Key;
//!
//! let key: Ed25519Key = include_str!("../../../examples/records/notary.key").parse()?;
//! let mut buffer = [0; pdr::MAX_LEN];
//! let record = pdr::decode(include_bytes!("../../../examples/records/pdr.txt"), &mut buffer)?;
//! let expected = Expected { issuer: Some(b"notary.example.near"), ..Expected::default() };
//! let verified = pdr::verify(record, &key, &expected)?;
//! assert_eq!(verified.fields().payment_type().name(), Some("X402_BASE"));
//! # Ok::<(), kryverify::Failure>(())
//! ```

mod digits;
mod envelope;
mod expected;
mod fields;
mod link;
mod text;

pub use envelope::verify_envelope;
pub use expected::{Agent, EscrowLock, Expected, Work};
pub use fields::{External, Fields, Internal, MAX_LEN, PaymentType, parse_unverified};
pub use text::{decode, decode_digits};

use crate::json::FieldFault;
use crate::signature::{Ed25519Key, Prepared, Slot, Verifier, WithTables};
use crate::{Caveat, Failure, Reason, Unchecked};
use fields::Framed;

/// A record whose signature holds. [`parse_unverified`] gives bare [`Fields`], and never this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verified {
    fields: Fields,
    key: [u8; 32],
    has_work: bool,
    is_signed_by_agent: bool,
}

impl Verified {
    /// What the notary signed.
    pub const fn fields(&self) -> &Fields {
        &self.fields
    }

    /// The notary's key that signed it.
    pub const fn key(&self) -> &[u8; 32] {
        &self.key
    }

    /// `work` unless the work was compared, and in version 4 `agent_signature` unless that signature holds.
    pub const fn unchecked(&self) -> Unchecked {
        Unchecked::NOTHING
            .with(Caveat::Work, !self.has_work)
            .with(Caveat::AgentSignature, self.fields.binds_agent() && !self.is_signed_by_agent)
    }

    /// Makes further checks, as when each record of a batch is for different work.
    pub fn check(mut self, expected: &Expected<'_>) -> Result<Self, Failure> {
        self.check_in_place(expected).map(|()| self)
    }

    /// As [`Self::check`], without moving the record, which would cost firmware 300 bytes of stack.
    #[inline(always)]
    pub fn check_in_place(&mut self, expected: &Expected<'_>) -> Result<(), Failure> {
        self.compare(expected)?;
        self.is_signed_by_agent |= expected.is_signed_by_agent();
        Ok(())
    }

    /// Every check but that of the agent's signature, which is the same for all records.
    #[inline(always)]
    fn compare(&mut self, expected: &Expected<'_>) -> Result<(), FieldFault> {
        expected.check(&self.fields, &self.key)?;
        self.has_work |= expected.work.is_some();
        Ok(())
    }

    /// Requires one of these payment types. The notary signs unpaid records too.
    #[inline(always)]
    pub fn require_payment(&self, accepted: impl IntoIterator<Item = PaymentType>) -> Result<&Self, Failure> {
        let is_accepted = accepted.into_iter().any(|payment| payment == self.fields.payment_type());
        if is_accepted { Ok(self) } else { Err(Reason::PaymentMismatch.in_field("payment_type")) }
    }
}

impl EscrowLock {
    /// Checks an internal record of type NEAR_ESCROW_LOCK. The record that settles it must be under the same key.
    #[inline(never)]
    pub fn verify(record: &[u8], key: &impl Verifier<Ed25519Key>) -> Result<Self, Failure> {
        let lock = match &check_signature(record, key) {
            Ok(record) => Self::in_record(&record.fields(), key.key().as_bytes()),
            Err(failure) => Err(*failure),
        };
        lock.map_err(|failure| failure.in_field("escrow_lock"))
    }

    /// The fields are those of a record that this key signed.
    #[inline(always)]
    fn in_record(fields: &Fields, key: &[u8; 32]) -> Result<Self, Failure> {
        match *fields {
            Fields::Internal(Internal {
                payment_type: PaymentType::NEAR_ESCROW_LOCK, global_seq, ..
            }) => Ok(Self { global_seq, key: *key }),
            _ => Err(Reason::NotAnEscrowLock.in_field("escrow_lock")),
        }
    }
}

impl TryFrom<&Verified> for EscrowLock {
    type Error = Failure;

    fn try_from(record: &Verified) -> Result<Self, Failure> {
        Self::in_record(record.fields(), record.key())
    }
}

/// Checks a record's form, its signature, and all that `expected` names. [`decode`] reads other spellings.
pub fn verify(
    record: &[u8],
    key: &impl Verifier<Ed25519Key>,
    expected: &Expected<'_>,
) -> Result<Verified, Failure> {
    let mut outcome = verify_signature(record, key);
    if let Ok(record) = &mut outcome {
        record.check_in_place(expected)?;
    }
    outcome
}

/// Checks a record's form and its signature, and nothing that it says.
pub fn verify_signature(record: &[u8], key: &impl Verifier<Ed25519Key>) -> Result<Verified, Failure> {
    check_signature(record, key).map(|record| read_signed(&record, key.key()))
}

fn check_signature<'r>(record: &'r [u8], key: &impl Verifier<Ed25519Key>) -> Result<Framed<'r>, Failure> {
    let record = Framed::new(record)?;
    verify_envelope(record.payload, record.signature, key).map(|()| record)
}

/// As [`verify`], under whichever of these keys signed the record. [`Verified::key`] tells which.
pub fn verify_any(
    record: &[u8],
    keys: impl IntoIterator<Item = Ed25519Key>,
    expected: &Expected<'_>,
) -> Result<Verified, Failure> {
    let mut outcome = Err(Reason::BadArgument.in_field("keys"));
    for key in keys {
        outcome = verify(record, &key, expected);
        if !may_be_under_another_key(&outcome) {
            break;
        }
    }
    outcome
}

/// As [`verify_any`] with nothing expected, and sooner once keys have earned tables in `cache`. It also gives the key.
/// [`Verified::check`] makes the other checks.
#[cfg(not(target_os = "none"))]
pub fn verify_signature_cached<'k>(
    record: &[u8],
    keys: &'k [Ed25519Key],
    cache: &crate::signature::KeyCache<Ed25519Key, impl crate::signature::TableMemory<Ed25519Key>>,
) -> Result<(Verified, &'k Ed25519Key), Failure> {
    let record = Framed::new(record)?;
    let key =
        envelope::in_envelope(record.payload, |message| cache.find_signer(keys, message, record.signature))?;
    Ok((read_signed(&record, key), key))
}

/// Every other failure either is the same under any key, or comes after a signature that holds.
pub(crate) fn may_be_under_another_key(outcome: &Result<Verified, Failure>) -> bool {
    outcome.as_ref().is_err_and(|failure| failure.reason == Reason::SignatureMismatch)
}

/// As [`verify`] for each record, in order.
pub fn verify_batch(
    records: impl IntoIterator<Item = impl AsRef<[u8]>>,
    key: &Prepared<Ed25519Key, impl AsRef<[Slot<Ed25519Key>]>>,
    expected: &Expected<'_>,
) -> impl Iterator<Item = Result<Verified, Failure>> {
    verify_together(records, key.with_tables(), expected)
}

pub(crate) fn verify_together(
    records: impl IntoIterator<Item = impl AsRef<[u8]>>,
    key: WithTables<'_, Ed25519Key>,
    expected: &Expected<'_>,
) -> impl Iterator<Item = Result<Verified, Failure>> {
    let started = records.into_iter().map(move |record| {
        let Framed { payload, signature, .. } = Framed::new(record.as_ref())?;
        let check = envelope::in_envelope(payload, |message| key.start_check(message, signature))?;
        Ok((record, check))
    });
    let is_signed_by_agent = expected.is_signed_by_agent();
    key.finish_checks(started).map(move |record| {
        let mut record = read_signed(&Framed::new(record?.as_ref())?, key.key);
        record.compare(expected)?;
        Ok(Verified { is_signed_by_agent, ..record })
    })
}

/// Reads a record whose signature holds. Out of line, its temporaries take no stack while a signature is checked.
#[inline(never)]
fn read_signed(record: &Framed<'_>, key: &Ed25519Key) -> Verified {
    Verified { fields: record.fields(), key: *key.as_bytes(), has_work: false, is_signed_by_agent: false }
}
