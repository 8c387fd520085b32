//! Verifying receipts: alone, under a prepared key, or in a batch. All three give the same verdicts.

use super::jws::{self, Jws};
use super::{Expected, Jwks, Receipt};
use crate::json::Str;
use crate::signature::{Es256Key, Prepared, SignatureCheck, Slot, Verifier, WithTables};
use crate::{Failure, Reason};

/// A workspace size that is enough for a token of this length, or for a batch of this total length.
///
/// A usual receipt needs no more than its own length.
// The decoded claims take three quarters of the token's length. The search for a repeated member takes 8 bytes for
// each member, and a member is at least 5 bytes of the claims.
pub const fn workspace_size(token_len: usize) -> usize {
    token_len.saturating_mul(2)
}

/// Checks a token's form, its signature under the key that it names, and its claims.
///
/// The token may have white space around it, or be the `receipt` member of a reply or a problem body.
/// [`decode`](super::decode) reads other spellings. The claims are decoded into `workspace`.
pub fn verify<'w>(
    token: &[u8],
    jwks: &Jwks<'_>,
    expected: &Expected<'_>,
    workspace: &'w mut [u8],
) -> Result<Receipt<'w>, Failure> {
    verify_by(token, jwks, expected, workspace, |key, jws| key.verify(&jws.signed(), &jws.signature))
}

/// As [`verify`], and sooner if the token names the prepared key. The JWKS alone decides which keys count.
pub fn verify_prepared<'w>(
    token: &[u8],
    jwks: &Jwks<'_>,
    prepared: &Prepared<Es256Key, impl AsRef<[Slot<Es256Key>]>>,
    expected: &Expected<'_>,
    workspace: &'w mut [u8],
) -> Result<Receipt<'w>, Failure> {
    verify_by(token, jwks, expected, workspace, |key, jws| {
        prepared.or_plain(key).verify(&jws.signed(), &jws.signature)
    })
}

/// As [`verify`], and sooner once the key has earned tables in `cache`.
#[cfg(not(target_os = "none"))]
pub fn verify_cached<'w>(
    token: &[u8],
    jwks: &Jwks<'_>,
    cache: &crate::signature::KeyCache<Es256Key, impl crate::signature::TableMemory<Es256Key>>,
    expected: &Expected<'_>,
    workspace: &'w mut [u8],
) -> Result<Receipt<'w>, Failure> {
    verify_by(token, jwks, expected, workspace, |key, jws| {
        cache.verifier(key).verify(&jws.signed(), &jws.signature)
    })
}

/// As [`verify_prepared`] for each token, in order. Every receipt's claims stay in `workspace`.
pub fn verify_batch<'t, 'w>(
    tokens: impl IntoIterator<Item = &'t [u8]>,
    jwks: &Jwks<'_>,
    prepared: &Prepared<Es256Key, impl AsRef<[Slot<Es256Key>]>>,
    expected: &Expected<'_>,
    workspace: &'w mut [u8],
) -> impl Iterator<Item = Result<Receipt<'w>, Failure>> {
    verify_together(tokens, jwks, prepared.with_tables(), expected, workspace)
}

pub(crate) fn verify_together<'t, 'w>(
    tokens: impl IntoIterator<Item = &'t [u8]>,
    jwks: &Jwks<'_>,
    prepared: WithTables<'_, Es256Key>,
    expected: &Expected<'_>,
    mut workspace: &'w mut [u8],
) -> impl Iterator<Item = Result<Receipt<'w>, Failure>> {
    // Receipts under one key have the same header, so most need no look-up.
    let mut latest: Option<(&[u8], Es256Key)> = None;
    let mut total_len = 0_usize;
    let mut start = move |token: &'t [u8], total_len| {
        let jws = Jws::split(token)?;
        let key = match latest {
            Some((header, key)) if header == jws.header => key,
            _ => latest.insert((jws.header, jws.key(jwks, workspace)?)).1,
        };
        let claims = jws::decode_part(jws.claims, "claims", &mut workspace)?;
        let check = if key == *prepared.key {
            prepared.start_check(&jws.signed(), &jws.signature)?
        } else {
            key.verify(&jws.signed(), &jws.signature).map(|()| SignatureCheck::Passed)?
        };
        // Read now, while the workspace is at hand. The outcome is released only if the signature holds.
        Ok((Receipt::read(claims, expected, workspace).map_err(with_size_for(total_len)), check))
    };
    let started = tokens.into_iter().map(move |token| {
        total_len = total_len.saturating_add(token.len());
        start(token, total_len).map_err(with_size_for(total_len))
    });
    prepared.finish_checks(started).map(|receipt| receipt?)
}

/// The key of the JWKS that a token names, which is the one to prepare. This verifies nothing.
pub fn signing_key(token: &[u8], jwks: &Jwks<'_>, workspace: &mut [u8]) -> Result<Es256Key, Failure> {
    Jws::split(token)?.key(jwks, workspace).map_err(with_size_for(token.len()))
}

/// The `kid` in a token's header. This verifies nothing, so escape it before it reaches a terminal.
pub fn kid<'w>(token: &[u8], workspace: &'w mut [u8]) -> Result<Str<'w>, Failure> {
    Jws::split(token)?.kid(workspace).map_err(with_size_for(token.len()))
}

fn verify_by<'w>(
    token: &[u8],
    jwks: &Jwks<'_>,
    expected: &Expected<'_>,
    mut workspace: &'w mut [u8],
    check_signature: impl FnOnce(&Es256Key, &Jws<'_>) -> Result<(), Failure>,
) -> Result<Receipt<'w>, Failure> {
    let receipt = Jws::split(token).and_then(|jws| {
        let key = jws.key(jwks, workspace)?;
        let claims = jws::decode_part(jws.claims, "claims", &mut workspace)?;
        check_signature(&key, &jws)?;
        Receipt::read(claims, expected, workspace)
    });
    receipt.map_err(with_size_for(token.len()))
}

/// Adds the size that is enough to a failure that says the workspace is too small.
fn with_size_for(token_len: usize) -> impl Fn(Failure) -> Failure {
    move |failure| match failure.reason {
        Reason::WorkspaceTooSmall => Failure::needs_workspace(workspace_size(token_len)),
        _ => failure,
    }
}
