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

mod expected;
mod fields;
mod text;

pub use expected::{Agent, EscrowLock, Expected, Work};
pub use fields::{External, Fields, Internal, MAX_LEN, PaymentType, parse_unverified};
pub use text::decode;

use crate::signature::{Ed25519Key, NEP413_TAG, Prepared, Signature, Slot, Verifier};
use crate::{Failure, Reason};

/// A record whose signature holds. [`parse_unverified`] gives bare [`Fields`], and never this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verified(Fields);

impl Verified {
    /// What the notary signed.
    pub const fn fields(&self) -> &Fields {
        &self.0
    }

    /// Makes further checks, as when each record of a batch is for different work.
    pub fn check(self, expected: &Expected<'_>) -> Result<Self, Failure> {
        expected.check(&self.0).map(|()| self)
    }
}

/// Checks a record's form, its signature, and all that `expected` names. [`decode`] reads other spellings.
pub fn verify(
    record: &[u8],
    key: &impl Verifier<Ed25519Key>,
    expected: &Expected<'_>,
) -> Result<Verified, Failure> {
    let (payload, signature) = fields::split(record)?;
    verify_envelope(payload, signature, key)?;
    read_signed(record, expected)
}

/// As [`verify`] for each record, in order.
pub fn verify_batch(
    records: impl IntoIterator<Item = impl AsRef<[u8]>>,
    key: &Prepared<Ed25519Key, impl AsRef<[Slot<Ed25519Key>]>>,
    expected: &Expected<'_>,
) -> impl Iterator<Item = Result<Verified, Failure>> {
    let deferred = records.into_iter().map(|record| {
        let (payload, signature) = fields::split(record.as_ref())?;
        let check = in_envelope(payload, |message| key.defer(message, signature))?;
        Ok((record, check))
    });
    key.settle(deferred).map(|record| read_signed(record?.as_ref(), expected))
}

/// Reads a record whose signature holds. Out of line, its fields take no stack while the signature is checked.
#[inline(never)]
fn read_signed(record: &[u8], expected: &Expected<'_>) -> Result<Verified, Failure> {
    Verified(parse_unverified(record)?).check(expected)
}

/// Checks a signature in a PDR's envelope over any payload: a tag, the length and the payload, unhashed.
///
/// AOTrust calls this NEP-413, but wallets sign something else: see the `nep413` module.
pub fn verify_envelope(
    payload: &[u8],
    signature: &Signature,
    key: &impl Verifier<Ed25519Key>,
) -> Result<(), Failure> {
    in_envelope(payload, |message| key.verify(message, signature))
}

fn in_envelope<T>(payload: &[u8], check: impl FnOnce(&[&[u8]]) -> Result<T, Failure>) -> Result<T, Failure> {
    let len = u32::try_from(payload.len()).map_err(|_| Reason::InputTooLarge)?;
    check(&[&NEP413_TAG, &len.to_le_bytes(), payload])
}
