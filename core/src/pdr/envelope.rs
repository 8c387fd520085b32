//! What a notary or an agent signs: a tag, the payload's length and the payload.

use crate::signature::{Ed25519Key, NEP413_TAG, Signature, Verifier};
use crate::{Failure, Reason};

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

#[inline(always)]
pub(super) fn in_envelope<T>(
    payload: &[u8],
    check: impl FnOnce(&[&[u8]]) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let len = u32::try_from(payload.len()).map_err(|_| Reason::InputTooLarge)?;
    check(&[&NEP413_TAG, &len.to_le_bytes(), payload])
}
